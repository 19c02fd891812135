"""One folder of invented logs, a collection for each case, mapped and built once."""

import gzip
import json
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mapped.folders import lines, warnings, write

CONFIG = """
logs:
  - files: [tidy/*, sheet/*, parquet/*, gzip/*.jsonl, untidy/*.log, untidy/*.csv]
    problem: Task ID
    outcome: ok
  - files: letters/*
    problem: id
    outcome: {field: score.value, pass: C}
    ungraded: [{field: status, is: [timeout, oom]}, {field: crash, cause: crashed}]
    cost_usd: price
    wall_time_s: status
  - files: wrapped/*
    records: results
    problem: _key
    actor: _parent.model
    outcome: {field: f1, at_least: 0.7}
  - files: attempts/{arm}/*.jsonl
    problem: id
    outcome: ok
    attempt: turn
    repeat: seed
    retry: try
    input_tokens: tokens
    messages: chat
  - files: carried/trial_{attempt}.jsonl
    problem: id
    outcome: ok
    pass_ends_run: true
    budget: trial_files
  - files: team/*
    problem: id
    outcome: checks[-1].result
    arm: {value: "o'clock; drop table x --"}
    started_at: at
    roles: {critic: reviewing}
    messages:
      list: chat
      role: who
      approved: {field: vote, pass: lgtm, fail: redo}
    verdicts: {list: checks, outcome: result, answer: guess}
    events: {list: gates, ok: valid, violated_constraint: rule}
  - files: resampled/*
    problem: id
    outcome: ok
    duplicates: repeats
  - files: arms/*
    problem: id
    outcome: ok
    arm: arm
arms:
  007: {label: Bond, budget: 3, feedback_delivered: no}
  no: {baseline: true}
  ghost:
"""
TIDY = [{"Task ID": 1, "ok": True}, {"Task ID": "007", "ok": 0}, {"Task ID": 3.0, "ok": "1"}]
CALL = {"function": {"name": "add", "arguments": '{"a": 1}'}}


def attempt(id, turn, ok, seed="a", **more):
    chat = [{"role": "solver", "content": f"{id} {turn}"}]
    return {"id": id, "turn": turn, "ok": ok, "seed": seed, "try": 0, "chat": chat} | more


FILES = {
    "tidy/a.json": json.dumps(TIDY, indent=1),
    "gzip/a.jsonl.gz": gzip.compress(lines(*TIDY).encode("utf-16")),
    "sheet/a.csv": "\ufeffResults;\r\n\r\nTASK ID;OK\r\n1;TRUE\r\n;\r\n007;FALSE\r\n3;1,0\r\n",
    "untidy/a.log": (
        '{"Task ID": "nan", "ok": NaN}\n{"Task ID": "half", "ok": 0.5}\n{"ok": 1}\nnoise\n'
        '{"Task ID": 5, "ok": 0}\n{"Task ID": 5, "ok": 1, "x": NaN}\n{"Task ID": 5}\n{"Task'
    ),
    "letters/a.jsonl": lines(
        {"id": "right", "score": {"value": "c"}, "crash": False},
        {"id": "wrong", "score": {"value": "I"}, "status": "done"},
        {"id": "partial", "score": {"value": "P"}},
        {"id": "late", "score": {"value": "C"}, "status": "timeout"},
        {"id": "dead", "score": {"value": "I"}, "crash": "boom"},
    ),
    "wrapped/a.json": json.dumps(
        {"model": "lab/sim-a", "results": {"edge": {"f1": 0.7}, "low": {"f1": "0.69"}}}
    ),
    "attempts/x/a.jsonl": lines(
        attempt("recovers", 10, 1, tokens=5),
        attempt("recovers", 1, 0, tokens=7),
        attempt("recovers", 2, None, tokens=100),
        attempt("recovers", 2, 0, tokens=1, **{"try": 1}),
        attempt("recovers", 1, 1, seed="b"),
        attempt("loses", 1, 1, tokens=1),
        attempt("loses", 2, 0, tokens=-1),
        attempt("late start", 2, 1),
        attempt("unnumbered", None, 1),
    ),
    "carried/trial_0.jsonl": lines({"id": 1, "ok": 1}, {"id": 2, "ok": 0}),
    "carried/trial_01.jsonl": lines({"id": 1, "ok": 1}, {"id": 2, "ok": 1}),
    "carried/trial_2.jsonl": lines({"id": 1, "ok": 0}, {"id": 2, "ok": 1}),
    "team/a.jsonl": lines(
        {
            "id": 1,
            "at": 1700000000,
            "chat": [
                {"who": "coder", "content": None, "tool_calls": [CALL]},
                {"who": "critic", "content": [{"type": "text", "text": "No."}], "vote": "redo"},
            ],
            "checks": [{"result": False, "guess": 3}, {"result": True, "guess": 4}],
            "gates": [{"valid": False, "rule": "too long"}, {"valid": True}],
        },
        {"id": 2, "chat": [], "checks": [{"result": "?"}, {"result": 1}], "gates": [{"valid": 0}]},
        {"id": 3, "chat": [], "checks": []},
    ),
    "untidy/totals.csv": "Task ID,ok,note\nTotal,1,\ncut,0",
    "resampled/a.jsonl": lines(*({"id": 1, "ok": ok} for ok in (1, 0, 1))),
    **{f"resampled/{copy}.jsonl": lines({"id": 2, "ok": 1}, {"id": 3, "ok": 0}) for copy in "bc"},
    "arms/a.jsonl": lines(*({"id": 1, "arm": arm, "ok": 1} for arm in ("a", "no", "007"))),
}


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("logs"), FILES | {"rolecall.yml": CONFIG})
    (folder / "parquet").mkdir()
    table = pa.table({"Task ID": ["1", "007", "3"], "ok": [1.0, 0.0, 1.0]})
    pq.write_table(table, folder / "parquet/a.parquet")
    return build(folder)


def runs(warehouse, collection, columns):
    query = f"select problem_uid, {columns} from trajectories where collection = ? order by all"
    return warehouse.rows(query, collection)


def set_aside(warehouse, collection):
    query = """select source_line, reason from set_aside_records
        where starts_with(source_file, ?) order by source_file, source_line"""
    return warehouse.rows(query, f"{collection}/")


def test_the_data_tests_pass(warehouse):
    assert warehouse.failed_tests == warehouse.warned_tests == set()


@pytest.mark.parametrize("kind", ["tidy", "gzip", "sheet", "parquet"])
def test_every_container_gives_the_same_runs(warehouse, kind):
    assert runs(warehouse, kind, "outcome") == [("007", "failed"), ("1", "passed"), ("3", "passed")]
    assert set_aside(warehouse, kind) == []


def test_a_bad_line_costs_only_itself_and_a_crash_replaces_no_grade(warehouse):
    assert runs(warehouse, "untidy", "outcome, attrition_cause") == [
        ("5", "passed", None),
        ("half", "unjudged", "unreadable_grade"),
        ("nan", "unjudged", "no_score"),
    ]
    assert set_aside(warehouse, "untidy") == [
        (3, "no_problem_id"),
        (4, "invalid_json"),
        (5, "duplicate"),
        (7, "duplicate"),
        (8, "torn_line"),
        (2, "no_problem_id"),
        (3, "torn_line"),
    ]
    assert list(warnings(warehouse, "conflicting_duplicates")) == ["untidy"]


def test_a_score_that_is_neither_pass_nor_fail_is_ungraded_and_named(warehouse):
    assert runs(warehouse, "letters", "final_correct_asgraded, attrition_cause") == [
        ("dead", None, "crashed"),
        ("late", None, "status = timeout"),
        ("partial", None, "unreadable_grade"),
        ("right", 1, None),
        ("wrong", 0, None),
    ]
    assert "score.value = P" in warnings(warehouse, "unreadable_grade")["letters"]


def test_records_inside_a_document_and_a_threshold(warehouse):
    assert runs(warehouse, "wrapped", "actor_model, outcome") == [
        ("edge", "sim-a", "passed"),
        ("low", "sim-a", "failed"),
    ]


def test_repeats_attempts_and_retries_stay_apart(warehouse):
    assert runs(
        warehouse, "attempts", "replicate, outcome, submissions, retries, input_tokens"
    ) == [
        ("late start", 0, "passed", 1, 0, None),
        ("loses", 0, "lost", 2, 0, None),
        ("recovers", 0, "recovered", 3, 1, 13),
        ("recovers", 1, "held", 1, 0, None),
    ]
    assert set_aside(warehouse, "attempts") == [(3, "retried"), (9, "no_attempt_number")]
    assert warnings(warehouse, "missing_attempts")["attempts"].startswith("1 of 4 runs skip")
    texts = """select list(text order by message_index) from messages
        join trajectories using (trajectory_id) where outcome = 'recovered' and role = 'solver'"""
    assert warehouse.one(texts) == ["recovers 1", "recovers 2", "recovers 10"]


def test_a_pass_ends_the_run_only_where_that_is_declared(warehouse):
    assert runs(warehouse, "carried", "outcome, submissions, verdict_budget") == [
        ("1", "held", 1, 3),
        ("2", "recovered", 2, 3),
    ]
    assert [reason for _, reason in set_aside(warehouse, "carried")] == ["after_pass"] * 3
    assert warnings(warehouse, "fail_after_pass")["carried"].startswith("1 of 2 runs")


def test_lists_of_messages_verdicts_and_events(warehouse):
    columns = "outcome, submissions, n_regeneration_rejects, n_declines, started_at"
    assert runs(warehouse, "team", columns) == [
        ("1", "recovered", 2, 1, 1, datetime(2023, 11, 14, 22, 13, 20)),
        ("2", "passed", 2, 1, None, None),
        ("3", "unjudged", 0, None, None, None),
    ]
    messages = "select role, role_kind, text from messages where collection = 'team' order by 1"
    assert warehouse.rows(messages) == [
        ("coder", None, 'add({"a": 1})'),
        ("critic", "reviewing", "No."),
    ]
    assert runs(warehouse, "team", "arm")[0][1] == "o'clock; drop table x --"


def test_records_of_one_problem_can_be_repeats(warehouse):
    scores = runs(warehouse, "resampled", "replicate, final_correct_prereg")
    assert scores[:3] == [("1", 0, 1), ("1", 1, 0), ("1", 2, 1)]


def test_a_copied_file_that_passes_for_a_repeat_is_reported(warehouse):
    query = "select message from findings where check_name = 'copied_repeats'"
    message = warehouse.one(query)
    assert message.startswith("2 runs") and "resampled/b.jsonl and resampled/c.jsonl" in message


def test_collections_that_share_ids_but_name_no_benchmark_are_reported(warehouse):
    query = "select message from findings where check_name = 'assumed_pairing'"
    assert "arms with gzip" in warehouse.one(query)


def test_arms_keep_their_spelling_order_and_baseline(warehouse):
    cells = "select arm, arm_label from cell_summary where collection = 'arms' order by cell_order"
    assert warehouse.rows(cells) == [("007", "Bond"), ("no", None), ("a", None)]
    pairs = """select distinct arm, vs_arm from paired_contrasts
        where collection = 'arms' and vs_collection = 'arms' order by all"""
    assert warehouse.rows(pairs) == [("007", "a"), ("no", "007"), ("no", "a")]
    assert warehouse.one("select verdict_budget from trajectories where arm = '007'") == 3
    declared = "select feedback_declared from feedback_delivery where arm = '007'"
    assert warehouse.one(declared) is False
    assert "ghost applies to nothing" in warnings(warehouse, "declared_arm_without_runs")[None]


def test_an_optional_key_that_finds_nothing_is_a_finding(warehouse):
    message = warnings(warehouse, "mapping_misfit")[None]
    assert "`logs[1].cost_usd` reads `price`" in message
    assert "`logs[1].wall_time_s` cannot read some values, such as done" in message
