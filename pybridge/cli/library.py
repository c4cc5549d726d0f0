"""`creek library`: where the Prolog half of this installation is."""

import click

from pybridge.bridge.installation import prolog_library


@click.command("library")
def command() -> None:
    """Print the folder that holds omi.pl, gmi.pl and prover.pl."""
    click.echo(prolog_library())
