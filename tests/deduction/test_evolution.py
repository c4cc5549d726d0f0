from contextlib import closing

import numpy as np
import pytest

from pybridge.deduction.api import prove
from pybridge.deduction.evolution import Era, evolve, fitness, settings, weights_file
from pybridge.deduction.states import STAGES, StateGraph, features, generate
from pybridge.sane import Networks, Population


@pytest.fixture(scope="module")
def evolved():
    curriculum = [Era({"implication": 20}, 5), Era({"connectives": 30}, 12)]
    return evolve(curriculum, {"connectives": 15}, seed=0)


def test_generated_theorems_repeat_with_their_seed():
    assert generate("quantifiers", 7, 5) == generate("quantifiers", 7, 5)
    assert generate("quantifiers", 7, 5) != generate("quantifiers", 8, 5)


def test_evolution_beats_most_unevolved_networks_on_new_theorems(evolved):
    unevolved = Population.random(settings(), 1).networks().select(np.arange(20))
    with closing(StateGraph()) as graph:
        theorems = graph.open("connectives", 600, 40)
        before = fitness(graph, theorems, unevolved)
        assert fitness(graph, theorems, evolved)[0] > np.median(before) + 0.2


def test_a_state_is_expanded_once(evolved):
    with closing(StateGraph()) as graph:
        theorems = graph.open("quantifiers", 601, 10)
        first = graph.proof_lengths(evolved, theorems)
        expansions = graph.expansions
        assert np.array_equal(graph.proof_lengths(evolved, theorems), first)
        assert graph.expansions == expansions > 0


@pytest.mark.parametrize(("liked", "last_rule"), [("splits", "∨E"), ("extracts", "→E")])
def test_the_saved_network_steers_the_search(tmp_path, liked, last_rule):
    inputs = np.array([[[feature.name == liked] for feature in features()]], np.float32)
    file = tmp_path / "network.weights"
    file.write_bytes(weights_file(Networks(inputs, np.ones((1, 1, 1), np.float32), centred=True)))
    result = prove("a | b, a -> c, b -> c, (d -> d) -> c |- c", ranking=file, effort=0)
    assert result.proof[-1].rule == last_rule


def test_the_shipped_network_finds_shorter_first_proofs_than_chance():
    sequents = [sequent for stage in STAGES for sequent in generate(stage, 602, 15)]
    network, chance = (
        sum(len(prove(sequent, ranking=ranking, effort=0).proof) for sequent in sequents)
        for ranking in ("network", "random")
    )
    assert network < 0.95 * chance
