"""A case on disk: CASE.pl, CASE.queries and perhaps CASE.expert.pl."""

import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pybridge.errors import CreekError

UNSEEN = "% unseen"
FIRST = "% first"


@dataclass(frozen=True)
class Case:
    program: Path
    training: str
    unseen: str
    first: bool = False

    @property
    def name(self) -> str:
        return self.program.stem

    @property
    def expert(self) -> Path:
        return self.program.with_suffix(".expert.pl")

    @property
    def wanted(self) -> str:
        return "first" if self.first else "all"

    @property
    def tabled(self) -> bool:
        return re.search(rb"^:-\s*table\b", self.program.read_bytes(), re.MULTILINE) is not None


def read_case(queries: Path) -> Case:
    """Read the case that a `.queries` file belongs to."""
    lines = [line.rstrip() for line in queries.read_text(encoding="utf-8").splitlines()]
    program = queries.resolve().with_suffix(".pl")
    if not program.is_file():
        raise CreekError(f"{queries} has no program {program.name} beside it")
    if UNSEEN not in lines:
        raise CreekError(f"{queries} has no '{UNSEEN}' line")
    split = lines.index(UNSEEN)
    return Case(program, text(lines[:split]), text(lines[split:]), FIRST in lines)


def text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def clauses(terms: Iterable[str]) -> str:
    return text(f"{term}." for term in terms)


def write_clauses(file: Path, terms: Iterable[str]) -> None:
    file.write_text(clauses(terms), encoding="utf-8")


def write_queries(
    file: Path, kinds: Iterable[Sequence[str]], *, first: bool = False, training_share: float = 0.5
) -> None:
    """Of each kind of query, train on the first distinct ones and time the rest."""
    training: list[str] = []
    unseen: list[str] = []
    for kind in kinds:
        distinct = list(dict.fromkeys(kind))
        split = round(training_share * len(distinct))
        training += distinct[:split]
        unseen += distinct[split:]
    content = text([FIRST] * first) + clauses(training) + text([UNSEEN]) + clauses(unseen)
    file.write_text(content, encoding="utf-8")


def copy_rules(generator: str, folder: Path) -> None:
    """Copy the Prolog files that lie beside a generator module and share its name."""
    module = Path(generator)
    for file in module.parent.glob(f"{module.stem}.*pl"):
        shutil.copyfile(file, folder / file.name)
