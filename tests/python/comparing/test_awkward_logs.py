"""Scores and labels as a campaign of several launches leaves them."""

import json
import sys

import numpy as np
import pytest
from scipy import stats

from support.scored_studies import runs, t_test, write

dice = np.random.default_rng(5)
N = 30
X = dice.uniform(10, 15, N)
Y = X + dice.normal(0.3, 0.4, N)
TOPICS = np.array(["art", "law", "sea"] * 10)
HUGE = {"diverged": 1e13, "float32": 3.4e38}


def scored():
    for study, huge in HUGE.items():
        yield runs(study, "x", loss=X, topic=TOPICS)
        yield runs(study, "y", loss=Y, topic=TOPICS)
        yield runs(study, "z", loss=[huge, *X[1:]], topic=TOPICS)
    yield runs("both_failed", "x", loss=[1e30, *X[1:]])
    yield runs("both_failed", "y", loss=[1e30, *Y[1:]])
    yield runs("endless", "x", loss=[sys.float_info.max] * 2 + [*X[2:]])
    yield runs("cancelling", "x", loss=[0.1, 0.2, -0.3] * 2, id=[0, 0, 0, 1, 1, 1], repeat=range(6))
    yield runs("cancelling", "y", loss=[0.0, 0.0])
    yield runs("spelt", "x", loss=X, topic=TOPICS)
    yield runs("spelt", "y", loss=Y, topic=np.where(TOPICS == "law", "Law", TOPICS))
    yield runs("scales", "x", rating=X / 2, loss=X)


def crossed():
    for team, lift in (("solo", 0), ("pair", 1)):
        for aid, values in ((0, X / 2), (1, Y / 2)):
            spellings = [aid, float(aid), f"{aid}.0"] * 10
            yield runs("grid", "", team=team, aid=spellings, rating=values + lift)


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("logs"), scored=scored(), crossed=crossed())
    config = json.loads((folder / "rolecall.yml").read_text())
    other = {"rating": {"field": "rating", "range": [0, 100]}, "loss": "loss"}
    config["logs"].append(config["logs"][0] | {"files": "other.jsonl", "scores": other})
    (folder / "rolecall.yml").write_text(json.dumps(config))
    lines = map(json.dumps, runs("scales", "y", rating=Y, loss=Y, topic="art"))
    (folder / "other.jsonl").write_text("\n".join(lines))
    warehouse = build(folder)
    assert warehouse.failed_tests == set()
    return warehouse


def pair(built, study, table="comparisons", vs_arm="y", where="true"):
    query = f"""select delta, interval_low, interval_high, p from {table}
        where benchmark_id = ? and measure = 'loss' and arm = 'x' and vs_arm = ? and {where}"""
    return built.one(query, study, vs_arm)


def warnings(built, check):
    query = "select benchmark_id, message from findings where check_name = ? and status = 'warn'"
    return dict(built.rows(query, check))


@pytest.mark.parametrize("study", HUGE)
def test_a_huge_score_changes_only_the_figures_that_it_is_part_of(built, study):
    assert pair(built, study) == t_test(Y - X)
    law = pair(built, study, "slice_comparisons", where="slice_value = 'law'")
    assert law == t_test((Y - X)[TOPICS == "law"])
    delta, low, high, p = pair(built, study, vs_arm="z")
    lone = stats.ttest_1samp([HUGE[study] - X[0]] + [0] * (N - 1), 0)
    assert (delta, p) == pytest.approx(((HUGE[study] - X[0]) / N, lone.pvalue))
    # One difference in all shows little, so the interval is wider than the t-test's.
    assert low < lone.confidence_interval().low < lone.confidence_interval().high < high
    query = "select mean, rank from leaderboard where benchmark_id = ? order by arm"
    means = X.mean(), Y.mean(), (HUGE[study] + X[1:].sum()) / N
    assert built.rows(query, study) == [(pytest.approx(mean), n) for n, mean in enumerate(means, 1)]
    query = "select p_slices_differ from slice_summary where benchmark_id = ? and vs_arm = 'y'"
    expected = stats.f_oneway(*((Y - X)[topic == TOPICS] for topic in set(TOPICS))).pvalue
    assert built.one(query, study) == pytest.approx(expected)


def test_a_huge_score_on_both_sides_leaves_the_other_differences(built):
    assert pair(built, "both_failed") == t_test([0, *(Y - X)[1:]])


def test_a_stand_in_for_infinity_is_unscored_and_named(built):
    query = "select n_measured, mean from measure_summary where benchmark_id = ? and measure = ?"
    assert built.one(query, "endless", "loss") == (N - 2, pytest.approx(X[2:].mean()))
    assert "of a usable size: one has 1.79" in warnings(built, "score_out_of_range")["endless"]


def test_repeats_that_cancel_are_no_difference(built):
    assert pair(built, "cancelling") == (0, None, None, 1)


def test_a_level_has_one_spelling(built):
    query = "select level, vs_level, n, delta from factor_effects where factor = 'aid'"
    assert built.one(query + " and with_factor is null") == (
        *("0", "1", N),
        pytest.approx((Y - X).mean() / 2),
    )


def test_problems_that_fall_out_of_their_slice_are_counted(built):
    ((study, message),) = warnings(built, "slice_labels_disagree").items()
    assert study == "spelt"
    assert "topic of 10 of 30" in message and "both `Law` and `law`" in message


def test_a_score_that_is_declared_in_two_ways_is_named(built):
    ((study, message),) = warnings(built, "scores_declared_differently").items()
    assert study == "scales"
    assert "rating has several ranges (0 to 10, 0 to 100)" in message
    assert "loss is lower-is-better for only some runs" in message
