"""Training, the OMI from a plain swipl, and the comparison, on the example programs."""

import json

import pytest

from pybridge.control.networks.ranker import fit_ranker

NETWORKS = ["backprop", "art1", "som", "ranker"]


@pytest.fixture(scope="module")
def mapcolor(root, creek, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mapcolor")
    queries = folder / "queries.pl"
    lines = (root / "queries" / "mapcolor.pl").read_text().splitlines(keepends=True)
    queries.write_text("".join(line for line in lines[:30] if line.count("_") < 5))
    program, model = root / "programs" / "mapcolor.pl", folder / "map.model"
    done = creek("train", program, "--queries", queries, "-o", model)
    assert "496 inputs, 11 outputs" in done.stdout, done.stderr
    return program, queries, model


def test_compare_counts_every_strategy(creek, mapcolor):
    program, queries, model = mapcolor
    result = json.loads(
        creek("compare", program, "--queries", queries, "--model", model, "--json").stdout
    )
    counts = {name: one["resolutions"] for name, one in result["strategies"].items()}
    assert {"prolog", "optimal", "most_bound", "table", *NETWORKS} <= set(counts)
    assert result["exhaustive"]
    assert result["unseen"] == 0
    assert counts["optimal"] == min(counts.values()) < counts["prolog"]
    assert counts["art1"] == counts["table"]  # Exact recall.


def test_the_same_seed_gives_the_same_model(creek, mapcolor, tmp_path):
    program, queries, model = mapcolor
    creek("train", program, "--queries", queries, "-o", tmp_path / "again.model")
    assert (tmp_path / "again.model").read_bytes() == model.read_bytes()


@pytest.mark.parametrize("network", NETWORKS)
def test_omi_follows_a_network_from_any_folder(swipl, root, mapcolor, network, tmp_path):
    program, queries, model = mapcolor
    goal = f"""
        omi_load('{program}', [model('{model}'), network({network})]),
        read_file_to_terms('{queries}', Goals, []),
        forall(member(G, Goals),
               ( findall(G, omi(G), Ours), findall(G, G, Written),
                 msort(Ours, Same), msort(Written, Same), once(omi(G, Count)), Count >= 11 ))
    """
    done = swipl(goal, root / "prolog" / "omi.pl", cwd=tmp_path)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(("name", "flags"), [("tree_del", []), ("access", ["--first"])])
def test_learned_control_pays_on_the_examples(creek, root, tmp_path, name, flags):
    program, model = root / "programs" / f"{name}.pl", tmp_path / "learned.model"
    training = ["--queries", root / "queries" / f"{name}.pl", "--network", "art1"]
    assert creek("train", program, *training, "-o", model, *flags).returncode == 0
    new = ["--queries", root / "queries" / f"{name}.new.pl", "--model", model]
    strategies = json.loads(creek("compare", program, *new, "--json", *flags).stdout)["strategies"]
    assert strategies["art1"]["resolutions"] < 0.7 * strategies["prolog"]["resolutions"]


def test_the_ranker_learns_a_preference_against_its_start():
    decisions = [{"candidates": [[n, 1], [n + 1, 0], [n + 2, 1]], "chosen": 1} for n in range(20)]
    weights = fit_ranker(decisions, {"direct": [0, 1], "hidden": [[0, 0, 0, 0]]})
    assert weights["direct"][1] < -1


@pytest.mark.parametrize(
    "rule",
    [
        "PAIR",
        "pair(X, Y) :- left(X), link(X, Y), right(Y).\n",
        "pair(X, Y) :- left(X), right(Y), link(X, Y), X > Y.\n",
    ],
    ids=["as trained", "reordered since", "longer since"],
)
def test_a_stored_plan_needs_no_network_and_survives_edits(project, swipl, root, rule):
    project.write("PAIRFACTS")
    assert project.command("train", "pair(X, Y).", "--network", "art1").returncode == 0
    project.write(f"{rule}FACTS")
    goal = f"""
        omi_load('{project.program}'),
        wrap_predicate(creek_bridge:ask_python(_, _, _), spy, Ask, (write(asked), Ask)),
        findall(X-Y, omi(pair(X, Y)), Ours), findall(X-Y, pair(X, Y), Written),
        msort(Ours, Same), msort(Written, Same)
    """
    done = swipl(goal, root / "prolog" / "omi.pl")
    assert done.returncode == 0, done.stderr
    assert ("asked" in done.stdout) == (rule != "PAIR")
