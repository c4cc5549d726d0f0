"""SWI-Prolog's own libraries, as programs that we did not write."""

import re
from pathlib import Path

import pytest

from bench.library.__main__ import outcome
from pybridge.bridge.installation import find_swipl

LIBRARY = Path(find_swipl().home, "library")
GOALS = {
    "lists": """
        append(X, Y, [a, b, c]). permutation([1, 2, 3, 4], P). nth1(N, [a, b, a], a).
        subtract([1, 2, 3, 4], [2, 4], L). sum_list([1, 2, 3], S). flatten([a, [b, [c]]], F).
        select(X, [1, 2, 3], R). max_member(M, [b, c, a]). last([1, 2], X). delete([a, b], a, D).
    """,
    "assoc": """
        list_to_assoc([a-1, c-3, b-2], A). put_assoc(k, t, v, A).
        list_to_assoc([a-1, c-3, b-2], A), del_assoc(b, A, V, B), gen_assoc(K, B, W).
        list_to_assoc([a-1, b-2], A), put_assoc(c, A, 3, B), assoc_to_keys(B, Keys).
    """,
    "ugraphs": """
        vertices_edges_to_ugraph([], [1-2, 2-3, 1-4], G). top_sort([1-[2], 2-[3], 3-[]], S).
        transitive_closure([1-[2], 2-[3], 3-[]], C). reachable(1, [1-[2], 2-[], 3-[1]], V).
    """,
    "ordsets": """
        ord_union([a, c], [b, c], U). ord_subtract([a, b, c], [b], S). ord_memberchk(b, [a, b]).
        ord_intersection([1, 2, 3], [2, 3, 4], I). ord_add_element([1, 3], 2, E).
        ord_symdiff([1, 2], [2, 3], D). ord_subset([a], [a, b]).
    """,
}


@pytest.mark.parametrize("name", ["aggregate", "dcg/basics", "clp/clpb", "error"])
def test_a_library_file_is_analysed(name):
    assert outcome(LIBRARY / f"{name}.pl") == "analysed"


@pytest.mark.parametrize("name", GOALS)
def test_an_optimised_library_gives_the_same_results(project, name):
    text = (LIBRARY / f"{name}.pl").read_text(encoding="utf-8")
    project.write(re.sub(rf"module\({name},", f"module(own_{name},", text, count=1))
    project.optimise(GOALS[name], "--keep-order")
    assert all(row["answers"] for row in project.agree(GOALS[name]))
