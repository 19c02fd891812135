"""The Roles release's own Parquet tables, landed only to be compared with ours.

They repeat every message, so DuckDB converts them in bulk, and long text lands as a digest.
"""

import glob
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rolecall.common.terminal import first_line
from rolecall.formats.roles.layout import is_release_root
from rolecall.formats.roles.release_columns import TABLES, Kind
from rolecall.intake.format import Bulk, FileKind
from rolecall.intake.source import SourceFile

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

BENCHMARKS = {("data", "scibench"): "scibench", ("data",): "omnimath2"}
BATCH_ROWS = 50_000
COLUMNS_TABLE = "release_columns"


class _Unreadable(Exception):
    """The fault is the file's, and not that of the disk on which it lands."""


def table_place(file: SourceFile) -> tuple[str, str] | None:
    """For Parquet among a release's tables: the path prefix of the release, and the benchmark."""
    if file.container != "parquet" or "gold" in file.folders:
        return None
    for folders, benchmark in BENCHMARKS.items():
        depth = len(folders)
        if file.folders[-depth:] == folders and is_release_root(file.path.parents[depth]):
            return "".join(f"{folder}/" for folder in file.folders[:-depth]), benchmark
    return None


def is_core_table(file: SourceFile) -> bool:
    return file.path.stem in TABLES and table_place(file) is not None


def land_table(file: SourceFile, paths: Mapping[str, Path]) -> str | None:
    """Lands the rows, and what is wrong. A bad file is a finding, so it is not refused."""
    from rolecall.intake.parquet import write_rows

    name, place = file.path.stem, table_place(file)
    assert place
    table, fault = f"release_{name}", None
    try:
        faults = _write(file, table, TABLES[name], paths[table])
    except _Unreadable as error:
        paths[table].unlink(missing_ok=True)
        fault, faults = f"it cannot be read as Parquet ({error})", {}
    about = (file.name, *place, name, fault)
    rows = [(*about, *column) for column in faults.items() or [(None, None)]]
    records = [dict(zip(_LANDED[COLUMNS_TABLE], row, strict=True)) for row in rows]
    write_rows(paths[COLUMNS_TABLE], _LANDED[COLUMNS_TABLE], records)
    return fault


def _write(file: SourceFile, table: str, kinds: dict[str, Kind], path: Path) -> dict[str, str]:
    """Returns what is wrong with each column that cannot be compared."""
    import pyarrow.parquet as pq

    from rolecall.intake.parquet import schema_of

    schema = schema_of(_LANDED[table])
    faults: dict[str, str] = {}
    with path.open("wb") as sink, pq.ParquetWriter(sink, schema) as writer:
        for batch in _batches(file, kinds, faults):
            writer.write_batch(batch.cast(schema))
    return faults


def _batches(file: SourceFile, kinds: dict[str, Kind], faults: dict[str, str]) -> Iterator[Any]:
    import duckdb
    import pyarrow as pa

    from rolecall.common.sessions import configure_session

    try:
        # Each thread would hold a whole row group, and other tasks have the other cores.
        with duckdb.connect(
            config={"autoinstall_known_extensions": False, "threads": 1}
        ) as connection:
            configure_session(connection)
            source = _Source(connection, file)
            faults |= source.faults(kinds)
            values = (
                "null" if name in faults else kind.convert(f'"{name}"', source.types[name])
                for name, kind in kinds.items()
            )
            named = ", ".join(
                f'{value} as "{name}"' for value, name in zip(values, kinds, strict=True)
            )
            rows = source.select(f"$name as source_file, {named}", name=file.name)
            yield from rows.to_arrow_reader(BATCH_ROWS)
    except (duckdb.Error, pa.ArrowException, OSError, UnicodeError) as error:
        cause = first_line(error).replace(str(file.path), file.name)
        raise _Unreadable(cause[:160]) from error


class _Source:
    def __init__(self, connection: "DuckDBPyConnection", file: SourceFile) -> None:
        self._connection, self._path = connection, glob.escape(str(file.path))
        described = self.select("*").description
        self.types = {column[0]: str(column[1]) for column in described}

    def select(self, values: str, **parameters: str) -> "DuckDBPyRelation":
        query = f"select {values} from read_parquet($path, hive_partitioning = false)"
        return self._connection.sql(query, params={"path": self._path, **parameters})

    def faults(self, kinds: dict[str, Kind]) -> dict[str, str]:
        faults = dict.fromkeys(sorted(self.types.keys() - kinds), "is not one of the release's")
        for name, kind in kinds.items():
            if name not in self.types:
                faults[name] = "is missing"
            # A writer has to guess the type of a column that holds only nulls.
            elif not kind.accepts(self.types[name]) and self._has_values(name):
                faults[name] = f"has type {self.types[name][:40]}, not {kind.name}"
        return faults

    def _has_values(self, name: str) -> bool:
        return bool(self.select(f'count("{name}")').fetchall()[0][0])


_LANDED = {
    COLUMNS_TABLE: dict.fromkeys(
        (
            *("source_file", "release_root", "benchmark_id", "table_name", "file_fault"),
            *("column_name", "column_fault"),
        ),
        "string",
    ),
    **{
        f"release_{table}": {"source_file": "string"}
        | {name: kind.landed_as for name, kind in kinds.items()}
        for table, kinds in TABLES.items()
    },
}

# They are claimed by their path, because a damaged one must be reported too.
RELEASE_TABLES = FileKind(
    name="roles_release_table",
    table=COLUMNS_TABLE,
    claims=is_core_table,
    has_collection=False,
    bulk=Bulk(_LANDED, land_table),
)
