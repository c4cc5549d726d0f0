"""Whole runs of a program in fresh processes, to time it and to see that it prints the same."""

import hashlib
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.bridge.installation import find_swipl, prolog_library
from pybridge.files import write_atomically

RUNNER = "creek/optimiser/jobs/run.pl"
SECONDS_AN_INFERENCE = 1e-7
PATIENCE = 5  # A trial that takes so many times as long as the written program is ended.
ADDRESS = re.compile(rb"(?<![\w])_G?\d+|\(0x[0-9a-f]+\)")  # Of a variable or a stream.


@dataclass(frozen=True)
class Run:
    seconds: float
    after_loading: float
    digest: str  # Of the exit status and the standard output.


def install(files: Sequence[Sequence[str]]) -> list[Path]:
    """Put each draft of a [path, draft] in its place. The program's main file is last."""
    for path, draft in files:
        write_atomically(Path(path), Path(draft).read_bytes())
    return [Path(path) for path, _ in files]


def run(program: Path | str, request: Mapping[str, Any], limit: float) -> Run | None:
    """Run the goals of `request`. Gives nothing if that crashes, or takes over `limit` seconds."""
    goals = request["goals"]
    with tempfile.TemporaryDirectory(dir=request["scratch"]) as folder:
        report, printed = Path(folder, "report"), Path(folder, "printed")
        command: list[Any] = [find_swipl().executable, "-f", "none", "-g", "run_program"]
        command += ["-t", "halt", prolog_library() / RUNNER, "--", report, Path(program).absolute()]
        command += [str(len(goals)), *goals, *request["arguments"]]
        try:
            with printed.open("wb") as out:
                quiet = subprocess.DEVNULL
                done = subprocess.run(command, stdin=quiet, stdout=out, stderr=quiet, timeout=limit)
            seconds, inferences, load, load_inferences = map(float, report.read_text().split())
        except (subprocess.TimeoutExpired, FileNotFoundError):
            return None
        digest = hashlib.sha1(str(done.returncode).encode())
        with printed.open("rb") as lines:
            for line in lines:
                digest.update(ADDRESS.sub(b"_", line))
    if request["by_count"]:
        seconds, load = inferences * SECONDS_AN_INFERENCE, load_inferences * SECONDS_AN_INFERENCE
    return Run(seconds, seconds - load, digest.hexdigest())


def fastest(runs: Sequence[Run]) -> Run:
    return min(runs, key=lambda one: one.seconds)


class Baseline:
    """The written program's runs, which a trial's are held to."""

    def __init__(self, request: Mapping[str, Any]) -> None:
        self.request = request
        self.runs: list[Run] = []
        self.repeat()

    def repeat(self) -> None:
        if found := run(self.request["program"], self.request, self.request["time_limit"]):
            self.runs.append(found)

    @property
    def seconds(self) -> float:
        return fastest(self.runs).seconds

    @property
    def steady(self) -> bool:
        """Whether it prints the same each time, unlike a program that prints a clock."""
        return len({one.digest for one in self.runs}) == 1

    def trial(self, program: Path) -> Run | None:
        """A run of `program`, or nothing if it does something else."""
        if not self.runs:
            return None
        limit = self.request["time_limit"]
        if not self.request["by_count"]:
            limit = min(limit, PATIENCE * self.seconds + 5)
        found = run(program, self.request, limit)
        if found and found.digest != self.runs[0].digest and len(self.runs) == 1:
            self.repeat()
        if found is None or (self.steady and found.digest != self.runs[0].digest):
            return None
        return found
