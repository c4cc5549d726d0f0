"""The encoding, the remembered steps and the fitness functions."""

from dataclasses import replace

import numpy as np
import pytest

from bench.sane.experiment import PAPER, goal_named
from pybridge.backchain.api import read_theory
from pybridge.backchain.evolution import Budget, Schedule, settings_for
from pybridge.backchain.tasks import MultiStep, OneRule, SingleStep, Syllabus
from pybridge.backchain.walks import follow, policy
from pybridge.sane import Networks

QED, MP, MT = range(3)


class Scripted:
    """Stands in for one network that activates just the given rules and axioms for each goal."""

    def __init__(self, theory, script):
        self.outputs = {}
        for text, (rules, axioms) in script.items():
            row = np.full(theory.outputs, -500, dtype=np.float32)
            row[[*rules, *(2 + axiom for axiom in axioms)]] = 500
            self.outputs[theory.patterns[goal_named(theory, text)].tobytes()] = row
        self.silence = np.full(theory.outputs, -500, dtype=np.float32)

    def net_outputs(self, patterns):
        return np.array([[self.outputs.get(row.tobytes(), self.silence) for row in patterns]])


def only(theory, text):
    goal = np.array([goal_named(theory, text)])
    return Syllabus(theory, goal, goal)


@pytest.mark.parametrize(
    ("goal", "bits"),
    [
        ("b", "00000000 00000000 00000010"),
        ("a -> b", "00000001 10000000 00000010"),
        ("~c -> ~d", "00010100 10000000 00011000"),
    ],
)
def test_figure_two(paper, goal, bits):
    pattern = paper.patterns[goal_named(paper, goal)]
    assert "".join(str(int(bit)) for bit in pattern) == bits.replace(" ", "")


def test_sizes_follow_the_axioms(paper, axiom_sets):
    def sizes(theory):
        settings = settings_for(theory)
        return settings.inputs, settings.hidden, settings.outputs

    assert sizes(paper) == (24, 120, 9)
    assert sizes(read_theory(axiom_sets / "detours.pl")) == (36, 180, 19)
    assert len(np.unique(paper.patterns, axis=0)) == 72


def test_shortest_proofs(paper):
    lengths = {paper.text(goal): paper.shortest[goal] for goal in paper.provable}
    assert lengths == dict.fromkeys(paper.axioms, 1) | {"b": 2, "c": 2, "~d": 2}


def test_equation_one(paper):
    task = OneRule(replace(only(paper, "b"), error_exponent=1), MP)
    goal = task.exam
    rng = np.random.default_rng(0)
    networks = Networks(*(rng.normal(size=s).astype("f") for s in [(5, 24, 30), (5, 30, 9)]))
    out = 1 / (1 + np.exp(-networks.net_outputs(paper.patterns[goal])[:, 0] / 10))
    printed = out[:, 1] + out[:, 4] - np.delete(out, [1, 4], axis=1).sum(axis=1)
    assert task.fitness(networks, rng) == pytest.approx(printed + 7, abs=1e-4)


def test_only_strict_evolution_penalises_an_invalid_suggestion(paper):
    right = {text: ([QED], [number]) for number, text in enumerate(paper.axioms, start=1)}
    exact, wild = Scripted(paper, right), Scripted(paper, right | {"a": ([QED, MT], [1, 5])})

    def fitness(network, brainstorm):
        task = SingleStep(Syllabus.everything(paper), brainstorm=brainstorm)
        return task.fitness(network, np.random.default_rng(0))[0]

    assert fitness(wild, True) == fitness(exact, True)
    assert fitness(wild, False) < fitness(exact, False)


def test_a_short_proof_beats_a_long_one_and_that_beats_any_failure(paper, monkeypatch):
    monkeypatch.setattr(Syllabus, "draw", lambda self, rng: only(paper, "c").fixed)
    ending = {"a": ([QED], [1]), "b": ([MP], [2])}
    scripts = [
        ending | {"c": ([MP], [4])},
        ending | {"c": ([MP], [3])},
        {"c": ([MP], [3]), "b": ([MP], [2]), "a": ([MT], [5])},
        {"c": ([MP], [1])},
        {"c": ([MT], [1])},
    ]
    task = MultiStep(Syllabus.everything(paper), brainstorm=False)
    fitness = [task.fitness(Scripted(paper, s), np.random.default_rng(0))[0] for s in scripts]
    assert np.all(np.diff(fitness) < 0)


def test_a_greedy_loop_ends_unproved(axiom_sets):
    theory = read_theory(axiom_sets / "ambiguous.pl")
    looping = Scripted(theory, {"a": ([MP], [3]), "b": ([MP], [2])})
    starts = np.array([goal_named(theory, text) for text in ("a", "c", "a -> b")])
    walks = follow(theory, policy(theory, looping, brainstorm=True), starts)
    assert walks.steps.tolist() == [[0, 0, 1]]


@pytest.mark.parametrize("brainstorm", [True, False])
def test_the_withheld_goal_has_no_effect_on_evolution(brainstorm):
    def evolved(garbled):
        syllabus = PAPER.syllabus()
        if garbled:
            syllabus.theory.patterns[goal_named(syllabus.theory, garbled)] = 1
        schedule = Schedule(syllabus, 0, Budget(15, 15, 15))
        return schedule.evolve(incremental=True, brainstorm=brainstorm)[0].weights

    usual = evolved(None)
    assert np.array_equal(usual, evolved("c"))
    assert not np.array_equal(usual, evolved("b"))


def test_direct_evolution_has_the_whole_budget(paper):
    schedule = Schedule(Syllabus.everything(paper), 0, Budget(2, 3, 4))
    for incremental in (True, False):
        _, stages = schedule.evolve(incremental=incremental, brainstorm=False)
        assert sum(stage.generations for stage in stages) == 13
