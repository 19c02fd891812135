"""Ordinary dbt commands, in any order, and never two folders' data in one warehouse."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from rolecall.building.layout import Layout
from support.commands import rolecall
from support.places import REPO
from support.plain_dbt import clean_environment
from support.warehouses import Warehouse

RUNS = "select count(*) from trajectories"
FILES = ("--select", "+source_files")
SHOW_FILES = ("show", "--inline", "select source_file from {{ source('landing', 'files') }}")
CORE_TESTS = ("denominator_identity", "attrition_reconciles", "f18_positive_control_holds")


def write_logs(folder, n):
    folder.mkdir(exist_ok=True)
    runs = [f"{i},team{size},{int(i % size > 0)}" for i in range(n) for size in (2, 3)]
    (folder / f"{folder.name}.csv").write_text("\n".join(["id,team,ok", *runs]))
    (folder / "rolecall.yml").write_text("logs: {problem: id, arm: team, outcome: ok}")
    return folder


class Study(Warehouse):
    def dbt(self, *arguments, logs=None, succeeds=True):
        artifacts = str(self.path.parent.with_name("target"))
        places = {"DBT_TARGET_PATH": artifacts, "DBT_LOG_PATH": artifacts}
        places |= {"ROLECALL_DB": str(self.path), "ROLECALL_DATA": str(logs or "")}
        command = [Path(sys.executable).with_name("dbt"), *arguments, "--no-use-colors"]
        environment = clean_environment() | places
        done = subprocess.run(command, cwd=REPO, env=environment, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout[-4000:] + done.stderr
        assert "Traceback" not in done.stdout + done.stderr
        return done.stdout

    def change(self, statements):
        with duckdb.connect(self.path) as connection:
            connection.execute(statements)

    def logs(self, name, n):
        return write_logs(self.path.with_name(name), n)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("dbt") / "study"


@pytest.fixture
def new(home):
    """Always at one path, or dbt would parse the whole project again."""
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    return Study(home / "rolecall.duckdb")


@pytest.fixture
def study(new, plan):
    rolecall(new, "build", new.logs("mine", 12))
    return new


def test_the_demo_can_be_tested_shown_and_documented(new, plan):
    rolecall(new, "build")
    assert "PASS=4 " in new.dbt("test", "--select", *CORE_TESTS)  # With the hook.
    assert "n_correct" in new.dbt("show", "--inline", "select n_correct from cell_summary")
    assert "Catalog written" in new.dbt("docs", "generate", "--no-compile")


@pytest.mark.parametrize(
    ("tag", "test"), list(zip(("denominators", "attrition", "f18"), CORE_TESTS, strict=True))
)
def test_a_tag_selects_its_kind_of_test(new, tag, test):
    listed = new.dbt("list", "--quiet", "--output", "name", "--select", f"tag:{tag}").split()
    assert set(listed) & set(CORE_TESTS) == {test}


def test_selectors_build_the_core_alone_and_then_one_study(new):
    new.dbt("build", "--selector", "core")
    assert new.one("select sum(n_runs) from cells") == new.one(RUNS) > 0
    for command in (["show", "--problem", "1"], ["export", "--out", new.path.with_name("out")]):
        assert "only some of the tables" in rolecall(new, *command, status=1).stderr
    new.change(
        "create table annotations as select trajectory_id, 'mine' as label from trajectories"
    )
    new.change("comment on table annotations is 'My labels'")
    assert "your table main.annotations" in rolecall(new, "build", status=1).stderr
    new.change("drop table annotations")
    new.dbt("build", "--selector", "routing")
    tables = {name for (name,) in new.rows("select table_name from duckdb_tables()")}
    assert "routing_summary" in tables and tables.isdisjoint({"debate_alpha", "roles_figures"})


def test_a_new_file_can_be_built_in_part_and_finished_by_rolecall(new, plan):
    new.dbt("build", "--select", "+trajectories", logs=new.logs("mine", 12))
    assert new.one(RUNS) == 24
    assert "only some of the tables" in rolecall(new, "audit", status=1).stderr
    new.change("create table mine as select 1")
    rolecall(new, "build")
    assert new.one("select sum(n), (from mine) from cell_summary") == (24, 1)


def test_a_file_of_empty_schemas_is_built_over(new, plan):
    new.change("create schema mine")
    rolecall(new, "build", new.logs("mine", 12))
    assert new.one(RUNS) == 24


def test_seeds_get_the_columns_of_this_release(study):
    study.change("alter table reference.mapped_checks drop column needs")
    study.dbt("seed", "--select", "mapped_checks")
    assert study.rows("select needs from reference.mapped_checks")


def test_a_partial_run_uses_the_logs_that_the_warehouse_was_built_from(study):
    study.logs("mine", 20)
    assert "as they were last read" in study.dbt("run", "--select", "+trajectories")
    assert study.one(RUNS) == study.one("select sum(n) from cell_summary") == 24

    other = study.logs("other", 3)
    assert "names something else" in study.dbt("run", *FILES, logs=other, succeeds=False)
    assert study.one("select source_file from source_files") == "mine.csv"


def test_a_landing_of_other_logs_is_restored_or_refused(study):
    study.change("alter table trajectories add column stops_the_build boolean")
    rolecall(study, "build", study.logs("other", 3), status=1)
    assert "mine.csv" in study.dbt(*SHOW_FILES)

    shutil.rmtree(Layout(study.path).work)
    study.logs("mine", 20)
    assert "have changed since" in study.dbt("test", "--select", *CORE_TESTS, succeeds=False)


def test_a_failed_build_of_other_logs_leaves_none_of_the_old_and_is_retried(new):
    build = ("build", "--select", "stg_landing__files")
    new.dbt(*build, logs=new.logs("mine", 12))
    new.change("create macro read_parquet(path) as table select error('planted')")
    assert "held the results of" in new.dbt(*build, logs=new.logs("other", 3), succeeds=False)
    assert new.rows("from duckdb_tables() where table_name = 'stg_landing__files'") == []
    new.change("drop macro table read_parquet")
    new.dbt("retry")
    assert new.one("select source_file from staging.stg_landing__files") == "other.csv"


def test_dbt_drops_no_column_or_table_of_the_users(study):
    study.change("alter table source_files add column checked boolean")
    assert "source_files.checked" in study.dbt("run", *FILES, succeeds=False)
    study.change("delete from reference.warehouse_objects where object_name = 'scores'")
    assert "your table main.scores" in study.dbt("run", "--select", "scores", succeeds=False)
