"""`rolecall publish`, against a real PostgreSQL."""

import lzma
import secrets
import socket
from pathlib import Path

import psycopg
import pytest

from support.commands import rolecall
from support.hostile_logs import TEXTS, write_hostile_logs
from support.postgres import running_postgres
from support.warehouses import Warehouse

FEW = ["--table", "cell_summary", "--table", "warehouse_info"]


@pytest.fixture(scope="module")
def server():
    with running_postgres() as url:
        yield url


@pytest.fixture(scope="module")
def hostile(build, tmp_path_factory):
    return build(write_hostile_logs(tmp_path_factory.mktemp("hostile")))


@pytest.fixture
def url(server):
    name = f"test_{secrets.token_hex(4)}"
    ask(server + "postgres", f"create database {name}")
    return server + name


def ask(url, statement, *parameters):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


def tables(url, schema="rolecall"):
    return {n for (n,) in ask(url, "select tablename from pg_tables where schemaname = %s", schema)}


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_warehouse_of_an_earlier_release_arrives(release, url, tmp_path):
    stored = Path(__file__).parents[1] / "python/warehouse/stored" / release / "rolecall.duckdb.xz"
    old = Warehouse(tmp_path / "rolecall.duckdb")
    old.path.write_bytes(lzma.decompress(stored.read_bytes()))
    rolecall(old, "publish", url)
    query = "select arm, n_correct, n from {}cell_summary order by arm"
    assert ask(url, query.format("rolecall.")) == old.rows(query.format("")) != []
    assert ask(url, "select count(*) from rolecall.messages where text like 'Private%%'") != [(0,)]


def test_every_mart_arrives_with_its_values_types_and_comments(sample, url):
    said = rolecall(sample, "publish", url).output
    assert "SIMULATED" in said and "hunter" not in said
    names = set(sample.marts)
    assert tables(url) == names | {"rolecall_published"}
    for name in sorted(names):
        # The text of a row shows its types as well as its values.
        found = sorted(map(repr, ask(url, f"select * from rolecall.{name}")))
        assert found == sorted(map(repr, sample.rows(f"from {name}"))), name
    comments = """select table_name::text, column_name::text, {} from information_schema.columns
        where table_schema = '{}' and table_name <> 'rolecall_published'"""
    theirs = "col_description(('rolecall.' || table_name)::regclass, ordinal_position)"
    assert set(ask(url, comments.format(theirs, "rolecall"))) == set(
        sample.rows(comments.format("column_comment", "main"))
    )
    ((comment,),) = ask(url, "select obj_description('rolecall.cell_summary'::regclass)")
    assert comment.startswith("SIMULATED") and "One row per" in comment


def test_the_keys_and_the_joins_of_the_star_are_declared(sample, url):
    for _ in range(2):
        assert "do not allow" not in rolecall(sample, "publish", url).output
    query = """select relname::text, pg_get_constraintdef(pg_constraint.oid) from pg_constraint
        inner join pg_class on conrelid = pg_class.oid
        where connamespace = 'rolecall'::regnamespace"""
    declared = ask(url, query)
    assert {table for table, rule in declared if "FOREIGN" not in rule} == set(sample.marts)
    assert {rule for table, rule in declared if table == "trajectories"} == {
        "PRIMARY KEY (trajectory_id)",
        "FOREIGN KEY (cell_id) REFERENCES rolecall.cells(cell_id)",
        "FOREIGN KEY (benchmark_id, problem_uid) "
        "REFERENCES rolecall.problems(benchmark_id, problem_uid)",
    }


def test_an_id_too_long_to_index_costs_only_its_key(build, url, tmp_path):
    (tmp_path / "runs.csv").write_text(f"id,ok\n{secrets.token_hex(4000)},1\nshort,0\n")
    (tmp_path / "rolecall.yml").write_text("logs: {problem: id, outcome: ok}")
    assert "the key of problems" in rolecall(build(tmp_path), "publish", url).output
    assert ask(url, "select count(*) from rolecall.problems") == [(2,)]


def test_nul_is_replaced_and_counted_and_other_text_is_kept(hostile, url):
    only = ["--table", "messages", "--table", "enforcement_events"]
    assert "U+FFFD in 12 values" in rolecall(hostile, "publish", url, *only).stdout
    texts = ask(url, "select distinct text, route from rolecall.messages")
    assert set(texts) == {(text.replace("\0", "\ufffd"), None) for text in TEXTS}
    lists = ask(url, "select distinct all_violations from rolecall.enforcement_events")
    assert lists == [(["json_parse_error", "odd\ufffd,{one}"],)]


def test_publishing_again_keeps_what_people_built_on_it(sample, hostile, url):
    rolecall(sample, "publish", url, *FEW, "--table", "messages")
    ask(url, "create view public.mine as select n from rolecall.cell_summary")
    ask(url, "create table public.cell_summary as select 1 as a")
    ask(url, "create table rolecall.notes as select 1 as a")
    rolecall(hostile, "publish", url, *FEW)
    assert ask(url, "select * from public.mine") == [(3,), (3,)]
    assert ask(url, "select * from public.cell_summary") == [(1,)]
    assert tables(url) == {"cell_summary", "warehouse_info", "notes", "rolecall_published"}


def test_a_failure_half_way_changes_nothing(sample, hostile, url):
    only = [*FEW, "--table", "messages"]
    rolecall(sample, "publish", url, *only)
    ask(url, "create view public.mine as select text from rolecall.messages")
    # cell_summary is refilled first; then messages must lose a column that the view reads.
    said = rolecall(hostile, "publish", url, *only, "--no-text", status=1).stderr
    assert "view mine depends on" in said
    count = "select count(*) from {}"
    assert ask(url, count.format("rolecall.cell_summary")) == sample.rows(
        count.format("cell_summary")
    )
    assert ask(url, count.format("public.mine")) == sample.rows(count.format("messages"))


def test_other_peoples_tables_are_never_replaced(sample, url):
    ask(url, "create table public.theirs as select 1 as a")
    assert "left alone" in rolecall(sample, "publish", url, "--schema", "public", status=1).stderr
    assert tables(url, "public") == {"theirs"}

    rolecall(sample, "publish", url, *FEW)
    ask(url, "create table rolecall.figures as select 1 as a")
    assert "left alone" in rolecall(sample, "publish", url, status=1).stderr
    assert ask(url, "select * from rolecall.figures") == [(1,)]


def test_the_owner_of_an_empty_schema_needs_no_other_right(hostile, url):
    schema = 'Odd "name"; x'
    ask(url, "create role analyst login password 'test-only'")
    ask(url, 'create schema "Odd ""name""; x" authorization analyst')
    address = "postgresql://analyst@" + url.partition("@")[2]
    options = ["--schema", schema, "--table", "messages", "--no-text"]
    rolecall(hostile, "publish", *options, ROLECALL_POSTGRES_URL=address, PGPASSWORD="test-only")
    assert tables(url, schema) == {"messages", "rolecall_published"}
    assert ask(url, "select 1 from information_schema.columns where column_name = 'text'") == []


def test_no_failure_prints_the_password(sample, server, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        failures = {
            url.replace("hunter", "hunterx"): "password authentication failed",
            server + "missing": "does not exist",
            f"postgresql://me:hunter@127.0.0.1:{closed.getsockname()[1]}/x": "refused",
            f"postgresql://hunter:hunter@{url.partition('@')[2]}": "***",
        }
        for address, words in failures.items():
            said = rolecall(sample, "publish", address, status=1).output
            assert words in said and "hunter" not in said
