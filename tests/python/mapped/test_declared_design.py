"""Arms and plans that rolecall.yml declares, set against what was logged."""

import pytest

from mapped.folders import lines, write


def test_declared_arms_apply_to_other_formats(build, tmp_path):
    traces = lines(*({"problem_uid": 1, "arm": arm, "correct": 1} for arm in "AB"))
    config = "arms: [{name: B, baseline: true, budget: 2}]"
    folder = write(tmp_path, {"a.jsonl": traces, "rolecall.yml": config})
    built = build(folder, only=["int_compared_pairs", "int_runs"])
    assert built.one("select arm, vs_arm from intermediate.int_compared_pairs") == ("B", "A")
    budgets = built.rows("select verdict_budget from intermediate.int_runs order by arm")
    assert budgets == [(None,), (2,)]


@pytest.mark.parametrize("design", ["{problems: 2, repeats: 2}", "{file: plan.csv, repeats: 2}"])
def test_planned_runs_that_were_never_logged_are_missing(build, tmp_path, design):
    logged = [{"id": id, "n": n, "ok": 1} for id, n in (("007", 0), ("007", 1), ("stray", 0))]
    config = f"""
        logs: {{files: "{{arm}}.jsonl", problem: id, repeat: n, outcome: ok}}
        arms: [ran, never]
        plan: {design}"""
    table = "\ufeffThe plan;\n\nProblem;Note\n007;\n;\n8;hard\n"
    folder = write(
        tmp_path, {"ran.jsonl": lines(*logged), "plan.csv": table, "rolecall.yml": config}
    )
    built = build(folder, only=["attrition", "int_findings"])
    cells = built.rows("select arm, n_planned, n_logged, n_missing from attrition order by arm")
    assert cells == [("never", 4, 0, 4), ("ran", 4, 3, 1)]
    found = built.rows("""select message from intermediate.int_findings
        where check_name = 'departs_from_plan' and arm = 'ran' and status = 'warn'""")
    expected = "2 of 4 planned runs were never logged (first problem 8), and 1 logged"
    matches = [message.startswith(expected) for (message,) in found]
    assert matches == ([True] if "file" in design else [])


def test_repeats_do_not_stand_in_for_planned_problems(build, tmp_path):
    sizes = {"as_planned": 4, "narrow": 2}
    runs = [
        {"arm": arm, "id": k % n, "n": k // n, "ok": 1}
        for arm, n in sizes.items()
        for k in range(8)
    ]
    config = (
        "logs: {problem: id, arm: arm, repeat: n, outcome: ok}\nplan: {problems: 4, repeats: 2}"
    )
    built = build(write(tmp_path, {"runs.jsonl": lines(*runs), "rolecall.yml": config}))
    query = "select arm, message from findings where check_name = 'departs_from_plan'"
    ((arm, message),) = built.rows(query)
    assert arm == "narrow"
    assert "of 2 problems where 4 were planned" in message
