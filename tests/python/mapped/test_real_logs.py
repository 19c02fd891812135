"""The example mappings, on the published logs of Reflexion and tau-bench."""

import json

import pytest

from support.places import REPO, shared


def built(build, name):
    warehouse = build(shared("own-logs", name), config=REPO / "examples" / f"{name}.yml")
    assert warehouse.failed_tests == warehouse.warned_tests == set()
    return warehouse, json.loads(shared("own-logs", "expected", f"{name}.json").read_text())


def test_reflexion(build):
    warehouse, expected = built(build, "reflexion")
    cells = """select arm, count(*), sum(first_pass_correct), count_if(outcome = 'recovered'),
        sum(submissions), min(verdict_budget) from trajectories group by arm order by arm"""
    assert warehouse.rows(cells) == [
        (
            arm,
            runs["n"],
            runs["solved_by_trial"][0],
            runs["recovered_by_last_trial"],
            runs["attempts"],
            runs["trials"],
        )
        for arm, runs in expected["runs"].items()
    ]
    contrast = """select n, x_only, y_only, p from paired_contrasts
        where outcome = 'equal_budget_recovery'"""
    assert warehouse.one(contrast) == (50, 1, 23, pytest.approx(2.98e-06, rel=1e-3))
    assert warehouse.rows("select distinct reason from set_aside_records") == [("after_pass",)]
    status = "select distinct status from findings where check_name = ?"
    assert warehouse.one(status, "unequal_budget") == "warn"
    assert warehouse.one(status, "feedback_not_delivered") == "not_checkable"
    assert warehouse.one(status, "set_aside_records") == "ok"


def test_tau_bench(build):
    warehouse, expected = built(build, "tau-bench")
    cell = "select actor_model, benchmark_id, n, n_correct from cell_summary"
    assert warehouse.one(cell) == ("gpt-4o", "airline", expected["runs"], expected["passed"])
    lost = """select [problem_uid::int, replicate] from trajectories
        where attrition_cause = 'never_graded' order by all"""
    assert [run for (run,) in warehouse.rows(lost)] == expected["never_graded"]
    roles = dict(warehouse.rows("select role, count(text) from messages group by role"))
    assert roles == expected["messages"]
    for k, value in expected["pass_hat_k"].items():
        figure = warehouse.one("select value from figures where metric = ?", f"pass_hat_{k}")
        assert figure == pytest.approx(value)


def test_team_scores(build):
    warehouse, expected = built(build, "team-scores")
    means = "select arm, measure, n_measured, mean from measure_summary"
    found = {(arm, measure): rest for arm, measure, *rest in warehouse.rows(means)}
    for arm, measures in expected["means"].items():
        for measure, figures in measures.items():
            assert found[arm, measure] == [figures["n"], pytest.approx(figures["mean"], rel=1e-9)]
    assert warehouse.one("select count(distinct agent) from messages") == 3
