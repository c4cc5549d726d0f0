"""The Python API, and the OMI in a Python host. A host is a process of its own."""

import json
import subprocess
import sys
import textwrap

import pytest

import pybridge


@pytest.fixture
def host(folder, root):
    """Run a script that prints one JSON value."""

    def run(script):
        done = subprocess.run(
            [sys.executable, "-c", f"import json, sys\n{textwrap.dedent(script)}", root],
            cwd=folder,
            input="",
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return run


def test_every_name_is_there():
    assert [getattr(pybridge, name).__name__ for name in pybridge.__all__] == pybridge.__all__
    assert set(pybridge.__all__) <= set(dir(pybridge))
    assert not hasattr(pybridge, "optimize")


def test_help_imports_nothing_heavy(host):
    loaded = host("""
        import click.testing, pybridge.cli.main
        assert click.testing.CliRunner().invoke(pybridge.cli.main.main, "--help").exit_code == 0
        print(json.dumps(list(sys.modules)))
    """)
    assert not set(loaded) & {"numpy", "pyswip", "matplotlib", "jinja2", "rich", "sklearn"}


def test_two_programs_beside_the_callers_own_queries(host, folder):
    (folder / "other.pl").write_text("code(a, b, c, d).\ndigit(x).\n")
    assert host("""
        from pyswip import Prolog
        import pybridge

        Prolog.assertz("digit(mine)")
        Prolog.assertz("digit(also_mine)")
        seen = []
        for program, own in zip(["lock.pl", "other.pl"], Prolog.query("digit(X)"), strict=True):
            seen += [
                own["X"],
                pybridge.optimise(program, "queries.pl", "fast.pl").changed,
                pybridge.prove("p, p -> q |- q").status,
            ]
        try:
            pybridge.explain("lock.pl", "queries.pl", options=pybridge.Options(keep="no/1"))
        except pybridge.CreekError as error:
            seen.append(str(error).split(":")[0])
        seen.append(pybridge.check(pybridge.prove("p & q |- q").text).correct)
        print(json.dumps([*seen, [one["X"] for one in Prolog.query("digit(X)")]]))
    """) == [
        *["mine", ["code/4"], "theorem"],
        *["also_mine", [], "theorem"],
        *["cannot keep no/1", True, ["mine", "also_mine"]],
    ]


@pytest.mark.parametrize("before", ["", "pybridge.prove('p |- p')"])
def test_the_omi_through_pyswip_follows_a_paper_network(host, folder, before):
    model = pybridge.train(folder / "lock.pl", folder / "queries.pl", networks="art1")
    assert model.default == "art1"
    answers = host(f"""
        import pybridge
        {before}
        from pyswip import Prolog

        Prolog.consult(sys.argv[1] + "/prolog/omi.pl")
        list(Prolog.query("omi_load('lock.pl')"))
        print(json.dumps(list(Prolog.query("omi(code(A, _, _, D), Count)"))))
    """)
    assert sorted((one["A"], one["D"]) for one in answers) == [(1, 7), (3, 9)]
    assert answers[-1]["Count"] < 100  # The written order takes thousands.
