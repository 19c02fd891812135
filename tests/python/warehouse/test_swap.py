"""The previous warehouse is replaced whole, or not at all."""

import errno
import os

import pytest

from rolecall.building.plan.runner import Problem
from rolecall.common.errors import RolecallError
from rolecall.warehouse.connection import connect, open_warehouse
from warehouse.fakes import notebook

ONE_MORE_RUN = "insert into trajectories values (10, 'B', 'a.jsonl', false)"
DBT_SCHEMAS = "create schema staging; create schema intermediate; create schema reference"
COUNT_RUNS = "select count(*) from trajectories"
FAILED_TEST = Problem(
    "runs_add_up", "fail", description="Runs must add up.", n_rows=10, sql="from trajectories"
)


def read(db, query):
    with open_warehouse(db) as connection:
        return connection.execute(query).fetchall()


def test_a_failed_test_is_explained_and_its_rows_kept_until_a_good_build(site):
    before = site.db.read_bytes()
    site.problems = [FAILED_TEST]
    result = site.rebuild()
    assert result.exit_code == 1
    for text in ("runs_add_up (10 rows)", "Runs must add up.", "trajectory_id=0, arm=A"):
        assert text in result.stderr
    assert site.db.read_bytes() == before
    failed = site.db.with_name("study.failed.duckdb")
    assert len(read(failed, "from failures.runs_add_up")) == 10

    site.problems = []
    assert site.rebuild().exit_code == 0
    assert not failed.exists()


def test_a_file_that_only_has_the_failed_builds_name_is_left_alone(site):
    mine = site.db.with_name("study.failed.duckdb")
    mine.write_text("mine")
    site.problems = [FAILED_TEST]
    assert "study.duckdb.work/study.failed.duckdb" in site.rebuild().stderr
    site.problems = []
    site.rebuild()
    assert mine.read_text() == "mine"


def test_an_error_in_a_model_is_one_sentence(site):
    message = "Out of Memory Error: no room\nmore"
    site.problems = [Problem("messages", "error", message)]
    assert site.rebuild().stderr == (
        "Error: The build stopped at messages (Out of Memory Error: no room), so study.duckdb "
        "was not replaced; set ROLECALL_MEMORY_LIMIT to more than 1.6GB.\n"
    )


def test_a_full_disk_at_the_last_step_keeps_the_old_warehouse(site, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = site.db.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        result = site.rebuild()
    assert (result.exit_code, site.db.read_bytes()) == (1, before)
    assert "Error: The disk is full" in result.stderr
    assert "Built" in site.build().stdout


def test_a_second_build_is_told_about_the_first(site):
    second = []
    site.meanwhile = lambda: second.append(site.build())
    assert site.rebuild().exit_code == 0
    assert second[0].exit_code == 1
    assert "already building" in second[0].stderr


def test_a_link_stays_a_link_and_permissions_stay(site):
    real = site.db
    real.chmod(0o600)
    site.db = real.with_name("link.duckdb")
    site.db.symlink_to(real)
    site.extra_sql = ONE_MORE_RUN
    assert site.rebuild().exit_code == 0
    assert site.db.is_symlink()
    assert read(real, COUNT_RUNS) == [(11,)]
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a rolecall warehouse"),
        (b"a,b\n1,2\n", "not a rolecall warehouse"),
        (b"12345678DUCK and then nothing", "DuckDB cannot open"),
        ("create table precious as select 1", "not a rolecall warehouse"),
        (f"{DBT_SCHEMAS}; create table staging.theirs as select 1", "not a rolecall warehouse"),
        ("create table warehouse_info as select 'Leeds' as city", "not a rolecall warehouse"),
        ("create table warehouse_info as select 2 as format_version", "upgrade rolecall"),
    ],
)
def test_other_files_are_neither_overwritten_nor_opened(empty_site, content, complaint):
    if isinstance(content, bytes):
        empty_site.db.write_bytes(content)
    else:
        empty_site.sql(content)
    before = empty_site.db.read_bytes()
    result = empty_site.build()
    assert (result.exit_code, empty_site.n_builds) == (1, 0)
    assert complaint in result.stderr
    assert empty_site.db.read_bytes() == before
    with pytest.raises(RolecallError, match=complaint):
        open_warehouse(empty_site.db)


def test_a_file_that_appears_during_the_build_is_not_overwritten(empty_site):
    empty_site.meanwhile = lambda: empty_site.db.write_text("mine")
    assert empty_site.build().exit_code == 1
    assert empty_site.db.read_text() == "mine"


def test_a_missing_warehouse_says_how_to_make_one(tmp_path):
    with pytest.raises(RolecallError, match="run `rolecall build`"):
        open_warehouse(tmp_path / "none.duckdb")


def test_a_reader_keeps_the_old_data_and_does_not_block_the_build(site):
    site.extra_sql = ONE_MORE_RUN
    with notebook(site.db, read_only=True) as reader:
        assert site.rebuild().exit_code == 0
        assert reader.run(COUNT_RUNS) == "[(10,)]"
        assert read(site.db, COUNT_RUNS) == [(11,)]


def test_a_writer_loses_nothing_from_before_or_after_the_swap(site):
    site.extra_sql = ONE_MORE_RUN
    with notebook(site.db) as writer:
        writer.run("create table early as select 1")
        with pytest.raises(RolecallError, match="open for writing"):
            open_warehouse(site.db)
        result = site.rebuild()
        assert "study.previous-1.duckdb" in result.stdout
        writer.run("create table late as select 2")
        assert read(site.db, f"select *, ({COUNT_RUNS}) from early") == [(1, 11)]
    assert read(site.db.with_name("study.previous-1.duckdb"), "from early, late") == [(1, 2)]


def test_the_log_of_a_writer_to_a_replaced_file_is_moved_to_that_file(site):
    with notebook(site.db) as writer:
        site.rebuild()
        writer.run("create table late as select 2")
        writer.crash()
    with pytest.raises(RolecallError, match="earlier build"):
        open_warehouse(site.db)
    assert site.build().exit_code == 0
    assert read(site.db, COUNT_RUNS) == [(10,)]
    assert read(site.db.with_name("study.previous-1.duckdb"), "from late") == [(2,)]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_log_left_by_a_crash_never_meets_the_new_file(site, deleted):
    with notebook(site.db) as writer:
        writer.run("create table mine as select 1")
        writer.crash()
    if deleted:
        site.db.unlink()
    assert site.rebuild().exit_code == 0
    assert not site.db.with_name("study.duckdb.wal").exists()
    with connect(site.db) as connection:
        assert (("mine",) in connection.execute("show tables").fetchall()) != deleted


def test_a_path_that_duckdb_would_misread_is_refused(empty_site):
    empty_site.db = empty_site.db.with_name("why?.duckdb")
    assert "a ? in it" in empty_site.build().stderr
    assert list(empty_site.db.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("more", "kept"),
    [
        ("", []),
        (
            """create table reference.warehouse_objects as
                select 'staging' as schema_name, 'half' as object_name, 'table' as object_type;
            create table staging.half as select 1;
            create table mine as select 1""",
            [("mine",)],
        ),
    ],
)
def test_what_a_failed_plain_dbt_build_left_is_built_over(empty_site, more, kept):
    empty_site.sql(f"{DBT_SCHEMAS}; {more}")
    assert empty_site.build().exit_code == 0
    names = "select table_name from duckdb_tables() where table_name in ('mine', 'half')"
    assert empty_site.sql(names) == kept
