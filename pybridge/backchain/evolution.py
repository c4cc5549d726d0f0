"""The paper's three parts, as stages of one evolution."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from pybridge.backchain.tasks import MultiStep, OneRule, SingleStep, Syllabus, Task
from pybridge.backchain.theory import Theory
from pybridge.sane import Networks, Population, Settings, merge

HIDDEN_UNITS_AN_INPUT = 5
MULTI_STEP, SINGLE_STEP = "multi-step", "single-step"


@dataclass(frozen=True)
class Budget:
    """Generations at most. A stage ends sooner if its best network passes every training goal."""

    one_rule: int = 300
    single_step: int = 300
    multi_step: int = 600


@dataclass(frozen=True)
class Stage:
    """How far a stage has got: how many of its training goals the best network passes."""

    name: str
    generations: int
    limit: int
    passed: int
    goals: int

    @property
    def solved(self) -> bool:
        return self.passed == self.goals


Watch = Callable[[Stage, Networks], None]
"""Called after each generation, with its best network."""


def settings_for(theory: Theory) -> Settings:
    """For the paper's axioms: 24 inputs, 120 hidden units and 9 outputs."""
    inputs = theory.patterns.shape[1]
    hidden = HIDDEN_UNITS_AN_INPUT * inputs
    # A child differs from its parents in about two units, each of them much changed.
    return Settings(
        inputs=inputs,
        outputs=theory.outputs,
        hidden=hidden,
        neurons=max(1000, 6 * hidden),
        centred=True,
        adoption=2 / hidden,
        pointer_mutation=0.0005,
        initial_spread=1,
        label_mutation=0.1,
        weight_mutation=0.4,
        mutation_spread=4,
    )


@dataclass(frozen=True)
class Schedule:
    """Starts and runs the stages. Direct evolution gets the generations of those it skips."""

    syllabus: Syllabus
    seed: int
    budget: Budget
    watch: Watch | None = None

    def evolve(self, *, incremental: bool, brainstorm: bool) -> tuple[Population, list[Stage]]:
        """All the way to a multi-step prover."""
        specialists, stages = self.one_rule_each() if incremental else ([], [])
        combined = self.start(specialists)
        if incremental:
            stages.append(self.single_step(combined, incremental=True, brainstorm=brainstorm))
        stages.append(self.multi_step(combined, incremental=incremental, brainstorm=brainstorm))
        return combined, stages

    def one_rule_each(self) -> tuple[list[Population], list[Stage]]:
        """Part I."""
        populations, stages = [], []
        for rule, name in enumerate(self.syllabus.theory.rules):
            populations.append(population := self._random(1 + rule))
            task = OneRule(self.syllabus, rule)
            stages.append(self._run(name.upper(), population, task, self.budget.one_rule))
        return populations, stages

    def start(self, specialists: list[Population]) -> Population:
        """Part I's populations merged or, given none, a random population."""
        return merge(specialists, (self.seed, 0)) if specialists else self._random(0)

    def single_step(self, population: Population, *, incremental: bool, brainstorm: bool) -> Stage:
        """Part II."""
        generations = self.budget.single_step + (0 if incremental else self._part_one)
        task = SingleStep(self.syllabus, brainstorm=brainstorm)
        return self._run(SINGLE_STEP, population, task, generations)

    def multi_step(self, population: Population, *, incremental: bool, brainstorm: bool) -> Stage:
        """Part III."""
        skipped = 0 if incremental else self._part_one + self.budget.single_step
        task = MultiStep(self.syllabus, brainstorm=brainstorm)
        return self._run(MULTI_STEP, population, task, self.budget.multi_step + skipped)

    @property
    def _part_one(self) -> int:
        return len(self.syllabus.theory.rules) * self.budget.one_rule

    def _random(self, stream: int) -> Population:
        return Population.random(settings_for(self.syllabus.theory), (self.seed, stream))

    def _run(self, name: str, population: Population, task: Task, limit: int) -> Stage:
        stage = Stage(name, 0, limit, 0, len(task.exam))
        for generation in population.evolve(partial(task.fitness, rng=population.rng), limit):
            passed = int(task.passes(generation.best, task.exam).sum())
            stage = replace(stage, generations=stage.generations + 1, passed=passed)
            if self.watch:
                self.watch(stage, generation.best)
            if stage.solved:
                break
        return stage
