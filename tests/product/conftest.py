import re
import subprocess
from pathlib import Path

import pytest

# As written, `code/4` tries 10,000 combinations for its two answers.
LOCK = """\
code(A, B, C, D) :-
    digit(A), digit(B), digit(C), digit(D),
    follows(A, B), follows(B, C), follows(C, D).

digit(0). digit(1). digit(2). digit(3). digit(4). digit(5). digit(6). digit(7). digit(8). digit(9).

follows(1, 3). follows(3, 5). follows(5, 7). follows(7, 9).
"""


@pytest.fixture
def folder(tmp_path):
    """A folder with the slow program `lock.pl` and its `queries.pl`."""
    (tmp_path / "lock.pl").write_text(LOCK)
    (tmp_path / "queries.pl").write_text("code(_, _, _, _).\n")
    return tmp_path


@pytest.fixture
def extend(folder):
    """Add clauses to `lock.pl`, and replace its queries."""

    def write(clauses="", queries=None):
        (folder / "lock.pl").write_text(LOCK + clauses, encoding="utf-8")
        if queries is not None:
            (folder / "queries.pl").write_text(queries, encoding="utf-8")

    return write


@pytest.fixture
def succeeds(creek, folder):
    def run(*words, **options):
        done = creek(*words, **{"cwd": folder, **options})
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def refused(creek, folder):
    """Run a command that must fail with one line and touch no file. Returns the message."""

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def run(*words):
        before = contents()
        done = creek(*words, cwd=folder)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert re.fullmatch(r"Error: .+\n", done.stderr), done.stderr
        assert contents() == before
        return done.stderr.removeprefix("Error: ").strip()

    return run


@pytest.fixture(scope="session")
def answers_and_work():
    """What a plain swipl makes of a goal in a file: its sorted answers, and the inferences."""

    def run(file: Path, goal: str, **options):
        driver = (
            "current_prolog_flag(argv, [File]), open(File, read, In), "
            "load_files(File, [stream(In)]), read_term(Goal, []), forall(Goal, true), "
            "statistics(inferences, A), findall(Goal, Goal, All), statistics(inferences, B), "
            "msort(All, Sorted), Work is B - A, format('~q~n~d', [Sorted, Work])"
        )
        strict = ["-q", "-f", "none", "--no-tty", "--on-warning=status", "--on-error=status"]
        done = subprocess.run(
            ["swipl", *strict, "-g", f"prompt(_, ''), {driver}", "-t", "halt", "--", file],
            input=f"{goal}.\n",
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            **options,
        )
        assert (done.returncode, done.stderr) == (0, "")
        answers, work = done.stdout.split("\n")
        return answers, int(work)

    return run
