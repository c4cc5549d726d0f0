"""The manual's examples run, and print what it shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Query files have `?-` too, so only these pages' blocks are sessions.
SESSIONS = {"omi.md": ["omi.pl", "gmi.pl"], "sane.md": ["prover.pl"]}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def checkout(tmp_path):
    for folder in ("programs", "queries"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.model"))
    return tmp_path


@pages_with("console")
def test_commands(page, checkout, creek):
    commands = [one for block in blocks(page, "console") for one in block.split("$ ")[1:]]
    for command in commands:
        line, _, shown = command.partition("\n")
        program, *words = shlex.split(line, comments=True)
        if not program.endswith("creek"):
            continue
        done = creek(*words, cwd=checkout)
        assert done.returncode == 0, (line, done.stderr)
        assert done.stdout.strip() == shown.strip() or not shown.strip(), line


@pages_with("python")
def test_python(page, checkout):
    for code in blocks(page, "python"):
        done = subprocess.run([sys.executable, "-c", code], cwd=checkout, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("name", SESSIONS)
def test_prolog(name, checkout, swipl):
    text = "".join(blocks(ROOT / "docs" / name, "prolog"))
    goals = re.findall(r"^\?- (.*?)\.(?:\s+%.*)?$", text, re.M)
    assert goals
    session = ", ".join(f"\\+ \\+ ({goal})" for goal in goals)
    done = swipl(session, *(ROOT / "prolog" / file for file in SESSIONS[name]), cwd=checkout)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
