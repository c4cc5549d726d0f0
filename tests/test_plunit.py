from pathlib import Path

import pytest

TESTS = Path(__file__).parent


@pytest.mark.parametrize(
    "file", sorted(TESTS.rglob("*.plt")), ids=lambda file: str(file.relative_to(TESTS))
)
def test_plunit(swipl, root, file):
    goal = "getenv('SUITE', File), load_files(File, []), once(current_test(_,_,_,_,_)), run_tests"
    done = swipl(goal, env={"SUITE": str(file)}, cwd=root)
    assert done.returncode == 0, done.stdout + done.stderr
