from bench.fuzz.__main__ import check_batch


def test_generated_programs_mean_the_same_under_a_random_ranking():
    (programs, queries, moved, _), differences = check_batch(1, 100)
    assert differences == []
    assert programs == 100
    assert queries > 1000
    assert moved > 300
