"""Other people's real logs, against figures that were worked out from them independently."""

import json
from functools import cache

import pytest

from support.places import shared

NEEDED = ["trajectories", "attrition", "scores", "comparisons"]


@pytest.fixture(scope="module")
def real(build):
    @cache
    def built(tool, name):
        expected = json.loads(shared("formats", tool, "expected.json").read_text())["sets"][name]
        return build(shared("formats", tool, name), only=NEEDED), expected

    return built


def roles(warehouse, condition, *parameters):
    query = f"""select role, count(*) from messages where trajectory_id in
        (select trajectory_id from trajectories where {condition}) group by 1"""
    return dict(warehouse.rows(query, *parameters))


def assert_contrast(warehouse, contrast, column, measure="pass"):
    """`column` of a run is what the expected figures call its arm."""
    query = f"select distinct cell_id from trajectories where ends_with(?, {column})"
    x, y = (warehouse.one(query, contrast[side]) for side in "xy")
    n, delta, x_only, y_only, p = warehouse.one(
        """select n, delta, x_only, y_only, p from both_ways('comparisons')
        where (x_cell_id, y_cell_id, measure) = (?, ?, ?)""",
        *(x, y, measure),
    )
    assert n == contrast["shared_problems"]
    assert delta == pytest.approx(contrast["delta_y_less_x"], abs=1e-6)
    assert x_only == contrast.get("x_only", contrast.get("problems_x_higher"))
    assert y_only == contrast.get("y_only", contrast.get("problems_y_higher"))
    if measure == "pass" and "mcnemar_exact_p" in contrast:
        assert p == pytest.approx(contrast["mcnemar_exact_p"])


@pytest.mark.parametrize("name", ["tmax", "whole-job"])
def test_harbor_jobs(real, name):
    warehouse, expected = real("harbor", name)
    for job, arm in expected["arms"].items():
        counts = {
            "runs": "count(*)",
            "problems": "count(distinct problem_uid)",
            "passes": "sum(final_correct_prereg)",
            "ungraded": "count_if(attrition)",
            "graded_despite_exception": "count_if(graded and error is not null)",
            "passed_despite_exception": "count_if(outcome = 'passed' and error is not null)",
            "input_tokens": "sum(input_tokens)",
            "output_tokens": "sum(output_tokens)",
            "runs_with_messages": "count(nullif(n_role_messages, 0))",
            "planned": "(select n_planned from attrition where collection = $1)",
        }
        query = f"select {', '.join(counts.values())} from trajectories where collection = $1"
        assert warehouse.one(query, job) == tuple(arm[key] for key in counts)
        assert roles(warehouse, "collection = ?", job) == arm["messages_by_role"]
    for contrast in expected["contrasts"]:
        assert_contrast(warehouse, contrast, "collection")


def test_atif_without_a_trial_has_messages_and_no_verdict(real):
    warehouse, expected = real("harbor", "atif-real")
    assert warehouse.one("select count(distinct problem_uid) from trajectories") == 1
    for name, file in expected["files"].items():
        steps = file["steps_by_source"] | {"tool": file["observation_results"]}
        steps["assistant"] = steps.pop("agent")
        assert roles(warehouse, "source_file = ?", name) == steps
        assert warehouse.one(
            "select final_correct_prereg, input_tokens from trajectories where source_file = ?",
            name,
        ) == (None, file["step_prompt_tokens"])


def test_a_continuation_is_no_run_of_its_own(real):
    warehouse, expected = real("harbor", "atif-golden")
    files = expected["files"]
    n_steps = sum(
        sum(file["steps_by_source"].values()) - file["copied_steps"] for file in files.values()
    )
    totals = files["trajectory.cont-1.json"]["final_metrics"]
    assert warehouse.one("select input_tokens from trajectories") == totals["total_prompt_tokens"]
    assert warehouse.one("select count(*) from messages where role != 'tool'") == n_steps


@pytest.mark.parametrize("name", ["whole-runs", "paired", "eee"])
def test_lm_eval(real, name):
    warehouse, expected = real("lm-eval", name)
    query = """select count(*), sum(value), min(actor_model_full) from trajectories
        join scores using (trajectory_id)
        where (run_id, coalesce(domain, benchmark_id), score_name) = (?, ?, ?)"""
    for stamp, arm in expected["arms"].items():
        for task, logged in arm["tasks"].items():
            for score, figures in logged["scores"].items():
                assert warehouse.one(query, stamp, task, score) == (
                    figures["runs"],
                    figures["passes"],
                    arm["model"],
                )
    for contrast in expected["contrasts"]:
        assert_contrast(warehouse, contrast, "run_id", contrast["metric"])
    for contrast in expected["contrasts"][:1]:
        assert_contrast(warehouse, contrast, "run_id")


@pytest.mark.parametrize("name", ["paired", "never-graded", "per-instance", "swe-agent"])
def test_swe_bench(real, name):
    warehouse, expected = real("swe-bench", name)
    assert warehouse.rows("""select count(*), count_if(outcome = 'passed'), count_if(not graded)
        from trajectories group by cell_id order by min(arm)""") == [
        (arm["runs"], arm["passes"], arm["ungraded"]) for arm in expected["arms"].values()
    ]
    for path, counts in expected["trajectories"].items():
        run = "contains($1, problem_uid || '.traj') and (contains($1, arm) or arm = 'default')"
        assert roles(warehouse, run, path) == counts["messages_by_role"]
        query = f"""select stopping_condition, actor_calls, cost_usd, input_tokens, output_tokens
            from trajectories where {run}"""
        assert warehouse.one(query, path) == (
            counts["exit_status"],
            counts["api_calls"],
            pytest.approx(counts["instance_cost"] or None),
            counts.get("prompt_tokens", counts.get("tokens_sent")),
            counts.get("completion_tokens", counts.get("tokens_received")),
        )
    for contrast in expected["contrasts"]:
        assert_contrast(warehouse, contrast, "arm")
