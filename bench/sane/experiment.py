"""One seed of the paper's experiment on one axiom set."""

from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pybridge.backchain.api import AxiomProof, prove_from_axioms, read_theory
from pybridge.backchain.encoding import activations
from pybridge.backchain.evolution import MULTI_STEP, SINGLE_STEP, Budget, Schedule, Stage
from pybridge.backchain.models import save_model
from pybridge.backchain.tasks import ACTIVE, MultiStep, Syllabus
from pybridge.backchain.theory import Theory
from pybridge.sane import Networks, Population

AXIOMS = Path(__file__).resolve().parents[2] / "programs" / "axioms"


@dataclass(frozen=True)
class Setup:
    title: str
    file: str
    trained: tuple[str, ...] | None = None
    """Shown in every generation beside the axioms; by default, all goals with a valid step."""
    withheld: tuple[str, ...] = ()
    error_exponent: int = 2

    def syllabus(self) -> Syllabus:
        theory = read_theory(AXIOMS / self.file)
        fixed = theory.open_goals
        if self.trained is not None:
            fixed = np.array([goal_named(theory, text) for text in (*theory.axioms, *self.trained)])
        withheld = [goal_named(theory, text) for text in self.withheld]
        return Syllabus(
            theory, fixed, np.delete(np.arange(theory.goals), withheld), self.error_exponent
        )


PAPER = Setup("The paper's axioms", "paper.pl", ("~b", "b", "~d"), ("c",))
AS_PRINTED = replace(PAPER, title="Equation 1 as printed", error_exponent=1)
AMBIGUOUS = Setup("The ambiguous axioms", "ambiguous.pl")
DETOURS = Setup("Detours and dead ends", "detours.pl")
SETUPS = (PAPER, AS_PRINTED, AMBIGUOUS, DETOURS)


@dataclass(frozen=True)
class Variant:
    part: str
    incremental: bool
    brainstorm: bool

    def __str__(self) -> str:
        start = "incremental" if self.incremental else "direct"
        return f"{start}, {'brainstorming' if self.brainstorm else 'strict'}"


def variants(part: str) -> list[Variant]:
    return [Variant(part, *choice) for choice in product((True, False), repeat=2)]


DEFAULT = Variant(MULTI_STEP, incremental=True, brainstorm=True)


@dataclass(frozen=True, eq=False)
class Run:
    stage: Stage
    earlier: int
    """Generations spent on the stages that this one builds on."""
    curve: list[float]
    """By generation, the share of training goals passed."""
    first_shortest: int
    """The first generation whose best network, with invalid suggestions passed over, gave only
    shortest proofs; the last if none did. It is the same test for every variant."""
    champion: Networks

    @property
    def total(self) -> int:
        return self.earlier + self.stage.generations


@dataclass(eq=False)
class Trial:
    syllabus: Syllabus
    specialists: list[Run] = field(default_factory=list)
    runs: dict[Variant, Run] = field(default_factory=dict)
    proofs: list[AxiomProof] = field(default_factory=list)
    """On the paper's axioms, what Prolog makes of every input with the default variant."""


class Recorder:
    """Watches the stages, and turns each into a `Run`."""

    def __init__(self, syllabus: Syllabus) -> None:
        self._test = MultiStep(syllabus, brainstorm=True)
        self._seen: dict[str, list[tuple[float, bool]]] = {}

    def __call__(self, stage: Stage, best: Networks) -> None:
        shortest = stage.name == MULTI_STEP and bool(self._test.passes(best, self._test.exam).all())
        self._seen.setdefault(stage.name, []).append((stage.passed / stage.goals, shortest))

    def run(self, stage: Stage, population: Population, earlier: int = 0) -> Run:
        curve, shortest = zip(*self._seen.pop(stage.name), strict=True)
        first = shortest.index(True) + 1 if True in shortest else len(shortest)
        return Run(stage, earlier, list(curve), first, population.champion())


def run_trial(setup: Setup, seed: int, budget: Budget) -> Trial:
    trial = Trial(setup.syllabus())
    recorder = Recorder(trial.syllabus)
    schedule = Schedule(trial.syllabus, seed, budget, recorder)
    specialists, stages = schedule.one_rule_each()
    trial.specialists = list(map(recorder.run, stages, specialists))

    for incremental, brainstorm in product((True, False), repeat=2):
        earlier = sum(stage.generations for stage in stages) if incremental else 0
        population = schedule.start(specialists if incremental else [])
        stage = schedule.single_step(population, incremental=incremental, brainstorm=brainstorm)
        run = recorder.run(stage, population, earlier)
        trial.runs[Variant(SINGLE_STEP, incremental, brainstorm)] = run

        if incremental:
            earlier = run.total
        else:
            population = schedule.start([])
        stage = schedule.multi_step(population, incremental=incremental, brainstorm=brainstorm)
        variant = Variant(MULTI_STEP, incremental, brainstorm)
        trial.runs[variant] = recorder.run(stage, population, earlier)
        if setup == PAPER and variant == DEFAULT:
            trial.proofs = _prove_everything(AXIOMS / setup.file, trial.syllabus.theory, population)
    return trial


def goal_named(theory: Theory, text: str) -> int:
    return theory.goal([theory.literals.index(literal) for literal in text.split(" -> ")])


def active_outputs(theory: Theory, network: Networks, text: str) -> set[str | int]:
    """The rules, and the numbers of the axioms, that a network activates for a goal."""
    outputs = activations(network.net_outputs(theory.patterns[[goal_named(theory, text)]]))[0, 0]
    names: list[str | int] = [*theory.rules, *range(1, len(theory.axioms) + 1)]
    return {name for name, output in zip(names, outputs, strict=True) if output > ACTIVE}


def _prove_everything(axioms: Path, theory: Theory, population: Population) -> list[AxiomProof]:
    with TemporaryDirectory() as folder:
        save_model(model := Path(folder) / "model", population, theory)
        goals = map(theory.text, range(theory.goals))
        return [prove_from_axioms(axioms, goal, model=model) for goal in goals]
