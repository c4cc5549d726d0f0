"""The experiment's tables. Every figure is over seeds, with its 95% confidence interval."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import product

import numpy as np

from bench.sane.experiment import (
    AMBIGUOUS,
    AS_PRINTED,
    DEFAULT,
    DETOURS,
    PAPER,
    Run,
    Setup,
    Trial,
    Variant,
    active_outputs,
    goal_named,
    variants,
)
from bench.sane.intervals import Estimate, count, estimate, proportion
from pybridge.backchain.evolution import MULTI_STEP, SINGLE_STEP
from pybridge.backchain.tasks import OneRule
from pybridge.backchain.theory import INVALID, Theory
from pybridge.backchain.walks import follow, policy, random_policy
from pybridge.cli.terminal import print_table
from pybridge.sane.networks import Indices

Results = Mapping[Setup, list[Trial]]
RANDOM_RANKINGS = 10_000
PUBLISHED_SAVING = "6.35 ± 1.05"
PART_ONE_TESTS = ["a", "b", "c", "~d", "b -> d", "a -> ~b", "d -> c", "~a -> ~d"]


def print_report(results: Results) -> None:
    for setup, trials in results.items():
        _print_stages(setup, trials)
    _print_specialists(results[PAPER])
    _print_prover(results[PAPER])
    _print_unseen_goal(results[PAPER])
    _print_ambiguity(results[AMBIGUOUS])
    _print_hypotheses(results)


def _runs(trials: list[Trial], variant: Variant) -> list[Run]:
    return [trial.runs[variant] for trial in trials]


def _moves(theory: Theory, runs: list[Run], *, brainstorm: bool) -> Indices:
    return np.vstack([policy(theory, run.champion, brainstorm=brainstorm) for run in runs])


def _share_passed(run: Run) -> float:
    return 100 * run.stage.passed / run.stage.goals


def _print_stages(setup: Setup, trials: list[Trial]) -> None:
    syllabus = trials[0].syllabus
    theory, goals = syllabus.theory, syllabus.among_allowed(syllabus.theory.provable)

    def learning(runs: list[Run]) -> list[str]:
        return [
            count([run.stage.solved for run in runs]),
            f"{estimate([_share_passed(run) for run in runs]):.0f}",
            f"{estimate([run.stage.generations for run in runs]):.0f}",
            f"{estimate([run.total for run in runs]):.0f}",
        ]

    def quality(moves: Callable[..., Indices]) -> list[str]:
        first = theory.leads_to[theory.open_goals, moves(brainstorm=False)] != INVALID
        steps = follow(theory, moves(brainstorm=True), goals).steps
        measures = (first, steps > 0, steps == theory.shortest[goals])
        return [f"{estimate(100 * measure.mean(axis=1)):.0f}" for measure in measures]

    rows = []
    for rule, name in enumerate(theory.rules):
        runs = [trial.specialists[rule] for trial in trials]
        rows.append([f"I: {name.upper()}", *learning(runs), "", "", ""])
    for numeral, part in (("II", SINGLE_STEP), ("III", MULTI_STEP)):
        for variant in variants(part):
            runs = _runs(trials, variant)
            measured = quality(partial(_moves, theory, runs))
            rows.append([f"{numeral}: {variant}", *learning(runs), *measured])
    by_chance = quality(partial(random_policy, theory, RANDOM_RANKINGS))
    rows.append(["Random ranking", "", "", "", "", *by_chance])
    header = ["Part", "Solved", "Passed %", "Generations", "With earlier parts"]
    print_table(setup.title, [*header, "First valid %", "Proved %", "Shortest %"], rows)


def _print_specialists(trials: list[Trial]) -> None:
    syllabus = trials[0].syllabus
    theory = syllabus.theory
    rows = []
    for rule, name in enumerate(theory.rules):
        tested = theory.axioms if name == "qed" else PART_ONE_TESTS
        task = OneRule(syllabus, rule)
        champions = [trial.specialists[rule].champion for trial in trials]
        right = 100 * np.vstack([task.passes(each, np.arange(theory.goals)) for each in champions])
        on_tests = right[:, [goal_named(theory, text) for text in tested]]
        rows.append([name.upper(), *(f"{estimate(r.mean(axis=1)):.0f}" for r in (on_tests, right))])
    print_table("Part I, % of inputs right", ["", "The paper's tests", "All inputs"], rows)


def _proves_as_claimed(trial: Trial) -> bool:
    """Greedily, every provable input; and by a shortest proof, all that were not withheld."""
    theory = trial.syllabus.theory
    return all(
        trial.proofs[goal].status == "theorem"
        and trial.proofs[goal].abandoned == 0
        and (
            goal not in trial.syllabus.allowed
            or len(trial.proofs[goal].steps) == theory.shortest[goal]
        )
        for goal in theory.provable
    )


def _print_prover(trials: list[Trial]) -> None:
    theory = trials[0].syllabus.theory
    others = np.flatnonzero(theory.shortest == 0)
    unknown = [all(trial.proofs[goal].status == "unknown" for goal in others) for trial in trials]
    rows = [
        (
            f"All {len(theory.provable)} provable inputs proved greedily, all but c shortest",
            count([_proves_as_claimed(trial) for trial in trials]),
        ),
        (f"The other {len(others)} inputs unknown", count(unknown)),
    ]
    print_table(f"Checked proofs from Prolog ({DEFAULT})", ["", "Seeds"], rows)


def _takes(theory: Theory, moves: Indices, goal: str, rule: str, axiom: int) -> list[bool]:
    column = theory.open_goals.tolist().index(goal_named(theory, goal))
    move = theory.rules.index(rule) * len(theory.axioms) + axiom - 1
    return [bool(chosen == move) for chosen in moves[:, column]]


def _print_unseen_goal(trials: list[Trial]) -> None:
    theory = trials[0].syllabus.theory
    rows = []
    for variant in variants(MULTI_STEP):
        moves = _moves(theory, _runs(trials, variant), brainstorm=True)
        rows.append((f"III: {variant}", proportion(_takes(theory, moves, "c", "mp", 4))))
    moves = random_policy(theory, RANDOM_RANKINGS, brainstorm=True)
    rows.append(("Random ranking", f"{np.mean(_takes(theory, moves, 'c', 'mp', 4)):.0%}"))
    specialists = [trial.specialists[theory.rules.index("mp")].champion for trial in trials]
    both = [active_outputs(theory, network, "c") >= {"mp", 3, 4} for network in specialists]
    rows.append(("I: MP activates axioms 3 and 4", proportion(both)))
    print_table("The unseen goal c", ["", "Takes axiom 4"], rows)


def _print_ambiguity(trials: list[Trial]) -> None:
    theory = trials[0].syllabus.theory
    rows = []
    for variant in (*variants(SINGLE_STEP), *variants(MULTI_STEP)):
        runs = _runs(trials, variant)
        taken = _takes(theory, _moves(theory, runs, brainstorm=True), "a", "qed", 1)
        alone = [active_outputs(theory, run.champion, "a") == {"qed", 1} for run in runs]
        rows.append((f"{variant.part}: {variant}", count(taken), count(alone)))
    print_table("The ambiguous goal a", ["", "Takes QED on 1", "Activates only that"], rows)


def _incremental_gain(trials: list[Trial], part: str, brainstorm: bool) -> Estimate:
    incremental, direct = (_runs(trials, Variant(part, way, brainstorm)) for way in (True, False))
    return estimate(
        np.subtract([*map(_share_passed, incremental)], [*map(_share_passed, direct)]),
    )


def _brainstorming_saving(trials: list[Trial], cost: Callable[[Run], int]) -> Estimate:
    """Paired by seed, as a percentage of the mean cost without brainstorming."""
    free, strict = (
        np.array([cost(run) for run in _runs(trials, Variant(MULTI_STEP, True, brainstorm))])
        for brainstorm in (True, False)
    )
    return estimate(100 * (strict - free) / strict.mean())


def _print_hypotheses(results: Results) -> None:
    def verdict(holds: bool) -> str:
        return "reproduced" if holds else "not reproduced"

    header = ["", "Paper", "Here", "Verdict"]
    claimed = [_proves_as_claimed(trial) for trial in results[PAPER]]
    rows = [("Seeds that give a prover", "works", count(claimed), verdict(all(claimed)))]
    print_table("Hypothesis 1: a network can be evolved", header, rows)

    rows = []
    for setup, part, brainstorm in product(
        (PAPER, AS_PRINTED, DETOURS), (SINGLE_STEP, MULTI_STEP), (True, False)
    ):
        gain = _incremental_gain(results[setup], part, brainstorm)
        label = f"{setup.title}, {part}, {'brainstorming' if brainstorm else 'strict'}"
        rows.append((label, "direct fails", f"{gain:.1f}", verdict(gain.positive)))
    print_table("Hypothesis 2: incremental beats direct (points of goals passed)", header, rows)

    rows = []
    costs: dict[str, Callable[[Run], int]] = {
        "each to its own test": lambda run: run.total,
        "both to shortest proofs": lambda run: run.earlier + run.first_shortest,
    }
    for setup, (name, cost) in product((PAPER, DETOURS), costs.items()):
        saving = _brainstorming_saving(results[setup], cost)
        label = f"{setup.title}, {name}"
        rows.append((label, PUBLISHED_SAVING, f"{saving:.1f}", verdict(saving.positive)))
    print_table("Hypothesis 3: brainstorming is faster (% of generations saved)", header, rows)
