"""What every DuckDB session needs, whether intake opens it or the warehouse."""

from contextlib import suppress

import duckdb
from duckdb import DuckDBPyConnection


def configure_session(connection: DuckDBPyConnection) -> None:
    connection.execute("set TimeZone = 'UTC'")
    # In Jupyter without ipywidgets, DuckDB has no bar and refuses to switch it off.
    with suppress(duckdb.InvalidInputException):
        connection.execute("set enable_progress_bar = false")
