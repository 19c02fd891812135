"""Opens warehouses, with a sentence for each way in which that can fail."""

import glob
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.project import VERSION
from rolecall.common.sessions import configure_session
from rolecall.common.terminal import first_line
from rolecall.warehouse.older import supply_what_is_missing
from rolecall.warehouse.rows import literal

FORMAT_VERSION = 1
DEFAULT_MEMORY_LIMIT = "1.6GB"  # So that a build, with Python on top, stays within 2 GB.

_UNBUILT_MARTS = """
    select mart from (select unnest(awaited, recursive := true) from reference.built_from)
    where mart_schema = 'main'
    except select lower(table_name) from information_schema.tables
    where table_catalog = current_database() and table_schema = 'main'
    order by 1
"""


class WarehouseLocked(RolecallError):
    """Another process has the file open for writing."""


class StrayLog(RolecallError):
    """The write-ahead log beside the file was written for a file that has been replaced."""


def memory_limit() -> str:
    return os.environ.get("ROLECALL_MEMORY_LIMIT") or DEFAULT_MEMORY_LIMIT


def connect(path: Path | None = None, *, read_only: bool = False) -> DuckDBPyConnection:
    """A connection (in memory without a path) that installs nothing and writes for DuckDB 1.5."""
    connection = duckdb.connect(
        str(path.absolute()) if path else ":memory:",
        read_only=read_only,
        config={"autoinstall_known_extensions": False, "storage_compatibility_version": "v1.4.0"},
    )
    configure_session(connection)
    # Or a checkpoint would merge the build's short row groups, and so rewrite all text in memory.
    connection.execute("set max_vacuum_tasks = 0")
    return connection


def set_variables(
    connection: DuckDBPyConnection, landing: Path, others: Mapping[str, str] | None = None
) -> None:
    """Models read these, so that their SQL is the same for every folder."""
    ours = {"rolecall_landing": glob.escape(str(landing)), "rolecall_version": VERSION}
    for name, value in {**ours, **(others or {})}.items():
        connection.execute(f"set variable {name} = {literal(value)}")


def model_session(
    database: DuckDBPyConnection, landing: Path, others: Mapping[str, str] | None = None
) -> DuckDBPyConnection:
    """Another connection to the same database, in which models can run."""
    session = database.cursor()
    configure_session(session)
    set_variables(session, landing, others)
    return session


def open_warehouse(path: Path, *, as_stored: bool = False) -> DuckDBPyConnection:
    """A read-only connection, on which a warehouse of any release has today's tables and columns.

    A user's own SQL gets it `as_stored`, since their table may have the name of a later mart.
    """
    if not path.exists():
        raise RolecallError(
            f"There is no warehouse at {path}; run `rolecall build`, or name one with --db."
        )
    require_duckdb_file(path)
    with explained(path):
        connection = connect(path, read_only=True)
    try:
        require_known_format(connection, path)
        if not as_stored:
            require_every_mart(connection, path)
            supply_what_is_missing(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def is_duckdb_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def require_duckdb_file(path: Path) -> None:
    # Given a CSV or SQLite file, DuckDB would open that too, or look for an extension that can.
    if not is_duckdb_file(path):
        raise _foreign(path)


def require_known_format(connection: DuckDBPyConnection, name: Path) -> None:
    try:
        rows = connection.execute("select format_version from main.warehouse_info").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        if connection.execute("from duckdb_tables() where table_name = 'built_from'").fetchall():
            raise _unfinished(name, "warehouse_info") from error
        raise _foreign(name) from error
    if len(rows) != 1 or not isinstance(rows[0][0], int):
        raise _foreign(name)
    if rows[0][0] > FORMAT_VERSION:
        raise RolecallError(
            f"{name} has format {rows[0][0]} and this rolecall knows formats up to "
            f"{FORMAT_VERSION}; upgrade rolecall, or name another file with --db."
        )


def require_every_mart(connection: DuckDBPyConnection, name: Path) -> None:
    """Plain dbt may have failed, been stopped, or been selected short of some."""
    # `rolecall build` stamps only a whole warehouse, and plain dbt takes the stamp away.
    ((stamp,),) = connection.execute("select build_fingerprint from main.warehouse_info").fetchall()
    with suppress(duckdb.CatalogException):  # An earlier release recorded no objects.
        if stamp is None and (unbuilt := connection.execute(_UNBUILT_MARTS).fetchall()):
            raise _unfinished(name, unbuilt[0][0])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Rewords DuckDB's failures to open `path`, which differ only in their text."""
    try:
        yield
    except duckdb.Error as error:
        if "Conflicting lock" in str(error):
            raise WarehouseLocked(
                f"Another program has {path} open for writing; close it there, "
                "or have it connect read-only."
            ) from error
        if "WAL does not match" in str(error):
            raise StrayLog(
                f"{path}.wal comes from a program that wrote to an earlier build of the "
                "warehouse; close that program, or run `rolecall build` to move the log aside."
            ) from error
        raise RolecallError(f"DuckDB cannot open {path} ({first_line(error)}).") from error


def _unfinished(path: Path, missing: str) -> RolecallError:
    return RolecallError(
        f"dbt has built only some of the tables in {path}, and not {missing}; "
        "`dbt build` or `rolecall build` finishes it."
    )


def _foreign(path: Path) -> RolecallError:
    return RolecallError(
        f"{path} is not a rolecall warehouse and was left alone; "
        "move it away, or name another file with --db."
    )
