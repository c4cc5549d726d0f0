"""The three-rule prover through Python, the command line and plain swipl."""

import json
import re
import shutil

import pytest

from bench.sane.random_sets import check_set, random_axioms
from pybridge.backchain.api import evolve, prove_from_axioms, read_theory
from pybridge.backchain.evolution import settings_for
from pybridge.backchain.models import save_model
from pybridge.errors import CreekError
from pybridge.sane import Population

NOT_D = """\
~d: theorem, in 2 steps
  1. ~d   MT on axiom 6 (d -> ~a), leaving a
  2. a    QED on axiom 1 (a)
"""


def axiom_file(folder, text):
    (file := folder / "axioms.pl").write_bytes(text.encode())
    return file


def untrained_model(file):
    theory = read_theory(file)
    save_model(file.with_suffix(".model"), Population.random(settings_for(theory), 0), theory)
    return theory


def forward_closure(axioms):
    """An oracle that shares nothing with the prover: unit propagation."""

    def negate(literal):
        return literal[1:] if literal.startswith("~") else "~" + literal

    links = [axiom.split(" -> ") for axiom in axioms if " -> " in axiom]
    links += [[negate(then), negate(condition)] for condition, then in links]
    known = set(axioms)
    for _ in links:
        known |= {then for condition, then in links if condition in known}
    return known


def test_nine_inputs_have_greedy_shortest_proofs_and_the_rest_are_unknown(evolved, paper):
    proofs = [prove_from_axioms(evolved, paper.text(goal)) for goal in range(72)]
    theorems = {p.goal: (len(p.steps), p.abandoned) for p in proofs if p.status == "theorem"}
    lengths = dict.fromkeys(paper.axioms, 1) | {"b": 2, "c": 2, "~d": 2}
    assert theorems == {goal: (length, 0) for goal, length in lengths.items()}
    assert sum(proof.status == "unknown" for proof in proofs) == 63


@pytest.mark.parametrize("seed", range(5))
def test_an_untrained_network_changes_no_answer(tmp_path, seed):
    file = axiom_file(tmp_path, random_axioms(seed, atoms=6, axioms=12))
    theory = untrained_model(file)
    proved = {goal for goal in theory.literals if prove_from_axioms(file, goal).steps}
    assert proved == forward_closure(theory.axioms) & set(theory.literals)


def test_eight_atoms_and_sixteen_axioms_get_shortest_proofs():
    perfect, evolution, _ = check_set(100, atoms=8, axioms=16)
    assert perfect
    assert evolution.random_shortest < evolution.shortest - 1


@pytest.mark.parametrize("text", ["axiom(a).", "axiom((a -> b)). axiom((b -> a)).", "axiom(~a)."])
def test_sets_with_nothing_to_choose(tmp_path, text):
    result = evolve(axiom_file(tmp_path, text), incremental=False)
    assert result.shortest == result.provable == text.count("axiom")


def test_the_seed_fixes_the_model_and_resuming_carries_on(axiom_sets, tmp_path):
    def run(name, **options):
        settings = {"incremental": False, "generations": 2} | options
        evolve(axiom_sets / "detours.pl", tmp_path / name, **settings)
        return (tmp_path / name).read_bytes()

    assert run("one") == run("two") != run("three", seed=1)
    before = Population.load(tmp_path / "one")[0].generation
    run("one", resume=True, brainstorm=False)
    assert Population.load(tmp_path / "one")[0].generation == before + 2


def test_files_as_people_save_them(tmp_path):
    text = (
        "\ufeff% Théorie\r\n:- op(200, fy, ~).\r\n\r\naxiom(été).\r\n"
        "axiom('It''s \"wet\" ~w'->~été).\r\n/* null */ axiom((¬'It''s \"wet\" ~w' → ~~null))."
    )
    untrained_model(file := axiom_file(tmp_path, text))
    proof = prove_from_axioms(file, "null")
    assert [step.goal for step in proof.steps] == ["null", "~'It\\'s \"wet\" ~w'", "été"]
    assert len(prove_from_axioms(file, proof.steps[1].goal).steps) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("% nothing", "holds no axioms"),
        ("axiom(a).\naxiom(b)\naxiom(c).", r"axioms.pl:[23]: .*full stop"),
        ("axiom(a).\naxoim(b).", r"axioms.pl:2: expected a fact .* found axoim\(b\)"),
        ("axiom(a) :- true.", "expected a fact"),
        ("axiom((a -> b -> c)).", r"axioms.pl:1: the axiom .* is not a literal"),
        ("axiom((a, b)).", "is not a literal"),
        ("axiom(~(a -> b)).", "is not a literal"),
        ("axiom(3).", "is not a literal"),
        ("axiom((P -> a)).", "P->a has a variable"),
        ("".join(f"axiom(p{n}).\n" for n in range(17)), "17 atoms; the limit .* is 16"),
        ("axiom(a).\n" * 5000, "5,000 axioms; the limit .* is 48"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_axiom_file_is_explained(tmp_path, text, message):
    with pytest.raises(CreekError, match=message):
        evolve(axiom_file(tmp_path, text))
    assert not (tmp_path / "axioms.model").exists()


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("a -> e", "unknown atom e in the goal; the atoms of .* are a, b, c, d"),
        ("B", "B has a variable"),
        ("a -> b -> c", "is not a literal"),
        ("a). halt", "cannot read the goal"),
    ],
)
def test_a_bad_goal_is_explained(evolved, goal, message):
    with pytest.raises(CreekError, match=message):
        prove_from_axioms(evolved, goal)


def test_a_wrong_model_is_explained(evolved, axiom_sets, tmp_path):
    with pytest.raises(CreekError, match="other axioms: axiom 3 is b -> c there, but b -> a in"):
        prove_from_axioms(axiom_sets / "ambiguous.pl", "a", model=evolved.with_suffix(".model"))
    longer = axiom_file(tmp_path, evolved.read_text() + "axiom(d).")
    shutil.copy(evolved.with_suffix(".model"), tmp_path / "axioms.model")
    with pytest.raises(CreekError, match="other axioms: axiom 7"):
        prove_from_axioms(longer, "a")
    with pytest.raises(CreekError, match="damaged"):
        prove_from_axioms(evolved, "a", model=evolved)
    with pytest.raises(CreekError, match="cannot read"):
        prove_from_axioms(evolved, "a", model=tmp_path / "absent")


def test_evolve_command(creek, axiom_sets, tmp_path):
    file = shutil.copy(axiom_sets / "ambiguous.pl", tmp_path)
    done = creek("evolve", file, "--direct")
    assert (done.returncode, done.stderr) == (0, "")
    assert "proves 6 of 6 provable goals, 6 by a shortest proof" in done.stdout
    assert prove_from_axioms(file, "c").model == tmp_path / "ambiguous.model"
    refused = creek("evolve", file, "-o", file)
    assert refused.returncode == 1 and "is an input" in refused.stderr
    assert len(read_theory(file).axioms) == 4


def test_prove_command(creek, evolved):
    text = creek("prove", "--axioms", evolved, "--suggestions", "~d").stdout
    assert text.startswith(NOT_D)
    assert re.search(r"MT on axiom 5 +valid, leaving c\n", text) and "invalid\n" in text
    record = json.loads(creek("prove", "--axioms", evolved, "--json", "--suggestions", "c").stdout)
    assert (record["problem"], record["status"], record["lines"]) == ("c", "theorem", 2)
    assert [(step["rule"], step["axiom"]) for step in record["proof"]] == [("mp", 4), ("qed", 1)]
    assert [move["axiom"] for move in record["suggestions"]["c"] if move["valid"]] == [4, 3]
    assert len(record["suggestions"]["c"]) == 18


def test_without_a_model_one_is_evolved_in_memory(creek, tmp_path):
    done = creek("prove", "--axioms", axiom_file(tmp_path, "axiom(a)."), "--json", "~a")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"], "lines" in record) == (0, "unknown", False)
    assert "has no model" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["axioms.pl"]


def test_plain_swipl(swipl, root, axiom_sets, tmp_path):
    shutil.copy(axiom_sets / "paper.pl", tmp_path)
    goal = (
        "evolve_from_axioms('paper.pl', [incremental(false), seed(3)]),"
        "prove_from_axioms('paper.pl', ~d),"
        "prove_from_axioms('paper.pl', b, [proof([step(b, mp, 2, (a -> b), [a]), _])]),"
        "\\+ prove_from_axioms('paper.pl', \"~b\", [model('paper.model')])"
    )
    done = swipl(goal, root / "prolog" / "prover.pl", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert NOT_D + "~b: unknown" in done.stdout
