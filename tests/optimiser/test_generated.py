from bench.fuzz.__main__ import check_batch, check_programs


def test_generated_programs_mean_the_same_under_a_random_ranking():
    (programs, queries, moved, _), differences = check_batch(41, 60)
    assert differences == []
    assert programs == 20
    assert queries > 500
    assert moved > 100


def test_whole_programs_mean_the_same_under_every_pass():
    counts, differences = check_programs(1, 20)
    assert differences == []
    assert counts["goals compared"] > 100
    assert counts["plans"] and counts["closures called directly"] and counts["fused clauses"]
