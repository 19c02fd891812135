"""Builds with the real dbt: the installed wheel on the sample, and a project that fails."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hatchling.builders.wheel import WheelBuilder
from uv import find_uv_bin

from rolecall.warehouse.build import Request, build
from rolecall.warehouse.connection import connect, open_warehouse
from rolecall.warehouse.failures import DataTestsFailed
from rolecall.warehouse.project import find_project

CHECKOUT = find_project()


def state_of(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_the_installed_wheel_builds_the_sample_and_then_has_nothing_to_do(tmp_path):
    install, home = tmp_path / "install", tmp_path / "it's #1 [draft]"
    home.mkdir()
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    uv = [find_uv_bin(), "pip", "install", "--quiet", "--offline", "--no-cache", "--no-deps"]
    subprocess.run([*uv, "--python", sys.executable, "--target", install, wheel], check=True)
    assert not (install / "rolecall/dbt_project/tests/python").exists()
    before = state_of(install)
    environment = {name: value for name, value in os.environ.items() if "ROLECALL" not in name} | {
        "PYTHONPATH": str(install),
        "PYTHONDONTWRITEBYTECODE": "1",
        # Settings for the user's own dbt projects, each of which would break ours.
        "DBT_TARGET": "production",
        "DBT_EMPTY": "true",
    }

    def rolecall_build() -> str:
        command = [install / "bin/rolecall", "build", "--db", "my study.v2.db"]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    first = rolecall_build()
    assert "SIMULATED" in first
    assert state_of(install) == before
    assert {path.name for path in home.iterdir()} == {"my study.v2.db", "my study.v2.db.work"}
    parsed = next(home.rglob("partial_parse.msgpack")).read_bytes()
    assert bytes(install) in parsed, "the checkout's project was built, not the wheel's"

    second = rolecall_build()
    assert second.startswith("Nothing changed")
    assert second.splitlines()[1:] == first.splitlines()[1:]

    with open_warehouse(home / "my study.v2.db") as warehouse:
        # Anything unlisted would be taken for the user's, and clash at the next build.
        unlisted = """
            select schema_name, table_name from duckdb_tables()
            union select schema_name, view_name from duckdb_views() where not internal
            union select schema_name, function_name from duckdb_functions() where not internal
            except select schema_name, object_name from reference.warehouse_objects
        """
        assert warehouse.execute(unlisted).fetchall() == []
        # Stored macros must not depend on the name under which the file was built.
        assert warehouse.execute("select mcnemar_p(0, 1)").fetchall() == [(pytest.approx(1),)]


def test_failed_dbt_tests_are_described_and_their_rows_kept(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(CHECKOUT / "profiles", project / "profiles")
    files = {
        "dbt_project.yml": "{name: tiny, profile: rolecall, models: {+materialized: table}}",
        "models/runs.sql": "select range // 2 as id from range(8)",
        "tests/ids_are_small.sql": "from {{ ref('runs') }} where id > 0 -- A closing comment.",
        "models/runs.yml": """
            models: [{name: runs, columns: [{name: id, data_tests: [unique]}]}]
            data_tests: [{name: ids_are_small, description: No id is over zero.}]
        """,
    }
    for name, text in files.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(dedent(text))

    db = tmp_path / "study.duckdb"
    with pytest.raises(DataTestsFailed) as raised:
        build(Request(project, CHECKOUT / "sample", db), lambda *_: None)

    assert {(it.name, it.description, it.n_rows) for it in raised.value.failures} == {
        ("ids_are_small", "No id is over zero.", 6),
        ("unique_runs_id", "The unique test of runs.id.", 4),
    }
    assert not db.exists()
    with connect(tmp_path / "study.failed.duckdb") as failed:
        assert failed.execute("select count(*) from failures.ids_are_small").fetchall() == [(6,)]
