import json
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent

# A join that any order but the written one does quickly, and whose answers then come in
# another order: 3-28 is first as written, and 29-2 is first from link/2.
FACTS = (
    "".join(f"left({n}).\n" for n in range(1, 41))
    + "".join(f"right({n}).\n" for n in range(1, 41))
    + "link(29, 2).\nlink(15, 15).\nlink(7, 21).\nlink(3, 28).\n"
)
PAIR = "pair(X, Y) :- left(X), right(Y), link(X, Y).\n"


class Project:
    """A program in a folder of its own, optimised into another."""

    def __init__(self, folder, creek, swipl):
        self.folder, self.creek, self.swipl = folder, creek, swipl
        self.program, self.output = folder / "source" / "main.pl", folder / "out" / "fast.pl"
        self.program.parent.mkdir()

    def write(self, text, name="main.pl"):
        path = self.program.parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text.replace("PAIR", PAIR).replace("FACTS", FACTS), encoding="utf-8")
        return path

    def command(self, name, samples, *flags, any_order=True):
        if any_order and name != "train" and "--keep-order" not in flags:
            flags = (*flags, "--any-order")
        queries = self.folder / "samples.pl"
        queries.write_text(samples, encoding="utf-8")
        return self.creek(name, self.program, "--queries", queries, *flags)

    def optimise(self, samples, *flags, any_order=True):
        done = self.command("optimise", samples, "-o", self.output, *flags, any_order=any_order)
        assert done.returncode == 0, done.stderr
        assert "last check" not in done.stdout
        return done.stdout

    def optimise_run(self, goal, *flags):
        words = ["optimise", self.program, "--goal", goal, "-o", self.output, *flags]
        done = self.creek(*words, cwd=self.folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def outcome(self, program, goal):
        """What the goal prints, and the inferences that it takes."""
        timed = f"call_time(({goal}), T), get_dict(inferences, T, N), write(user_error, N)"
        done = self.swipl(timed, program)
        assert done.returncode == 0, done.stderr
        return done.stdout, int(done.stderr)

    def gain(self, goal):
        """How many times fewer inferences the output takes to print the same."""
        (written, slow), (printed, fast) = (
            self.outcome(program, goal) for program in (self.program, self.output)
        )
        assert printed == written
        return slow / fast

    def run(self, way, goals):
        """For each goal, its answers and output `written`, `emitted`, or under the `omi`."""
        file = self.folder / "goals.pl"
        file.write_text(goals, encoding="utf-8")
        job = {"way": way, "program": self.output if way == "emitted" else self.program}
        job |= {"goals": file, "samples": self.folder / "samples.pl"}
        env = {"JOB": json.dumps(job, default=str)}
        done = self.swipl("run_job", HERE / "run_goals.pl", env=env, cwd=self.folder)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def agree(self, goals, ways=("emitted", "omi"), any_order=()):
        written = self.run("written", goals)
        assert written
        for way in ways:
            for before, after in zip(written, self.run(way, goals), strict=True):
                arrange = sorted if before["name"] in any_order else list
                assert arrange(after["answers"]) == arrange(before["answers"]), (way, before)
                assert after["output"] == before["output"], (way, before)
        return written

    def run_state(self, state, goal):
        return subprocess.run(["swipl", "-x", state, "-g", goal, "-t", "halt"], timeout=60)

    def plans_run(self):
        (row,) = self.run("emitted", "current_predicate(M:ready_at/1), M:ready.")
        return bool(row["answers"])


@pytest.fixture
def project(tmp_path, creek, swipl):
    return Project(tmp_path, creek, swipl)
