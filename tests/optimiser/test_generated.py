import pytest

from bench.fuzz.__main__ import check_batch


def test_generated_programs_mean_the_same_under_a_random_ranking():
    (programs, queries, moved, _), differences = check_batch(1, 100)
    assert differences == []
    assert programs == 100
    assert queries > 1000
    assert moved > 300


@pytest.mark.parametrize("seed", [8056, 14545, 19206, 19380])
def test_programs_with_an_empty_maximum_or_a_view_of_built_ins(seed):
    (_, queries, _, _), differences = check_batch(seed, seed)
    assert differences == []
    assert queries
