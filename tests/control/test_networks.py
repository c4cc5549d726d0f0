import random
from itertools import permutations

import numpy as np
import pytest
from minisom import MiniSom
from sklearn.neural_network import MLPRegressor

from pybridge.control.encoding import IDENTITIES, TYPES
from pybridge.control.model import NETWORKS, fit_network
from pybridge.control.networks.art1 import Art1
from pybridge.control.networks.backprop import GROUP
from pybridge.control.networks.som import train_in_batches
from pybridge.errors import CreekError
from tests.control import colouring

SIZES = {
    "literal": {"goals": 2, "positions": 3, "options": 3},
    "clause": {"goals": 1, "positions": 3, "options": 3},
}
X, A = ["variable", 0], ["atom", 1]
TRAINING = list(colouring.queries(500, seed=1))
each_network = pytest.mark.parametrize("name", NETWORKS)


def example(goals, order, kind="literal", site="here"):
    situation = {"kind": kind, "site": site, "goals": goals, "options": len(order)}
    return {**situation, "order": order, "weight": 1.0}


def order_of(priorities):
    return np.argsort(np.negative(priorities), kind="stable").tolist()


def recalls(selector, examples):
    orders = map(order_of, selector.batch_priorities(examples))
    return list(orders) == [one["order"] for one in examples]


@pytest.fixture(scope="module")
def map_selectors():
    examples = list(map(colouring.example, TRAINING))
    return {name: fit_network(name, colouring.sizes(), examples, 0) for name in NETWORKS}


def test_the_teacher_is_exact():
    borders = ((0, 1), (2, 3), (1, 2), (0, 3), (1, 3))
    for query in colouring.queries(10, 0, borders):
        costs = [colouring.cost(query, order, borders) for order in permutations(range(5))]
        assert colouring.cost(query, colouring.best_order(query, borders), borders) == min(costs)


@each_network
def test_unseen_maps_cost_under_half_of_the_written_order(map_selectors, name):
    unseen = set(colouring.queries(1000, seed=2)) - set(TRAINING)
    learned = sum(
        colouring.cost(query, order_of(map_selectors[name].priorities(colouring.situation(query))))
        for query in unseen
    )
    assert learned < sum(colouring.cost(query, range(11)) for query in unseen) / 2


@each_network
@pytest.mark.parametrize(
    "examples",
    [
        [example([[X], [A]], [1, 0])],
        [example([], [0])],
        [example([[], []], [1, 0]), example([[], []], [2, 0, 1])],
        [example([[X]], [1, 0]), example([[A]], [1, 0])],
        [example([[X]], [1, 0], site="a"), example([[X]], [0, 1], site="b")],
        [example([[X]], [1, 0]), example([[X]], [0, 2, 1], kind="clause")],
        [example([[X]], [0, 1, 2]), example([[A]], [2, 1, 0]), example([[A, A]], [1, 2, 0])],
    ],
    ids=["one", "empty", "no arguments", "one order", "sites", "kinds", "subsets"],
)
def test_tiny_training_sets_are_recalled(name, examples):
    assert recalls(fit_network(name, SIZES, examples, seed=-1), examples)


@each_network
def test_situations_from_another_program(name):
    selector = fit_network(name, SIZES, [example([[X]], [0, 1]), example([[A, A, A]], [1, 0])], 0)
    wide, *others = selector.batch_priorities(
        [
            example([[A, A, A, X, X]], [0, 1], site="elsewhere"),
            example([[X], [X], [X]], [0, 1, 2]),
            example([[X]], [0, 1, 2, 3]),
            example([[X]], [0, 1], kind="clause"),
        ]
    )
    assert order_of(wide) == [1, 0]
    assert others == [None] * 3
    assert (selector.inputs("literal"), selector.inputs("clause")) == (72 + 15 + 1, 36 + 3)


@pytest.mark.parametrize("seed", range(5))
def test_art1_recalls_even_random_orders(seed):
    generator = random.Random(seed)
    examples = [
        example([[A] * (number >> bit & 1) for bit in range(8)], generator.sample(range(2), 2))
        for number in range(256)
    ]
    sizes = {"literal": {"goals": 8, "positions": 1, "options": 2}}
    assert recalls(fit_network("art1", sizes, examples, seed), examples)


def test_art1_recalls_maps_with_fewer_categories_than_situations(map_selectors):
    assert recalls(map_selectors["art1"], list(map(colouring.example, TRAINING)))
    _, network = map_selectors["art1"].trained["literal"]
    assert len(network.templates) < len(set(TRAINING))


def test_art1_prefers_resonance_and_otherwise_lets_categories_compete():
    ones, zeros = np.ones(20, bool), np.zeros(20, bool)
    vague = np.arange(20) < 2
    templates = np.array([[vague, zeros], [ones, zeros], [zeros, ones]])
    network = Art1(np.ones(20), templates, selections=np.eye(3))
    inputs = np.float32([np.arange(20) < on for on in (19, 10)] + [np.arange(20) >= 15])
    assert network.respond(inputs).argmax(axis=1).tolist() == [1, 0, 2]


def test_backprop_keeps_its_hidden_groups_apart(map_selectors):
    encoder, network = map_selectors["backprop"].trained["literal"]
    types, identities = (network.hidden_weights[encoder.blocks() == b] for b in (TYPES, IDENTITIES))
    assert types[:, :GROUP].any() and not types[:, GROUP:].any()
    assert identities[:, GROUP:].any() and not identities[:, :GROUP].any()


def test_ctrl_c_is_not_swallowed_by_scikit_learn(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(MLPRegressor, "_backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fit_network("backprop", SIZES, [example([[X]], [0, 1]), example([[A]], [1, 0])], 0)


def test_the_fast_training_loop_agrees_with_minisom():
    generator = np.random.default_rng(0)
    data, copies = generator.random((40, 5)), generator.integers(1, 4, 40)
    radii = np.geomspace(3, 0.5, 15)
    ours = MiniSom(6, 6, 5, random_seed=0)
    weights = ours.get_weights().copy()
    train_in_batches(ours, data, copies, radii)
    for radius in radii:
        theirs = MiniSom(6, 6, 5, sigma=radius, learning_rate=1)
        theirs.get_weights()[:] = weights
        theirs.train_batch_offline(np.repeat(data, copies, axis=0), 1)
        weights = theirs.get_weights()
    np.testing.assert_allclose(ours.get_weights(), weights, atol=1e-9)


def test_only_the_map_has_a_picture(map_selectors):
    picture = map_selectors["som"].picture("literal")
    assert picture.u_matrix.shape == picture.hits.shape == (30, 30)
    assert 0 <= picture.u_matrix.min() < picture.u_matrix.max() == 1
    assert picture.hits.sum() == len(set(TRAINING))
    assert map_selectors["som"].picture("clause") is None
    assert map_selectors["art1"].picture("literal") is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "goal"}, "literal or clause, not 'goal'"),
        ({"goals": [[["rational", 0]]]}, "not 'rational'"),
        ({"goals": [["atom"]]}, "pairs"),
        ({"goals": [[], [], []]}, "does not fit the sizes"),
        ({"options": 0}, "positive integer"),
        ({"order": [1, 1]}, "each of 0 to 1 once"),
        ({"weight": float("nan")}, "weight"),
        ({"weight": -1}, "weight"),
    ],
)
def test_a_bad_example_is_explained(change, cause):
    with pytest.raises(CreekError, match=cause):
        fit_network("art1", SIZES, [example([[X]], [0, 1]) | change], 0)


def test_a_bad_name_or_size_is_explained():
    with pytest.raises(CreekError, match="'hopfield'; choose from backprop, art1, som"):
        fit_network("hopfield", SIZES, [], 0)
    with pytest.raises(CreekError, match="size needs"):
        fit_network("som", {"literal": {"goals": 1}}, [], 0)
