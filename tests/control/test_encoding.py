import numpy as np
import pytest

from pybridge.control.encoding import IDENTITIES, MICROFEATURES, SITES, TYPES, Layout, prepare
from pybridge.control.situation import TYPE_PATHS, Example, Situation, Size

TABLE_1 = [["opn", 0], ["atom", 1], ["integer", 2], ["atom", 1], ["integer", 2], ["variable", 3]]


def situation(*goals, site="here"):
    return Situation.from_json({"kind": "literal", "site": site, "goals": goals, "options": 2})


def test_table_1_of_the_paper():
    layout, asked = Layout(Size(1, 6, 2), ()), situation(TABLE_1)
    assert [(low + 1, high + 1) for low, high in layout.marks(asked)] == [(2, 4), (3, 5)]
    vector = np.zeros(layout.inputs, bool)
    vector[layout.active(asked)] = True
    types, triangle = np.split(vector, [6 * len(MICROFEATURES)])
    constant = {"argument", "non-variable", "constant"}
    assert [set(np.array(MICROFEATURES)[slot]) for slot in types.reshape(6, -1)] == [
        {"argument", "non-variable", "compound", "arity n"},
        *[constant | {"atom"}, constant | {"integer"}] * 2,
        {"argument"},
    ]
    assert (np.transpose(np.tril_indices(6, -1))[triangle] + 1).tolist() == [[4, 2], [5, 3]]


def test_types_differ_and_similar_types_share_more():
    layout = Layout(Size(1, 1, 2), ())
    on = {name: frozenset(layout.active(situation([[name, 0]]))) for name in TYPE_PATHS}
    assert len(set(on.values())) == 10
    assert len(on["atom"] & on["float"]) > len(on["atom"] & on["op1"]) > len(on["variable"])
    assert len(on["nil"] & on["list"]) > len(on["atom"] & on["list"])


def test_identity_spans_goals_and_positions_past_the_width_are_dropped():
    x, y = ["variable", 7], ["variable", 3]
    assert Layout(Size(3, 2, 2), ()).marks(situation([x], [y, x, y])) == [(0, 3)]


def test_equal_situations_keep_the_heaviest_order():
    one, renamed, other = (situation([term]) for term in (["atom", 0], ["atom", 5], ["nil", 0]))
    examples = [
        Example(one, (0, 1), 3),
        Example(one, (1, 0), 2),
        Example(renamed, (1, 0), 2),
        Example(other, (0, 1), 0),
    ]
    _, training = prepare(Size(1, 1, 3), examples)
    assert training.targets.tolist() == [[0.5, 1, 0], [1, 0.5, 0]]
    assert training.importance.tolist() == [1.5, 0.5]


def test_inputs_that_always_agreed_share_a_column():
    x, a = ["variable", 0], ["atom", 1]
    examples = [Example(situation([term, term]), (0, 1), 1) for term in (x, a)]
    encoder, training = prepare(Size(1, 2, 2), examples)
    assert training.inputs.tolist() == [[0], [1]]
    assert encoder.encode([encoder.layout.active(situation([x, a]))]).tolist() == [[0.5]]


@pytest.mark.parametrize(("site", "block"), [("a", [1, 0]), ("b", [0, 1]), ("new", [0, 0])])
def test_sites_are_one_hot(site, block):
    x, y = ["variable", 0], ["atom", 1]
    seen = situation([x, x], site="a"), situation([x, y], site="b")
    encoder, training = prepare(Size(1, 2, 2), [Example(one, (0, 1), 1) for one in seen])
    assert training.blocks.tolist() == [TYPES, IDENTITIES, SITES, SITES]
    [vector] = encoder.encode([encoder.layout.active(situation([x, x], site=site))])
    assert vector[2:].tolist() == block
