"""`make check-library`: read and analyse every file of SWI-Prolog's library."""

import os
import subprocess
import sys
from pathlib import Path

import click
from joblib import Parallel, delayed

from pybridge.bridge.installation import find_swipl

ANALYSE = Path(__file__).with_name("analyse.pl")
SWIPL = ["swipl", "-q", "-f", "none", "--on-error=status"]


def _run(arguments: list[str], file: Path) -> "subprocess.CompletedProcess[str]":
    command, env = [*SWIPL, *arguments], {**os.environ, "FILE": str(file)}
    try:
        return subprocess.run(
            command, env=env, input="", capture_output=True, errors="replace", timeout=120
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, "", "no end in 120 s")


def outcome(file: Path) -> str:
    """`analysed`, `skipped` if plain swipl cannot load it alone either, or the fault."""
    done = _run(["-g", "analyse_file", "-t", "halt", str(ANALYSE)], file)
    if done.stdout.split()[-1:] and done.stdout.split()[-1].isdecimal():
        return "analysed"
    if _run(["-g", "getenv('FILE', F), load_files(F, [])", "-t", "halt"], file).returncode:
        return "skipped"
    return f"{file}: {(done.stderr or done.stdout).strip()[-300:]}"


@click.command()
@click.option("--every", default=1, help="Take only every so many files.")
def main(every: int) -> None:
    files = sorted(Path(find_swipl().home, "library").rglob("*.pl"))[::every]
    outcomes = Parallel(n_jobs=2, prefer="threads")(delayed(outcome)(file) for file in files)
    faults = [one for one in outcomes if one not in ("analysed", "skipped")]
    for fault in faults:
        click.echo(fault)
    analysed, skipped = outcomes.count("analysed"), outcomes.count("skipped")
    click.echo(f"{analysed} analysed, {skipped} do not load alone, {len(faults)} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
