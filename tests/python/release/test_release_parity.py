"""Our core marts against the authors' Parquet tables."""

import shutil

import duckdb
import pytest

from rolecall.formats.roles.release_columns import TABLES
from support.roles_records import run, write_lines

MARTS = {name: name.removeprefix("role_") for name in TABLES}
FIRST = "problem_uid = 'p0'"
TIME = "2026-01-01T12:00:00+02:00"
CALL = {"timestamp": TIME, "latency_s": 2.0}
VALID = {"ok": False, "all_violations": ["é"], "soft_signals": []}


def findings(warehouse):
    rows = warehouse.rows(
        "select collection, benchmark_id, status, concat_ws(' ', summary, detail, advice) "
        "from intermediate.int_roles_findings"
    )
    assert len({row[:2] for row in rows}) == len(rows)
    return {row[:2]: row[2:] for row in rows}


def write_traces(folder):
    logged = {
        "benchmark_id": "omnimath2",
        "messages": [{"role": "planner", "text": "A plan.", **CALL}] * 2,
        "regeneration_events": [{"role": "planner", "validation_result": VALID, **CALL}],
        "started_at": TIME,
    }
    died = run("p1", (0,), correct=None, error="HTTP 502: <html>", **logged)
    write_lines(folder / "raw/campaign_v2.jsonl", [run("p0", **logged), died])
    write_lines(folder / "raw/MANIFEST.json", ["{}"])


def change(table, replacements):
    return {table: f"select * replace ({replacements}) from t"}


# A release for each case, all in one folder: the change, the status, and words of the message.
CASES = {
    "equal": ({}, "ok", "All 10 rows of 4"),
    "retyped": (
        change("trajectories", "cycles::json as cycles, submissions::float as submissions")
        | change("role_messages", f"'{TIME}' as timestamp")
        | change("enforcement_events", """'["\\u00e9"]' as all_violations, null as soft_signals"""),
        "ok",
        "every column.",
    ),
    "superseded": (
        change("trajectories", "first_pass_wrong and graded as first_pass_wrong"),
        "ok",
        "first_pass_wrong in 1 (their superseded",
    ),
    "redacted": (
        change("trajectories", "replace(error, '<html>', '[body redacted]') as error"),
        "ok",
        "error in 1 (the authors redacted",
    ),
    "no gold": (
        change("trajectories", "false as f18_under_credited"),
        "ok",
        "f18_under_credited in 2 (it needs gold",
    ),
    "not superseded": (
        change("trajectories", "true as first_pass_wrong"),
        "warn",
        "first_pass_wrong differs in 1 of 2 rows (first p0|A|sim-wren)",
    ),
    "not redacted": (change("trajectories", "'other' as error"), "warn", "error differs in 2"),
    "not for gold": (
        change("trajectories", "true as f18_under_credited"),
        "warn",
        "f18_under_credited differs in 2",
    ),
    "text": (
        change("role_messages", f"if({FIRST} and message_index = 1, 'A plan!', text) as text"),
        "warn",
        "role_messages.text differs in 1 of 4 rows (first p0|A|sim-wren #1)",
    ),
    "null": (
        change("evaluator_calls", "nullif(verdict, 0) as verdict"),
        "warn",
        "verdict differs in 1 of 2",
    ),
    "time": (change("evaluator_calls", "'soon' as timestamp"), "warn", "timestamp differs in 2"),
    "list": (change("enforcement_events", "'[' as soft_signals"), "warn", "soft_signals differs"),
    "lost row": ({"trajectories": f"from t where {FIRST}"}, "warn", "1 only here, 0 only in"),
    "no rows": ({"evaluator_calls": "from t limit 0"}, "warn", "2 only here"),
    "new row": (change("evaluator_calls", "7 as call_index"), "warn", "2 only in the file"),
    "repeat": (
        {"role_messages": "from t union all (from t limit 1)"},
        "warn",
        "1 repeated in the file",
    ),
    "lost column": (
        {"trajectories": "select * exclude (cycles) from t"},
        "warn",
        "cycles: the column is missing",
    ),
    "lost key": (
        {"role_messages": "select * exclude (trajectory_key) from t"},
        "warn",
        "trajectory_key: the column is missing",
    ),
    "new column": ({"trajectories": "select *, 1 as x from t"}, "warn", "x: the column is not"),
    "type": (
        change("trajectories", "{'n': 1} as cycles, 'yes' as graded"),
        "warn",
        "graded: the column has type VARCHAR",
    ),
    "truncated": ({"role_messages": lambda data: data[:-20]}, "warn", "cannot be read as Parquet"),
    "empty file": ({"role_messages": lambda _: b""}, "warn", "cannot be read as Parquet"),
    "bad page": (
        {"role_messages": lambda data: data[:4] + b"\xff" * 200 + data[204:]},
        "warn",
        "cannot be read as Parquet",
    ),
    "lost table": ({"role_messages": None}, "not_checkable", "role_messages, because the folder"),
    "no [data]": (dict.fromkeys(TABLES), "not_checkable", "none of the authors' Parquet"),
}


@pytest.fixture(scope="module")
def planted(build, tmp_path_factory):
    """The tables start as copies of ours. The stand-in's below are derived independently."""
    folder = tmp_path_factory.mktemp("releases")
    write_traces(folder / "equal")
    ours = build(folder, only=MARTS.values())
    with duckdb.connect(ours.path, read_only=True) as connection:
        for case, (changes, _, _) in CASES.items():
            write_traces(folder / case)
            (folder / case / "data").mkdir()
            for table, columns in TABLES.items():
                if (how := changes.get(table, "from t")) is None:
                    continue
                path = folder / case / "data" / f"{table}.parquet"
                copy = f"with t as (select {', '.join(columns)} from {MARTS[table]}) "
                query = how if isinstance(how, str) else "from t"
                connection.sql(copy + query).write_parquet(str(path))
                if callable(how):
                    path.write_bytes(how(path.read_bytes()))
    shutil.copytree(folder / "equal/data", folder / "no traces/data")
    (folder / "no traces/raw").mkdir()
    return findings(build(folder, only=["int_roles_findings"]))


@pytest.mark.parametrize("case", CASES)
def test_each_change_gives_its_finding(planted, case):
    _, status, words = CASES[case]
    found, message = planted[f"{case}/frozen", "omnimath2"]
    assert words in message
    assert found == status


def test_tables_without_their_traces_are_not_checkable(planted):
    status, message = planted[None, "omnimath2"]
    assert status == "not_checkable"
    assert "the traces behind it are not loaded" in message


def test_other_folders_have_no_such_finding(build, tmp_path):
    write_lines(tmp_path / "raw/mine.jsonl", [run("p")])
    assert findings(build(tmp_path, only=["int_roles_findings"])) == {}


def test_a_stand_in_agrees_in_every_column(stand_in):
    assert {key: status for key, (status, _) in findings(stand_in).items()} == {
        ("frozen", "omnimath2"): "ok",
        ("frozen", "scibench"): "ok",
    }
    died = """select count(*) from trajectories
        where collection = 'frozen' and first_pass_wrong and not graded"""
    explained = "select column_name, n_explained from release_parity where status != 'same'"
    assert stand_in.rows(explained) == [("first_pass_wrong", stand_in.one(died))]


def test_every_landed_column_is_compared_or_is_the_key(stand_in):
    assert [len(columns) for columns in TABLES.values()] == [41, 24, 13, 24]
    compared = stand_in.rows("select table_name, column_name from release_parity")
    landed = {(table, column) for table, columns in TABLES.items() for column in columns}
    keys = {column for _, column in landed - set(compared)}
    assert keys == {"trajectory_key", "message_index", "call_index", "event_index"}
