"""Stand-ins for intake and the plan, so that the rest of a build can be tested in milliseconds."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner, Result

from rolecall.building import build
from rolecall.building.plan.runner import Problem
from rolecall.cli import cli
from rolecall.common.project import VERSION
from rolecall.warehouse.connection import connect

TABLES = f"""
    create schema reference;
    create macro twice(x) as 2 * x;
    create table warehouse_info as select
        1 as format_version, '{VERSION}' as rolecall_version, null::text as build_fingerprint;
    create table trajectories as
        select range as trajectory_id, 'A' as arm, 'a.jsonl' as source_file,
            false as is_simulated
        from range(10);
    create table source_files as select
        'a.jsonl' as source_file, 'read' as status, 'verified' as manifest_status, 0 as n_repaired;
    create table set_aside_records (
        source_file text, source_line int, reason text, is_unreadable boolean
    );
    create table published_check (
        study text, scope text, metric text, published_text text, computed double, status text
    );
    create table cell_summary as select
        'frozen' as collection, 'maths' as benchmark_id, 'wren' as actor_model, 'A' as arm,
        1 as cell_order, false as is_simulated, 10 as n, 9 as n_graded, 8 as n_with_first_pass,
        5 as n_first_pass_right, 3 as n_first_pass_wrong, 1 as n_recovered, 6 as n_correct,
        10 as n_with_outcome, 'one' as cell_id;
    create table measure_summary (
        cell_id text, measure text, measure_kind text, is_primary boolean, mean double,
        n_measured int
    );
    create table findings as select
        'frozen' as collection, 'maths' as benchmark_id, 'f18_positive_control' as check_name,
        'ok' as status, null::text as waiver_reason, false as is_data_test;
    create table f18_positive_control as select
        'frozen' as collection, 'maths' as benchmark_id, 'ok' as status,
        5 as f18_control_gold_matches, 0 as f18_control_violations;
"""

LISTING = """
    alter table findings add column message text;
    alter table findings add column kind text;
    alter table findings add column is_applicable boolean default true;
    alter table cell_summary add column if not exists weighted_correct double;
    alter table cell_summary add column weighted_first_pass_right double;
    create table reference.warehouse_objects as
    select schema_name, table_name as object_name, 'table' as object_type from duckdb_tables()
    union all
    select 'main', 'twice', 'macro'
"""


@dataclass
class Site:
    """A warehouse, and what the next build of it will find."""

    db: Path
    input_key: str = "first"
    extra_sql: str = ""
    problems: list[Problem] = field(default_factory=list)
    meanwhile: Callable[[], object] = lambda: None
    n_builds: int = 0

    def build(self, *options: str, columns: int = 200) -> Result:
        arguments = ["build", str(self.db.parent), "--db", str(self.db), *options]
        return CliRunner().invoke(cli, arguments, env={"COLUMNS": str(columns)})

    def rebuild(self, *options: str) -> Result:
        self.input_key += "+"
        return self.build(*options)

    def sql(self, query: str) -> list[tuple]:
        with connect(self.db) as connection:
            return connection.execute(query).fetchall()


def fake_site(folder: Path, monkeypatch: pytest.MonkeyPatch) -> Site:
    site = Site(folder / "study.duckdb")

    def run_plan(plan, path, landing, formats, report, workers, variables, finish):
        site.n_builds += 1
        with connect(path) as staged:
            staged.execute(f"begin; {TABLES}; {site.extra_sql}; {LISTING}; commit")
            if all(problem.status == "warn" for problem in site.problems):
                finish(staged)
        site.meanwhile()
        return site.problems

    def land(*_):
        return SimpleNamespace(fingerprint=site.input_key, formats=frozenset())

    monkeypatch.setattr(build, "load_plan", lambda *_: (None, []))
    monkeypatch.setattr(build, "run_plan", run_plan)
    monkeypatch.setattr(build, "land", land)
    monkeypatch.setattr(build, "project_fingerprint", lambda _: "project")
    return site


_NOTEBOOK = """
import sys, duckdb
with duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True") as connection:
    for query in sys.stdin:
        print(connection.execute(query).fetchall(), flush=True)
"""


@dataclass
class Notebook:
    process: subprocess.Popen

    def run(self, query: str) -> str:
        print(query, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline().strip()
        assert answer, "the notebook died"
        return answer

    def crash(self) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def notebook(db: Path, *, read_only: bool = False) -> Iterator[Notebook]:
    """Another process with the warehouse open."""
    command = [sys.executable, "-c", _NOTEBOOK, str(db), str(read_only)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        opened = Notebook(process)
        opened.run("select 1")
        yield opened
