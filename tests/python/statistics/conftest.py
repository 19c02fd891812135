"""One dbt project that holds the real functions and a few small models, built for all the tests."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest

REPOSITORY = Path(__file__).parents[3]

# The second build replaces the macros in place. Sharing a process saves dbt's start-up.
BUILD_TWICE = """
from dbt.cli.main import dbtRunner

for _ in range(2):
    assert dbtRunner().invoke(["build"]).success
"""


@pytest.fixture(scope="session")
def warehouse(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The built file, under another name than the one it was built with."""
    project = tmp_path_factory.mktemp("statistics")
    shutil.copytree(Path(__file__).with_name("project"), project, dirs_exist_ok=True)
    for folder in ("functions", "macros/statistics"):
        shutil.copytree(REPOSITORY / folder, project / folder)
    shutil.copy(REPOSITORY / "macros/engine/stored_functions.sql", project / "macros")
    build = subprocess.run(
        [sys.executable, "-c", BUILD_TWICE], cwd=project, capture_output=True, text=True
    )
    assert build.returncode == 0, build.stdout + build.stderr
    # dbt may leave its last changes in the write-ahead log, which is named after the file.
    duckdb.connect(project / "first_name.duckdb").close()
    return (project / "first_name.duckdb").rename(project / "renamed.duckdb")


@pytest.fixture
def database(warehouse: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    with duckdb.connect(warehouse, read_only=True) as connection:
        yield connection


@pytest.fixture
def call(database: duckdb.DuckDBPyConnection) -> Callable[[str, Sequence[Sequence]], list]:
    """Apply a stored function to rows of arguments, all in one query as a model would."""

    def apply(function: str, rows: Sequence[Sequence]) -> list:
        columns = {f"c{i}": column for i, column in enumerate(zip(*rows, strict=True))}
        database.register("cases", pa.table(columns))
        found = database.execute(f"select {function}({', '.join(columns)}) from cases").fetchall()
        return [value for (value,) in found]

    return apply
