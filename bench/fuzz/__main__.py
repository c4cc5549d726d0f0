"""`make fuzz`: check many generated programs, a batch to a process."""

import subprocess
import sys
from pathlib import Path

import click
from joblib import Parallel, delayed

CHECK = Path(__file__).with_name("check.pl")
BATCH = 100


def check_batch(first: int, last: int) -> tuple[list[int], list[str]]:
    """The counts that check.pl prints, and its lines about differences."""
    command = ["swipl", "-q", "-f", "none", "-g", f"check_seeds({first}, {last})", "-t", "halt"]
    done = subprocess.run([*command, CHECK], capture_output=True, text=True, timeout=600)
    if "garbage collection]" in done.stderr and first < last:
        # SWI-Prolog 9.0.4's collector aborts at rare stack positions; half a batch has others.
        middle = (first + last) // 2
        (a, lines), (b, more) = check_batch(first, middle), check_batch(middle + 1, last)
        return [x + y for x, y in zip(a, b, strict=True)], lines + more
    if done.returncode or done.stderr:
        return [0, 0, 0, 1], [f"seeds {first} to {last}: {done.stderr[-600:]}"]
    *differences, counts = done.stdout.splitlines()
    return [int(count) for count in counts.split()], differences


@click.command()
@click.argument("programs", type=int)
@click.option("--start", default=1, help="The first seed.")
@click.option("--jobs", default=2)
def main(programs: int, start: int, jobs: int) -> None:
    end = start + programs
    batches = Parallel(n_jobs=jobs, prefer="threads", return_as="generator")(
        delayed(check_batch)(first, min(first + BATCH, end) - 1)
        for first in range(start, end, BATCH)
    )
    totals = [0, 0, 0, 0]
    for counts, differences in batches:
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        for line in differences:
            click.echo(line)
    summary = "{:,} programs, {:,} queries compared, {:,} plans that move a goal, {:,} differences"
    click.echo(summary.format(*totals))
    sys.exit(bool(totals[-1]))


if __name__ == "__main__":
    main()
