"""What staging makes of sparse, repeated and oddly typed records."""

from datetime import datetime

import pytest

from support.roles_records import run, write_lines

SAME_INSTANT = ["2026-03-01T12:00:00Z", "2026-03-01T14:00:00+02:00", "2026-03-01 12:00:00"]
GRADES = [(True, 1), (1.0, 1), ("1", 1), (False, 0), (0.0, 0), ("0", 0)]
NOT_GRADES = [0.5, 2, "maybe", float("nan")]


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    crash, outage = (
        {"stopping_condition": "runtime_error"},
        {"stopping_condition": "model_unavailable"},
    )
    resumed = [
        run("last_wins", [0]),
        run("last_wins", [0, 1]),
        run("crash_loses", [0]),
        run("crash_loses", [], **crash),
        run("first_crash_stays", [0], correct=None, **crash),
        run("first_crash_stays", [], **crash),
        run("outage_only", [], **outage),
        "",
        '{"problem_uid": "torn", "corr',
        {"arm": "A", "correct": 1},
    ]
    write_lines(folder / "resumed/runs.jsonl", resumed)
    write_lines(folder / "elsewhere/runs.jsonl", [run("last_wins", [1], arm="anything")])
    sparse = [
        {"problem_uid": 7, "correct": 1},
        {"problem_uid": "bare", "arm": "A"},
        run("empty", [], messages=[], regeneration_events=[]),
    ]
    write_lines(folder / "sparse/runs.jsonl", sparse)
    typed = [
        *(run(f"grade{i}", [0, value]) for i, (value, _) in enumerate(GRADES)),
        *(run(f"odd{i}", [0], correct=value) for i, value in enumerate(NOT_GRADES)),
        *(run(f"time{i}", started_at=time, retries=2.6) for i, time in enumerate(SAME_INSTANT)),
    ]
    typed += [run(f"huge{i}", wall_time_s=1e300, actor_calls=9e18) for i in range(2)]
    write_lines(folder / "typed/runs.jsonl", typed)
    namesakes = [run("p", actor_model=f"{vendor}/sim-wren") for vendor in ("one", "two")]
    write_lines(folder / "namesakes/runs.jsonl", namesakes)
    for size in (10, 1000):
        plan, solution = (" ".join(map(str, range(at, at + size))) for at in (0, size // 2))
        said = [
            {"role": "planner", "text": f"{plan} {plan}"},
            {"role": "executor", "text": solution},
        ]
        write_lines(folder / f"numbers{size}/runs.jsonl", [run("p", messages=said)])
    return build(folder)


def test_none_of_it_fails_a_data_test(warehouse):
    assert warehouse.failed_tests == set()


def test_the_last_record_wins_but_a_crash_replaces_nothing(warehouse):
    query = "select problem_uid, source_line from trajectories where collection = 'resumed'"
    assert warehouse.rows(query) == [("last_wins", 2), ("crash_loses", 3), ("first_crash_stays", 5)]


def test_every_other_line_is_set_aside_with_its_reason(warehouse):
    assert warehouse.rows("select source_line, reason from set_aside_records") == [
        (1, "duplicate"),
        (4, "duplicate"),
        (6, "duplicate"),
        (7, "outage"),
        (9, "invalid_json"),
        (10, "no_problem_id"),
    ]
    query = "select n_records, n_loaded, n_set_aside from source_files where collection = 'resumed'"
    assert warehouse.one(query) == (9, 3, 6)


def test_attrition_names_its_causes(warehouse):
    query = "select stage, cause, n_runs from attrition_causes where collection = 'resumed'"
    assert warehouse.rows(query) == [
        ("judged_ungraded", "runtime_error", 1),
        ("never_completed", "outage", 1),
    ]


def test_an_absent_list_is_null_and_an_empty_one_is_zero(warehouse):
    query = """select problem_uid, judged, outcome, submissions, n_role_messages, frozen_answer,
        n_regeneration_rejects, first_pass_wrong from trajectories where collection = 'sparse'"""
    assert warehouse.rows(query) == [
        ("7", True, "passed", None, None, None, None, None),
        ("bare", None, "unjudged", None, None, None, None, None),
        ("empty", False, "unjudged", 0, 0, True, 0, False),
    ]


def test_every_spelling_of_a_grade_reads_the_same(warehouse):
    query = "select final_correct_asgraded from trajectories where problem_uid like 'grade%'"
    assert warehouse.rows(query) == [(grade,) for _, grade in GRADES]


def test_a_grade_that_is_neither_pass_nor_fail_is_ungraded_and_stays_counted(warehouse):
    query = (
        "select graded, outcome, attrition_cause from trajectories where problem_uid like 'odd%'"
    )
    assert warehouse.rows(query) == [
        *[(False, "unrecovered", "unreadable_grade")] * 3,
        (False, "unrecovered", "not_logged"),
    ]


def test_times_become_utc_and_counts_are_never_rounded(warehouse):
    query = "select distinct started_at, retries from trajectories where problem_uid like 'time%'"
    assert warehouse.rows(query) == [(datetime(2026, 3, 1, 12), None)]


def test_absurd_numbers_are_null(warehouse):
    query = "select wall_time_s, actor_calls from trajectories where problem_uid like 'huge%'"
    assert warehouse.rows(query) == [(None, None)] * 2


def test_overlap_counts_each_number_once_however_many_there_are(warehouse):
    query = "select token_overlap from role_fidelity where collection like 'numbers%'"
    assert warehouse.rows(query) == [(pytest.approx(1 / 3),)] * 2


def test_two_vendors_models_of_one_name_are_two_cells(warehouse):
    query = "select actor_model, n from cell_summary where collection = 'namesakes'"
    assert warehouse.rows(query) == [("one/sim-wren", 1), ("two/sim-wren", 1)]


def test_an_arm_outside_the_release_is_not_described_as_the_studys(warehouse, sample):
    query = "select distinct arm_label from cell_summary where arm = 'A'"
    assert warehouse.rows(query) == [(None,)]
    assert sample.rows(query) == [("role-structured",)]


def test_collections_are_compared_whatever_their_arms_are_called(warehouse):
    query = """select arm, vs_arm, n, both_right from paired_contrasts
        where collection = 'elsewhere' and vs_collection = 'resumed' and outcome = 'final'"""
    assert warehouse.rows(query) == [("anything", "A", 1, 1)]


def test_false_in_place_of_null_is_no_failure(build, tmp_path):
    values = [False, 0, None, "", "regeneration_exhausted:solver:json"]
    runs = [run(f"p{n}", hard_failure=value, error=False) for n, value in enumerate(values)]
    write_lines(tmp_path / "runs.jsonl", runs)
    query = (
        "select count(*) filter (failed_hard), count(failed_hard), count(error) from trajectories"
    )
    assert build(tmp_path, only=["trajectories"]).one(query) == (1, 5, 0)
