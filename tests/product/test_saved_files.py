"""Files and paths as people save them give a program that answers alike and runs its plans."""

import os

import pytest

NAMES = "name(1, 'é 𝔸'). name(3, 東京).  % Größe\n"
RULE = """\
näme(Année, Name) :-
    digit(Année), digit(B), digit(C), digit(D),
    follows(Année, B), follows(B, C), follows(C, D), name(Année, Name).
"""
QUERIES = "% Straße\n\n?- näme(_, _東京).\n/* all */ näme(Ä,\n  _Ö).\n"
ANSWERS = "[näme(1,'é 𝔸'),näme(3,東京)]"
SCRIPT = "#!/usr/bin/env swipl\n"
UTF8 = {"LC_ALL": "C.UTF-8"}


def windows(text):
    return text.replace("\n", "\r\n").rstrip().encode("utf-8-sig")


def script(text):
    return (SCRIPT + text).rstrip().encode()


def powershell(text):
    """What its `>` writes."""
    return text.replace("\n", "\r\n").encode("utf-16")


@pytest.fixture
def check(answers_and_work, folder):
    def run(output):
        answers, work = answers_and_work(output, "näme(_, _)", env={**os.environ, **UTF8})
        assert answers == ANSWERS
        assert work < answers_and_work(folder / "lock.pl", "code(_, _, _, _)")[1] / 20

    return run


@pytest.mark.parametrize(("save", "save_queries"), [(windows, powershell), (script, script)])
def test_ways_of_saving(succeeds, check, folder, save, save_queries):
    (folder / "saved.pl").write_bytes(save(RULE + NAMES + (folder / "lock.pl").read_text()))
    (folder / "queries.pl").write_bytes(save_queries(QUERIES))
    succeeds("optimise", "saved.pl", "--queries", "queries.pl", "-o", "fast.pl")
    check(folder / "fast.pl")


def test_awkward_paths_in_the_c_locale(succeeds, check, folder):
    odd = 'l\'été "$HOME" *'
    (home := folder / odd).mkdir()
    program, queries, output = (f"{odd} {part}.pl" for part in ("program", "queries", "fast"))
    (home / "names.pl").write_bytes(windows(NAMES))
    text = f":- ensure_loaded(names).\n{RULE}{(folder / 'lock.pl').read_text()}"
    (home / program).write_bytes(text.encode())
    options = {"cwd": home, "env": {"LC_ALL": "C", "LANG": "C"}}
    succeeds("sample", program, "näme/2", "-n", "4", "--given", "-+", "-o", queries, **options)
    assert "näme(_, 東京).\n" in (home / queries).read_text(encoding="utf-8")
    succeeds("train", program, "--queries", queries, "--network", "art1", **options)
    assert "art1" in succeeds("compare", program, "--queries", queries, **options).stdout
    (home / queries).write_bytes(windows(QUERIES))
    done = succeeds("optimise", program, "--queries", queries, "-o", output, **options)
    assert done.stdout.startswith(f"Wrote {output}")
    check(home / output)
