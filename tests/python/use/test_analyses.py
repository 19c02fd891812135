"""The queries in `analyses/`, on runs whose answers can be worked out by eye."""

import json
import re

import pytest

from rolecall.warehouse.user_sql import analyses, question
from support.commands import rolecall
from support.roles_records import run, write_gold, write_lines


def history(*calls):
    return [{"candidate": candidate, "correctness": verdict} for candidate, verdict in calls]


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("analyses")
    rejection = {"ok": False, "violated_constraint": "json_parse_error"}
    died = {
        "hard_failure": "regeneration_exhausted:planner:json_parse_error",
        "regeneration_events": [
            {"role": "planner", "validation_result": rejection, "regenerated": False}
        ],
    }
    runs = [
        # On ten problems A resubmits one wrong answer, and C mends it.
        *(run(f"p{i}", (0, 0), evaluator_history=history(("x", 0), (" x", 0))) for i in range(10)),
        *(run(f"p{i}", (0, 1), arm="C") for i in range(10)),
        run("hard", (0,), final_answer="42"),
        run("hard", (0,), arm="C"),
        run("noisy", (1,)),
        run("noisy", (0,), arm="C"),
        run("lost", (1,)),
        run("lost", (), arm="C", **died),
    ]
    write_lines(folder / "runs.jsonl", runs)
    write_gold(folder, [("hard", "42")])
    only = ["attrition", "cell_summary", "paired_contrasts", "evaluator_calls", "warehouse_info"]
    return build(folder, only=[*only, "recovery_by_verdict", "enforcement_costs"])


EXPECTED = {
    "where_runs_were_lost": ("arm n_logged n_graded", [("C", 13, 12)]),
    "first_pass_or_recovery": (
        "arm n_first_pass_right n_with_first_pass n_recovered n_first_pass_wrong",
        [("A", 2, 13, 0, 11), ("C", 0, 12, 10, 12)],
    ),
    "differences_that_hold": ("arm vs_arm net_gain n", [("A", "C", 8, 13)]),
    "scoring_sensitivity": ("n n_as_graded delta_as_graded", [(13, 12, 9 / 12)]),
    "problems_nobody_solved": ("problem_uid n_graded_runs", [("hard", 2)]),
    "grader_disagreements": ("problem_uid n_passed n_verdicts", [("noisy", 1, 2)]),
    "right_but_scored_wrong": ("final_answer_held source_line", [("42", 21)]),
    "resubmitted_unchanged": ("arm n_unchanged n_resubmissions", [("A", 10, 10), ("C", 0, 10)]),
    "are_more_tries_worth_it": ("arm n_passed n_reached", [("A", 0, 10), ("C", 10, 10)]),
    "costliest_constraints": ("role n_rejections n_not_regenerated", [("planner", 1, 1)]),
}


def answer(warehouse, name):
    return json.loads(rolecall(warehouse, "sql", name, "--format", "json").stdout)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_analysis_gives_the_right_rows(warehouse, name):
    columns, expected = EXPECTED[name]
    assert [tuple(row[c] for c in columns.split()) for row in answer(warehouse, name)] == expected


def test_the_dictionary_describes_every_column(sample):
    rows = answer(sample, "what_columns_mean")
    assert len(rows) > 300 and all(row["comment"] for row in rows)


def test_each_analysis_is_tested_listed_and_runs_from_its_file(sample):
    assert set(analyses()) == {*EXPECTED, "what_columns_mean"}
    listing = rolecall(sample, "sql", "--list").stdout
    for path in analyses().values():
        assert "?" in question(path) and question(path) in listing
        rolecall(sample, "sql", path, "--format", "csv")


def test_dbt_knows_what_each_analysis_reads(project, sample):
    nodes = project.of_type("analysis")
    marts = set(sample.marts)
    assert len(nodes) == len(analyses())
    for node in nodes:
        declared = {name.rpartition(".")[2] for name in node["depends_on"]["nodes"]}
        read = set(re.findall(r"^(?: *from|inner join) (\w+)", node["raw_code"], re.M))
        assert read & marts == declared, node["name"]
