"""Each data test fails on the fault that it exists for."""

import re

import pytest

from support.places import SAMPLE
from support.roles_records import run, write_gold, write_lines, write_manifest

GOLD_SCORED_WRONG = run("p1", [0])


def test_the_sample_passes_every_data_test(sample):
    assert sample.failed_tests == sample.warned_tests == set()


@pytest.fixture(scope="module")
def faulty(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    rejected = {"role": "planner", "text": "no", "rejected": True}
    records = [
        GOLD_SCORED_WRONG,
        run("lost", [1], correct=0),
        run("no_event", messages=[rejected], regeneration_events=[]),
        run("no_verdict", [], correct=1),
    ]
    write_manifest(write_lines(folder / "raw/runs.jsonl", records), {"sim-wren|A": 5})
    write_gold(folder, [("p1", "answer0"), ("p2", "1"), ("p2", "2"), ("p3", "1"), ("p3", "$1$")])
    return build(folder)


def test_faults_in_the_data_fail_their_tests_and_no_others(faulty):
    assert faulty.failed_tests == {
        "f18_positive_control_holds",
        "right_first_pass_is_never_lost",
        "rejections_reconcile",
        "cell_counts_match_manifests",
        "gold_answers_agree",
    }
    assert faulty.warned_tests == {"grades_come_with_a_verdict"}


def test_a_run_that_the_manifest_plans_and_no_file_holds_is_missing(faulty):
    assert faulty.one("select n_planned, n_logged, n_missing from attrition") == (5, 4, 1)


def test_the_control_only_warns_outside_frozen_and_is_not_checkable_with_wrong_gold(
    build, tmp_path
):
    write_lines(tmp_path / "controls/run1/runs.jsonl", [GOLD_SCORED_WRONG])
    write_lines(tmp_path / "raw/runs.jsonl", [run("p2", [1])])
    write_gold(tmp_path, [("p1", "answer0"), ("p2", "something else")])
    warehouse = build(tmp_path)
    assert warehouse.failed_tests == set()
    assert warehouse.warned_tests == {
        "f18_positive_control_holds_elsewhere",
        "f18_positive_control_is_checkable",
    }
    assert warehouse.rows("select collection, status from f18_positive_control") == [
        ("frozen", "not_checkable"),
        ("run1", "violated"),
    ]


def replacing(**columns):
    changes = ", ".join(f"{value} as {name}" for name, value in columns.items())
    return lambda sql: f"select * replace ({changes}) from ({sql}\n)"


def test_the_old_graded_denominator_fails_the_identity(build):
    old_rule = replacing(first_pass_wrong="graded and first_pass_wrong")
    failed = build(SAMPLE, edits={"trajectories": old_rule}).failed_tests
    assert {"denominator_identity", "outcomes_partition_each_cell"} <= failed


def test_faults_in_the_models_fail_their_tests(build):
    edits = {
        "cell_summary": replacing(collection="'pooled'", final_accuracy="n_correct / n_graded"),
        "outcome_partition": replacing(n_unrecovered="n_unrecovered + 1"),
        "set_aside_records": replacing(source_file="'nowhere'"),
        "source_files": replacing(n_set_aside="0"),
        "messages": lambda sql: f"select m.* from ({sql}\n) as m cross join range(2)",
    }
    assert {
        "collections_are_not_pooled",
        "ratios_show_their_counts",
        "outcomes_partition_each_cell",
        "every_record_is_accounted_for",
        "messages_has_one_row_per_key",
        "relationships_set_aside_records_source_file__source_file__ref_source_files_",
    } <= build(SAMPLE, edits=edits).failed_tests


def test_dropping_runs_fails_the_accounting(build):
    edits = {
        "trajectories": lambda sql: f"select * from ({sql}\n) where outcome != 'held'",
        "attrition": lambda sql: re.sub("judged and not graded", "false", sql),
    }
    assert {
        "attrition_reconciles",
        "loaded_runs_reach_trajectories",
        "cell_counts_match_manifests",
        "relationships_messages_trajectory_id__trajectory_id__ref_trajectories_",
    } <= build(SAMPLE, edits=edits).failed_tests
