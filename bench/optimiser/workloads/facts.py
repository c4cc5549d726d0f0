"""Reading the simple facts of a data set, one to a line."""

import re
from collections import defaultdict
from pathlib import Path

FACT = re.compile(r"^(\w+)\(([^\[\n]*)\)\.$", re.MULTILINE)
ARGUMENT = re.compile(r"'(?:[^'\\]|\\.)*'|[^, ]+")


def read_facts(file: Path) -> dict[str, list[list[str]]]:
    """Each predicate's rows, with the arguments as Prolog text. Facts with lists are left out."""
    rows = defaultdict(list)
    for name, arguments in FACT.findall(file.read_text(encoding="utf-8")):
        rows[name].append(ARGUMENT.findall(arguments))
    return rows
