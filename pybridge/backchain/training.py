"""Evolving a prover for a user's axioms, and saying how good it is."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pybridge.backchain.evolution import Budget, Schedule, Stage
from pybridge.backchain.models import default_model, load_model, save_model
from pybridge.backchain.tasks import Syllabus
from pybridge.backchain.theory import Theory
from pybridge.backchain.walks import follow, policy, random_policy
from pybridge.errors import CreekError
from pybridge.files import refuse_overwrite

Progress = Callable[[str, int, int], None]
RANDOM_RANKINGS = 1000
BUDGET = Budget(multi_step=1500)
"""More patient than the experiment's: the extra generations cost nothing unless needed."""


@dataclass(frozen=True)
class Options:
    """Those of `api.evolve`."""

    seed: int = 0
    incremental: bool = True
    brainstorm: bool = True
    generations: int | None = None
    resume: bool = False

    def __post_init__(self) -> None:
        if self.seed < 0:
            raise CreekError(f"seed must be at least 0, not {self.seed}")
        if self.generations is not None and self.generations < 1:
            raise CreekError(f"generations must be at least 1, not {self.generations}")


@dataclass(frozen=True)
class Evolution:
    """The counts are of goals, when the best valid suggestion is always taken."""

    model: Path
    stages: tuple[Stage, ...]
    provable: int
    with_choice: int
    """Provable goals that have more than one valid step."""
    proved: int
    shortest: int
    random_shortest: float
    """The mean of `shortest` for a random ranking."""

    def summary(self) -> str:
        return (
            f"Followed greedily, the network proves {self.proved} of {self.provable} provable "
            f"goals, {self.shortest} by a shortest proof.\n"
            f"A random ranking finds {self.random_shortest:.1f} shortest proofs: "
            f"there is a choice of step at {self.with_choice} of these goals.\n"
            f"Wrote {self.model}"
        )


def train(
    theory: Theory,
    source: Path,
    output: Path | None,
    options: Options,
    progress: Progress | None = None,
) -> Evolution:
    """`api.evolve` without its question to Prolog, which a service may not ask."""
    output = output or default_model(source)
    refuse_overwrite(output, [source])
    budget = BUDGET if options.generations is None else Budget(multi_step=options.generations)
    brainstorm = options.brainstorm

    def watch(stage: Stage, _best: object) -> None:
        if progress:
            progress(stage.name, stage.generations, stage.limit)

    schedule = Schedule(Syllabus.everything(theory), options.seed, budget, watch)
    if options.resume:
        population = load_model(output, theory, source)
        stages = [schedule.multi_step(population, incremental=True, brainstorm=brainstorm)]
    else:
        population, stages = schedule.evolve(incremental=options.incremental, brainstorm=brainstorm)
    save_model(output, population, theory)

    goals = theory.provable
    steps = follow(theory, policy(theory, population.champion(), brainstorm=True), goals).steps
    by_chance = follow(theory, random_policy(theory, RANDOM_RANKINGS, brainstorm=True), goals).steps
    return Evolution(
        model=output,
        stages=tuple(stages),
        provable=len(goals),
        with_choice=int((theory.valid[goals].sum(axis=(1, 2)) > 1).sum()),
        proved=int((steps > 0).sum()),
        shortest=int((steps == theory.shortest[goals]).sum()),
        random_shortest=float((by_chance == theory.shortest[goals]).sum(axis=1).mean()),
    )
