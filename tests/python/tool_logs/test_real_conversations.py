"""Real results of tau2-bench and real spans, against figures worked out from them independently."""

import json

import pytest

from support.places import shared

NEEDED = ["trajectories", "attrition", "comparisons", "source_files", "run_labels", "repeat_rates"]


def real(build, tool, name):
    expected = json.loads(shared("formats", tool, "expected.json").read_text())["sets"][name]
    return build(shared("formats", tool, name), only=NEEDED), expected


def counted(warehouse, column, file, condition="true"):
    query = f"""select {column}, count(*) from messages where {condition} and trajectory_id in
        (select trajectory_id from trajectories where source_file = ?) group by 1"""
    return {str(key): n for key, n in warehouse.rows(query, file)}


@pytest.mark.parametrize("name", ["paired", "repeats", "newer"])
def test_tau2(build, name):
    warehouse, expected = real(build, "tau2", name)
    # The figures add up the tool's own costs. It gives none where a task starts with a scripted
    # history, though every call has a price. Those runs have the cost of their calls here.
    is_stated = """filter (where trajectory_id in
        (select trajectory_id from intermediate.int_runs where cost_usd is not null))"""
    figures = {
        "runs": "count(*)",
        "problems": "count(distinct problem_uid)",
        "passes": "sum(final_correct_prereg)",
        "ungraded": "count_if(attrition)",
        "domain": "min(benchmark_id)",
        "agent_llm": "min(actor_model_full)",
        "planned": "min((select n_planned from attrition where cell_id = runs.cell_id))",
        "termination": "histogram(stopping_condition)",
        "agent_cost": f"round(coalesce(sum(cost_usd) {is_stated}, 0), 6)",
        "user_cost": f"round(coalesce(sum(other_cost_usd) {is_stated}, 0), 6)",
        "prompt_tokens": "{assistant: sum(input_tokens), user: sum(other_input_tokens)}",
    }
    query = f"select {', '.join(figures.values())} from trajectories as runs where source_file = ?"
    for file, arm in expected["arms"].items():
        assert warehouse.one(query, file) == tuple(arm[key] for key in figures)
        simulations = json.loads(shared("formats", "tau2", name, file).read_text())["simulations"]
        replies = [
            one for run in simulations for one in run["messages"] if one["role"] == "assistant"
        ]
        assert warehouse.one(
            "select coalesce(sum(cost_usd), 0) from trajectories where source_file = ?", file
        ) == pytest.approx(sum(reply["cost"] or 0 for reply in replies), abs=1e-6)
        assert counted(warehouse, "role", file) == arm["messages_by_role"]
        user = arm["user_llm"].rpartition("/")[2] if arm["user_cost"] else "none"
        labels = "select distinct value from run_labels where (kind, name) = ('condition', ?)"
        assert warehouse.one(labels, "simulated_user") == user
    for contrast in expected["contrasts"]:
        cell = "(select distinct cell_id from trajectories where source_file = ?)"
        assert warehouse.one(
            f"""select n, delta, x_only, y_only, p from both_ways('comparisons')
            where measure = 'pass' and x_cell_id = {cell} and y_cell_id = {cell}""",
            *(contrast["x"], contrast["y"]),
        ) == pytest.approx((20, contrast["delta_y_less_x"], 3, 6, contrast["mcnemar_exact_p"]))


@pytest.mark.parametrize("name", ["otlp-openinference", "span-lists"])
def test_spans(build, name):
    warehouse, expected = real(build, "otel", name)
    totals = "select count(*), count(final_correct_prereg), count_if(not graded) from trajectories"
    assert warehouse.one(totals) == (expected["runs"], 0, expected["ungraded"])
    query = """select n_loaded, actor_calls, input_tokens, output_tokens from trajectories
        join source_files using (source_file) where source_file = ?"""
    keys = ("spans", "model_calls", "input_tokens", "output_tokens")
    for file, counts in expected["files"].items():
        assert warehouse.one(query, file) == tuple(counts[key] for key in keys)
        replies = counted(warehouse, "agent", file, "role = 'assistant'")
        by_agent = counts["model_calls_by_nearest_agent"].items()
        # A reply outside any agent's span is the lone assistant's.
        assert replies == {"assistant" if name == "None" else name: n for name, n in by_agent}
