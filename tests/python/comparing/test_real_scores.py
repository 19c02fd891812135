"""Real runs with judges' scores and no pass or fail, against figures that SciPy gave."""

import json
import shutil

import pytest

from support.places import REPO, shared


@pytest.fixture(scope="module")
def teams(build):
    return build(shared("own-logs", "team-scores"), config=REPO / "examples/team-scores.yml")


@pytest.fixture(scope="module")
def expected():
    return json.loads(shared("own-logs", "expected", "team-scores.json").read_text())


def near(row, *names):
    return pytest.approx(tuple(row[name] for name in names), rel=1e-9, abs=0)


def test_every_mean(teams, expected):
    query = """select n_measured, mean, interval_low, interval_high from measure_summary
        where arm = ? and measure = ?"""
    means = [(arm, *mean) for arm, rows in expected["means"].items() for mean in rows.items()]
    assert len(means) == 15
    for arm, measure, row in means:
        assert teams.one(query, arm, measure) == near(row, "n", "mean", "low", "high")


def test_every_comparison_and_slice(teams, expected):
    query = """select n, delta, interval_low, interval_high, p from {}
        where arm = ? and vs_arm = ? and {} = ?"""
    whole = query.format("comparisons", "measure"), "measure"
    sliced = query.format("slice_comparisons", "measure = 'win_rate' and slice_value"), "task_type"
    for (sql, key), name in ((whole, "comparisons"), (sliced, "win_rate_by_task_type")):
        assert expected[name]
        for row in expected[name]:
            found = teams.one(sql, row["x"], row["y"], row[key])
            assert found == near(row, "n", "delta", "low", "high", "p")


def test_the_vote_is_neither_better_nor_worse_than_the_baseline(teams):
    query = """select verdict from comparisons
        where is_with_baseline and vs_arm like '%vote' and measure = 'win_rate'"""
    assert teams.one(query) == "inconclusive"


def test_the_arms_that_share_outputs_are_named(teams):
    query = """select distinct unnest([arm, vs_arm]) as name from findings
        where check_name = 'shared_run' and status = 'warn' order by name"""
    arms = [f"diverse_strong_{name}" for name in ("judge_based", "simple_vote", "synthesis")]
    assert [name for (name,) in teams.rows(query)] == arms


def test_a_continuous_scorer_needs_no_mapping(build):
    built = build(shared("cases", "inspect", "continuous"), only=["measure_summary"])
    query = "select round(mean, 3), interval_low < mean from measure_summary where is_primary"
    assert built.one(query) == (0.542, True)


def test_sample_sizes_for_real_repeats_are_those_of_the_noncentral_t(build, tmp_path):
    source = shared("teams", "tmax-repeats")
    expected = json.loads((source / "expected.json").read_text())
    shutil.copy(source / "trials.csv", tmp_path)
    logs = {"files": "trials.csv", "arm": "model", "problem": "task", "repeat": "trial"}
    logs["outcome"] = {"field": "reward", "at_least": 1}
    (tmp_path / "rolecall.yml").write_text(json.dumps({"logs": [logs]}))
    built = build(tmp_path, only=["comparisons", "sample_sizes", "detectable_effects"])

    found = built.one(
        "select delta, interval_low, interval_high, p from comparisons where is_primary"
    )
    assert found == near(expected, "delta", "low", "high", "p")
    needed = expected["problems_for_5_points"]
    sizes = built.rows("select repeats, n_needed from sample_sizes where measure = 'pass'")
    assert sizes == [(k, pytest.approx(needed[str(k)], abs=1)) for k in (1, 2, 3, 5, 10)]
    found = built.one("select detectable_effect, n_needed from detectable_effects")
    assert found == (expected["detectable_with_89"]["5"], needed["5"])
