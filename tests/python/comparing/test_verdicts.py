"""Verdicts, ranks and plans on invented designs that mislead the plain methods."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from support.commands import rolecall
from support.scored_studies import runs, write

dice = np.random.default_rng(3)
FLIPS = np.arange(40)
NOISY = np.clip(5 + dice.normal(0, 1, (2, 50, 1)) + dice.normal(0, 1.5, (2, 50, 4)), 0, 10)
SKEWED = dice.lognormal(0, 1.2, (30, 8))


def repeated(study, arm, **columns):
    """Each column has a row for a problem, and a place in it for each repeat."""
    ((name, values),) = columns.items()
    problems, repeats = np.indices(np.shape(values)).reshape(2, -1)
    return runs(study, arm, id=problems, repeat=repeats, **{name: np.ravel(values)})


def graded():
    for arm in "xy":
        yield runs("agree", arm, ok=FLIPS < 20)
        yield repeated("agree thrice", arm, ok=np.tile(np.arange(60) < 30, (3, 1)).T)
    yield runs("alone", "x", ok=FLIPS < 20)
    yield runs("alone", "y", ok=FLIPS < 27)
    for model, (arm, n_right) in product(["m", "n", "o", "p"], [("x", 20), ("y", 27)]):
        yield runs("crowded", arm, model, ok=n_right > FLIPS)
    yield runs("uneven", "x", id=[0] * 8 + [1, 2], repeat=range(10), ok=np.arange(10) > 7)
    yield runs("board", "good", ok=np.arange(100) < 90)
    yield runs("board", "fair", ok=np.arange(100) < 60)
    # Its own mean is the highest only because it lacks the problems that every cell fails.
    yield runs("board", "short", ok=np.arange(92) < 88)
    # Its own mean is the lowest only because of problems that no other cell ran.
    yield runs("board", "long", ok=np.arange(200) < 70)
    for number in range(5):
        yield runs("board", f"trial{number}", ok=[True] * 3)
    yield runs("apart", "x", ok=FLIPS < 9)
    yield runs("apart", "y", ok=FLIPS < 30, id=FLIPS + 40)


def scored():
    for arm, values in zip("xy", NOISY, strict=True):
        yield repeated("noisy", arm, rating=values)
    yield runs("lopsided", "x", loss=np.linspace(0.9, 1.1, 30))
    yield repeated("lopsided", "y", loss=SKEWED)
    yield runs("seldom", "x", rating=[10] * 70)
    yield runs("seldom", "y", rating=[10] * 69 + [0])


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    warehouse = build(write(tmp_path_factory.mktemp("logs"), graded=graded(), scored=scored()))
    assert warehouse.failed_tests == set()
    return warehouse


@pytest.mark.parametrize(("study", "n_lost"), [("agree", 0), ("agree thrice", 0), ("seldom", 1)])
def test_few_disagreements_do_not_show_equivalence(built, study, n_lost):
    query = """select n, interval_low / range_high, verdict from comparisons
        where benchmark_id = ?"""
    n, low, verdict = built.one(query, study)
    wilson = stats.binomtest(n_lost, n).proportion_ci(method="wilson")
    assert (low, verdict) == (pytest.approx(-wilson.high, rel=0.01), "inconclusive")


def test_the_side_with_few_runs_is_taken_to_be_as_noisy_as_the_other(built):
    query = "select interval_high - delta from comparisons where benchmark_id = 'lopsided'"
    error = np.sqrt(SKEWED.var(1, ddof=1).mean() * (1 / 30 + 1 / 240))
    assert built.one(query) == pytest.approx(stats.t.ppf(0.975, 29) * error)


def test_other_actors_do_not_change_the_verdict_on_two_arms(built):
    query = """select p_holm, family_size, verdict from comparisons
        where benchmark_id = ? and actor_model = 'm' and vs_actor_model is null"""
    expected = (pytest.approx(stats.binomtest(7, 7).pvalue), 1, "better")
    assert built.one(query, "alone") == built.one(query, "crowded") == expected
    query = """select distinct holm_family, family_size from comparisons
        where benchmark_id = 'crowded' and vs_actor_model is not null order by all"""
    assert built.rows(query) == [
        ("crowded / actors in x / pass", 6),
        ("crowded / actors in y / pass", 6),
        ("crowded / other pairs / pass", 12),
    ]


def test_both_tables_give_a_pair_one_adjusted_p(sample):
    columns = "x_cell_id, y_cell_id, p_holm, family_size"
    contrasts = sample.rows(f"select {columns} from paired_contrasts where outcome = 'final'")
    compared = sample.rows(f"select {columns} from comparisons where measure = 'pass'")
    assert len(contrasts) > 50
    assert set(contrasts) < set(compared)


def test_a_ranks_interval_is_adjusted_over_all_ranked_pairs(built):
    query = "select distinct rank_low, rank_high from leaderboard where benchmark_id = 'crowded'"
    assert built.rows(query) == [(1, 8)]


def test_no_rank_rests_on_other_problems(built):
    query = "select arm, rank, n_cells from leaderboard where benchmark_id = 'board'"
    ranked = [("good", 1, 4), ("short", 2, 4), ("long", 3, 4), ("fair", 4, 4)]
    assert built.rows(query) == ranked + [(f"trial{number}", None, 4) for number in range(5)]
    query = "select caveat from leaderboard where arm = 'trial0'"
    assert "only 3 of the 100 problems" in built.one(query)
    assert built.rows("select rank from leaderboard where benchmark_id = 'apart'") == [(None,)] * 2


def test_a_cell_with_unequal_repeats_has_one_accuracy(built):
    where = "where benchmark_id = 'uneven'"
    found = built.one(f"select final_accuracy, final_accuracy_low from cell_summary {where}")
    assert found == built.one(f"select mean, interval_low from leaderboard {where}")
    assert found[0] == pytest.approx(2 / 3)
    assert " runs, 66.7 " in rolecall(built, "export", "cells", "--benchmark", "uneven").stdout


def power(n, effect, variance):
    return stats.nct.sf(stats.t.ppf(0.975, n - 1), n - 1, effect * np.sqrt(n / variance))


def test_sample_sizes_give_the_t_test_its_power_at_each_number_of_repeats(built):
    within = NOISY.var(2, ddof=1).mean(1).sum()
    between = np.diff(NOISY.mean(2), axis=0).var(ddof=1) - within / 4
    sizes = built.rows("select repeats, n_needed from sample_sizes where benchmark_id = 'noisy'")
    assert [repeats for repeats, _ in sizes] == [1, 2, 3, 5, 10]
    for repeats, n in sizes:
        assert power(n, 0.5, between + within / repeats) == pytest.approx(0.802, abs=0.004)


def test_a_plan_never_asks_for_fewer_problems_than_left_the_verdict_open(built):
    query = """select benchmark_id, count(*), min(n_needed) > min(n) from sample_sizes
        where benchmark_id in ('agree', 'agree thrice', 'seldom') group by all order by all"""
    assert built.rows(query) == [("agree", 1, True), ("agree thrice", 5, True), ("seldom", 1, True)]


def test_figures_has_scores_and_their_comparisons(built):
    figures = dict(built.rows("""select arm || ' ' || metric, value from figures
        where benchmark_id = 'noisy'"""))  # fmt: skip
    assert figures["y mean_of_rating"] == pytest.approx(NOISY[1].mean())
    assert figures["x delta_of_rating"] == pytest.approx(NOISY[1].mean() - NOISY[0].mean())
