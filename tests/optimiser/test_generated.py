import pytest

from bench.fuzz.__main__ import check_batch


def test_generated_programs_mean_the_same_under_a_random_ranking():
    (programs, queries, moved, _), differences = check_batch(1, 100)
    assert differences == []
    assert programs == 100
    assert queries > 1000
    assert moved > 300


@pytest.mark.parametrize("seed", [7694, 18597, 18684])
def test_programs_that_meet_faults_of_the_compiler(seed):
    (_, queries, _, _), differences = check_batch(seed, seed)
    assert differences == []
    assert queries
