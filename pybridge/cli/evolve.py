"""`creek evolve`: a network that steers the three-rule prover for one axiom file."""

from pathlib import Path

import click

from pybridge.cli.terminal import note, print_table, progress


@click.command("evolve")
@click.argument("axioms", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The model file.  [default: AXIOMS with .model, where creek prove looks]",
)
@click.option(
    "--incremental/--direct",
    default=True,
    show_default=True,
    help="Learn each rule, then single steps, then whole proofs; or whole proofs at once.",
)
@click.option(
    "--brainstorm/--no-brainstorm",
    default=True,
    show_default=True,
    help="Pass over invalid suggestions during evolution, or penalise them.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option(
    "--generations", type=click.IntRange(min=1), help="A longer or shorter multi-step stage."
)
@click.option("--resume", is_flag=True, help="Carry on the multi-step stage from the model file.")
def command(
    axioms: Path,
    output: Path | None,
    incremental: bool,
    brainstorm: bool,
    seed: int,
    generations: int | None,
    resume: bool,
) -> None:
    """Evolve a network that proves goals from a file of axioms."""
    from pybridge.backchain.api import evolve

    with progress() as report:
        result = evolve(
            axioms,
            output,
            seed=seed,
            incremental=incremental,
            brainstorm=brainstorm,
            generations=generations,
            resume=resume,
            progress=report,
        )
    print_table(
        f"Evolution for {axioms}",
        ["Stage", "Generations", "Goals passed"],
        [(s.name, s.generations, f"{s.passed} of {s.goals}") for s in result.stages],
    )
    click.echo(result.summary())
    if result.shortest < result.provable:
        note("creek prove still finds every proof, but some may be long; --resume evolves further.")
