"""Other people's logs, against figures that were computed apart from this project."""

import json

import pytest

from support.places import shared

FINDINGS = "select message from intermediate.int_findings where check_name = ?"


@pytest.fixture(scope="module")
def older(build):
    return build(shared("own-logs", "inspect"))


def test_each_scored_log_has_its_expected_counts(older):
    expected = json.loads(shared("own-logs", "expected", "inspect.json").read_text())
    del expected["log_formats.json"]
    query = """select source_file, count(*), sum(final_correct_prereg), sum(n_role_messages)
        from trajectories group by all"""
    assert {name: counts for name, *counts in older.rows(query)} == {
        name: [
            log["samples"],
            sum(n for score, n in log["scores"].items() if score.endswith("=C")),
            sum(log["messages"].values()),
        ]
        for name, log in expected.items()
        if log["scores"]
    }
    assert older.failed_tests == set()


def test_half_of_the_calls_in_theory_of_mind_are_the_graders(older):
    query = "select sum(actor_calls) from trajectories where benchmark_id = 'theory_of_mind'"
    assert older.one(query) == 100


def test_the_logs_that_give_no_run_are_reported(older):
    assert "no-samples.json holds no samples" in older.one(FINDINGS, "inspect_no_samples")
    assert "log_formats.json" in older.one(FINDINGS, "duplicate_records")
    assert "2025-02-11T15-17" in older.one(FINDINGS, "inspect_never_scored")
    statuses = "select distinct status from findings where check_name = 'set_aside_records'"
    assert older.rows(statuses) == [("ok",)]


def test_attrition_and_the_replay_of_reflexion(build, tmp_path):
    config = tmp_path / "rolecall.yml"
    config.write_text(
        'inspect: {benchmark: {task: "{name}_*"}, arm: {task: "*_{arm}"}}\n'
        "arms: {reflexion: {budget: 7}, base: {budget: 7, baseline: true}}"
    )
    current = build(shared("own-logs", "inspect-current"), config=config)
    query = "select arm, n_correct, n, n_first_pass_right, n_recovered from cell_summary order by 1"
    assert current.rows(query) == [
        ("base", 101, 134, 84, 17),
        ("default", 5, 10, 0, 0),
        ("reflexion", 123, 134, 84, 39),
    ]
    query = "select x_only, y_only from paired_contrasts where outcome = 'recovery'"
    assert current.one(query) == (1, 23)
    claim = current.one(f"{FINDINGS} and status = 'warn'", "inspect_header_accuracy")
    assert "claims 0.833, but 5 of all 10" in claim
    assert current.failed_tests == set()
