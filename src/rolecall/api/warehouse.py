"""A handle on a warehouse file."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from rolecall.api.results import Audit, Comparison
from rolecall.common.errors import RolecallError
from rolecall.common.sessions import configure_session
from rolecall.formats.shared.shapes import as_name
from rolecall.warehouse.comparing.reading import read_results
from rolecall.warehouse.comparing.sides import open_names
from rolecall.warehouse.connection import (
    connect,
    explained,
    require_duckdb_file,
    require_every_mart,
    require_known_format,
)
from rolecall.warehouse.findings import read_findings
from rolecall.warehouse.marts import has_simulated_data
from rolecall.warehouse.older import supply_what_is_missing
from rolecall.warehouse.rows import literal

PathLike = str | os.PathLike[str]


class Warehouse:
    """Reads a warehouse, and follows its file: after a rebuild, it answers from the new one."""

    def __init__(self, db: PathLike | None = None) -> None:
        self.path = db_path(db)
        self._connection: DuckDBPyConnection | None = None
        self._stamp: tuple[int, int] | None = None
        with self._stored():
            pass

    def compare(
        self, x: object, y: object, *, measure: str | None = None, benchmark: object = None
    ) -> Comparison:
        """Whether `y` is better than the baseline `x`. They are arms, actors or collections."""
        with self._reading() as connection:
            _, x_side, y_side, _ = open_names(connection, self.path, _name(x), _name(y))
            only = [] if benchmark is None else [_name(benchmark)]
            return Comparison(
                read_results(connection, x_side, y_side, measure=measure, benchmarks=only)
            )

    def audit(self) -> Audit:
        """Every finding, worst first."""
        with self._reading() as connection:
            return Audit(read_findings(connection), is_simulated=has_simulated_data(connection))

    def sql(self, query: str, parameters: Sequence[object] | None = None) -> DuckDBPyRelation:
        """A DuckDB relation: take it with `.df()`, `.pl()` or `.fetchall()`."""
        with self._stored() as connection:
            return connection.sql(query, params=parameters)

    def close(self) -> None:
        """Lets go of the file, so that another program can write to it. Any use opens it again."""
        if self._connection:
            self._connection.close()
        self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"rolecall.open({str(self.path)!r})"

    @contextmanager
    def _reading(self) -> Iterator[DuckDBPyConnection]:
        """A session of its own, so that the user's SQL and ours do not see each other's views."""
        with self._stored() as connection, connection.cursor() as session:
            session.execute("use warehouse")
            configure_session(session)
            require_every_mart(session, self.path)
            supply_what_is_missing(session)
            yield session

    @contextmanager
    def _stored(self) -> Iterator[DuckDBPyConnection]:
        if not self.path.exists():
            raise RolecallError(
                f"There is no warehouse at {self.path}; `rolecall.build` makes one."
            )
        with as_rolecall_error():
            status = self.path.stat()
            if not self._connection or self._stamp != (status.st_ino, status.st_mtime_ns):
                # The old connection stays open for as long as a relation needs it.
                self._connection = _attached(self.path)
                self._stamp = (status.st_ino, status.st_mtime_ns)
            yield self._connection


def open(db: PathLike | None = None) -> Warehouse:
    """The warehouse at `db`. Default: $ROLECALL_DB, else rolecall.duckdb."""
    return Warehouse(db)


def _name(value: object) -> str:
    """A value of a frame, as the warehouse spells it: `False` is false, and `7.0` is 7."""
    plain = value.item() if hasattr(value, "item") else value
    return as_name(float(str(value)) if isinstance(plain, float) else plain) or ""


def db_path(db: PathLike | None) -> Path:
    return Path(db or os.environ.get("ROLECALL_DB") or "rolecall.duckdb").expanduser().absolute()


@contextmanager
def as_rolecall_error() -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError) as error:
        raise RolecallError(str(error)) from error


def _attached(path: Path) -> DuckDBPyConnection:
    """Connecting to the path would give DuckDB's cached instance, which may be of an old build."""
    require_duckdb_file(path)
    connection = connect()
    with explained(path):
        connection.execute(f"attach {literal(path)} as warehouse (read_only); use warehouse")
    require_known_format(connection, path)
    return connection
