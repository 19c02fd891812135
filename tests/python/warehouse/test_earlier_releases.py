"""Warehouses of earlier releases keep working.

In stored/, each rolecall.duckdb.xz is what that release built from the logs beside it: 0.1.0 is
commit 489494f, and 0.2.0 is 915431d. Never rebuild them.
"""

import json
import lzma
import shutil
from pathlib import Path

import duckdb
import pytest

import rolecall as package
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.marts import free_text
from rolecall.warehouse.user_sql import analyses
from support.commands import rolecall
from support.warehouses import Warehouse

STORED = Path(__file__).with_name("stored")
# `cells` became the name of a mart after both releases.
MINE = """
    create table notes as select 'q1' as problem_uid, 'odd' as note;
    create view noted as select arm, note from trajectories inner join notes using (problem_uid);
    create table cells as select 'my own cells' as mine
"""
COLUMNS = """select table_name, column_name, data_type from duckdb_columns()
    where schema_name = 'main' and not internal"""
MACROS = "select function_name, parameters::string from duckdb_functions() where not internal"
FREE_TEXT_OF_0_1 = """answers candidate_normalized candidate_raw detail error evaluator_raw excerpt
    final_answer_held initial_answer judge_error judge_reason last_submitted_answer majority
    no_fallback raw_judge_output rejected_output_truncated_2000chars stored_answer tag_only text
    transcript validation_detail with_fallback"""


def unpacked(release, folder):
    path = folder / "rolecall.duckdb"
    path.write_bytes(lzma.decompress((STORED / release / "rolecall.duckdb.xz").read_bytes()))
    with duckdb.connect(path) as connection:
        connection.execute(MINE)
    return Warehouse(path)


@pytest.fixture(params=["0.1.0", "0.2.0"])
def release(request):
    return request.param


@pytest.fixture
def old(release, tmp_path):
    return unpacked(release, tmp_path)


def test_the_reading_commands_work_and_leave_the_file_alone(old, tmp_path):
    before = old.path.read_bytes()
    assert "odd" in rolecall(old, "sql", "from noted").stdout
    assert "underpowered_null" in rolecall(old, "audit").stdout
    assert json.loads(rolecall(old, "audit", "--json").stdout)
    run = old.one("select min(trajectory_id) from trajectories")
    assert "Private reply" in rolecall(old, "show", run).stdout
    rolecall(old, "report", "--out", tmp_path / "report.html")
    assert "10/12" in (tmp_path / "report.html").read_text()
    assert "10/12" in rolecall(old, "export", "cells").stdout
    assert "team" in rolecall(old, "export", "contrasts").stdout
    rolecall(old, "export", "charts", "--out", tmp_path / "charts")
    assert any("10/12" in path.read_text() for path in tmp_path.glob("charts/*.svg"))
    rolecall(old, "export", "to-label", "--n", 2, "--out", tmp_path / "sheet.csv")
    assert "Private reply" in (tmp_path / "sheet.csv").read_text("utf-8")
    assert "another version" in rolecall(old, "fit", status=1).output
    for name in analyses():
        rolecall(old, "sql", name)
    with package.open(old.path) as warehouse:
        assert "underpowered_null" in {finding.check_name for finding in warehouse.audit()}
    assert old.path.read_bytes() == before


def test_two_arms_of_0_2_are_compared(tmp_path):
    old = unpacked("0.2.0", tmp_path)
    page = tmp_path / "page.html"
    screen = rolecall(old, "compare", "solo", "team", "--html", page).stdout
    assert "7/12" in screen
    assert "10/12" in screen
    assert "Private reply" in page.read_text()
    assert "Private reply 8" in rolecall(old, "show", "--problem", "q8", "solo", "team").stdout
    for table in ("leaderboard", "comparisons"):
        assert "team" in rolecall(old, "export", table).stdout
    with package.open(old.path) as warehouse:
        assert "10/12" in str(warehouse.compare("solo", "team"))


def test_what_0_1_did_not_record_is_unknown(tmp_path):
    old = unpacked("0.1.0", tmp_path)
    with duckdb.connect(old.path) as connection:
        connection.execute("create table leaderboard as select 1 as mine")
    with open_warehouse(old.path) as warehouse:
        assert warehouse.sql("select rank from main.leaderboard").fetchall() == []
        assert warehouse.sql("select distinct text_file from messages").fetchall() == [(None,)]
        assert free_text(warehouse) >= set(FREE_TEXT_OF_0_1.split())
    assert "rolecall build" in rolecall(old, "export", "leaderboard", status=1).output
    assert "rolecall build" in rolecall(old, "compare", "solo", "team", status=1).output
    results = json.loads(rolecall(old, "validate", "--no-docs", "--json").stdout)
    assert {one["status"] for one in results if one["suite"] == "comparisons"} == {"not_checkable"}


def test_a_users_sql_finds_their_table_under_the_name_of_a_later_mart(old):
    assert "my own cells" in rolecall(old, "sql", "from cells").stdout
    with package.open(old.path) as warehouse:
        warehouse.audit()
        assert warehouse.sql("from cells").fetchall() == [("my own cells",)]


def test_an_export_without_text_has_none_of_its_text(old, tmp_path):
    rolecall(old, "export", "--format", "csv", "--no-text", "--out", tmp_path / "out")
    written = "".join(path.read_text() for path in (tmp_path / "out").iterdir())
    assert "q1" in written
    assert "Private reply" not in written
    assert "my own cells" not in written


def test_a_rebuild_keeps_the_users_objects_and_every_public_name(old, release, plan):
    with duckdb.connect(old.path) as connection:
        connection.execute("alter table cells rename to my_cells")
    cells = "select arm, n, n_correct from cell_summary order by arm"
    before = {query: set(old.rows(query)) for query in (COLUMNS, MACROS, cells, "from noted")}
    assert "Built" in rolecall(old, "build", STORED / release / "logs").stdout
    for query, rows in before.items():
        assert rows - set(old.rows(query)) == set(), query
    assert old.one("select count(*) from published_check") == 0


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("paired_contrasts", ["is_significant"]),
        ("debate_gate_replay", ["accuracy_delta", "net_w0_5", "net_w8"]),
    ],
)
def test_a_derived_column_has_the_value_that_its_model_gives(sample, table, columns, tmp_path):
    query = f"select {', '.join(f'round({column}::double, 9)' for column in columns)} from {table}"
    path = Path(shutil.copy(sample.path, tmp_path))
    with duckdb.connect(path) as connection:
        connection.execute("update warehouse_info set rolecall_version = '0.1.0'")
        for column in columns:
            connection.execute(f"alter table {table} drop column {column}")
    with open_warehouse(path) as warehouse:
        derived = warehouse.sql(f"{query} order by all").fetchall()
    assert derived
    assert derived == sample.rows(f"{query} order by all")
