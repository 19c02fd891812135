"""The installed wheel, on a machine with an empty cache."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from uv import find_uv_bin

from rolecall.building.plan.cache import project_fingerprint
from rolecall.common.project import find_project
from rolecall.warehouse.connection import open_warehouse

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
        "ROLECALL_CACHE": str(tmp_path / "cache"),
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
    # After `make wheel`, this wheel carries the plan too.
    is_shipped = any(install.rglob(f"{project_fingerprint(CHECKOUT)}.zip"))
    assert len(list(tmp_path.glob("cache/plans/*"))) == (0 if is_shipped else 1)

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
