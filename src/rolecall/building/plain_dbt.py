"""Readies a warehouse and its landing for a plain dbt command, which builds in place.

Logs are read anew only by a command that rebuilds every table there is, and if they have changed,
those tables are dropped first. Any other command gets the logs as the warehouse was built from
them. So however a command is selected or ends, no two tables rest on different logs.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from duckdb import DuckDBPyConnection

from rolecall import formats
from rolecall.building.carry_over import refuse_added_columns, refuse_taken_names
from rolecall.building.catalog import ORIGIN, Entry, entries, has_table, made_by_rolecall
from rolecall.building.layout import Layout
from rolecall.building.origin import Held, Origin, landing_key, nearby, read_held, record, stamp
from rolecall.common.errors import RolecallError
from rolecall.common.project import find_project

_WHOLE_BUILD = "run `dbt build` with no selection"


@dataclass(frozen=True)
class Node:
    """A model, seed or function that dbt stores."""

    entry: Entry
    resource_type: str
    is_selected: bool
    comment: str  # Its start, if it gets one.


@dataclass
class Prepared:
    notes: list[str] = field(default_factory=list)
    dropped: list[tuple[str, str]] = field(default_factory=list)  # For dbt's cache of relations.


def prepare_to_read(warehouse: DuckDBPyConnection, layout: Layout) -> None:
    """For `dbt test` and `dbt show`, whose queries may read the landing."""
    held = read_held(warehouse, layout)
    if held.origin or held.run_files:
        _restore_landing(held, layout)
    else:
        _land(held.next_origin(*_named_logs()), layout)


def prepare_to_write(
    warehouse: DuckDBPyConnection, layout: Layout, nodes: Sequence[Node]
) -> Prepared:
    held, ours = read_held(warehouse, layout), made_by_rolecall(warehouse)
    present = {entry.key: entry for entry in entries(warehouse)}
    theirs = [entry for key, entry in present.items() if key not in ours]
    refuse_taken_names(theirs, {node.entry.key for node in nodes}, layout)
    built = [node for node in nodes if node.entry.key in present]
    models = [node for node in built if node.resource_type == "model"]
    # `dbt retry` does not say what it selects.
    rebuilt = [node for node in built if node.is_selected] or built
    refuse_added_columns(_added_columns(warehouse, [node.entry for node in rebuilt]), layout)

    prepared, stale = Prepared(), []
    if all(node.is_selected for node in models):
        origin = held.next_origin(*_named_logs())
        found = _land(origin, layout)
        if not found <= held.formats:
            _require_seeds(warehouse, built)
        if landing_key(layout) != held.landing_key:
            # Also the tables of models that the project no longer has.
            kept = {ORIGIN.key, *(node.entry.key for node in built if node not in models)}
            stale = [present[key] for key in ours.intersection(present) - kept if key[2] == "table"]
        prepared.notes = held.note_on_replacing(origin.folder)
    else:
        origin, found = _restore_landing(held, layout), held.formats
        prepared.notes = [
            f"Some tables are not selected, so this uses the logs of {nearby(origin.folder)} as "
            f"they were last read. To take in changes, {_WHOLE_BUILD}."
        ]

    objects = {*ours.intersection(present), *(node.entry.key for node in nodes)}
    staying = present.keys() - {entry.key for entry in stale}
    awaited = [
        {"mart_schema": node.entry.key[0], "mart": node.entry.key[1], "opening": node.comment}
        for node in nodes
        if node.comment and node.entry.key not in staying
    ]
    warehouse.begin()
    if has_table(warehouse, "main", "warehouse_info"):
        stamp(warehouse, None)
    for entry in stale:
        warehouse.execute(f"drop {entry.kind} {entry.path}")
        prepared.dropped.append((entry.schema, entry.name))
    record(warehouse, layout, origin, found, sorted(objects), awaited)
    warehouse.commit()
    return prepared


def _named_logs() -> tuple[Path | None, Path | None]:
    folder, config = os.environ.get("ROLECALL_DATA"), os.environ.get("ROLECALL_CONFIG")
    return Path(folder) if folder else None, Path(config) if config else None


def _land(origin: Origin, layout: Layout) -> frozenset[str]:
    verify = os.environ.get("ROLECALL_NO_VERIFY", "").lower() not in ("1", "true")
    return formats.land(origin.folder, layout.landing, config=origin.config, verify=verify).formats


def _restore_landing(held: Held, layout: Layout) -> Origin:
    """The landing may have been deleted, or filled with other logs by a build that then failed."""
    name, (folder, config) = layout.db.name, _named_logs()
    if not held.origin:
        raise RolecallError(
            f"{name} does not record which logs it was built from; set ROLECALL_DATA, and "
            f"{_WHOLE_BUILD}."
        )
    mapping = held.origin.config or held.origin.folder / formats.CONFIG_NAME
    if (folder and not held.came_from(folder)) or (
        config and config.resolve() != mapping.resolve()
    ):
        raise RolecallError(
            f"{name} holds {held}, but ROLECALL_DATA or ROLECALL_CONFIG names something else. "
            f"Unset it, or name another file in ROLECALL_DB, or {_WHOLE_BUILD} to replace them all."
        )
    if landing_key(layout) != held.landing_key:
        _land(held.next_origin(None, None), layout)
    if landing_key(layout) != held.landing_key:
        raise RolecallError(
            f"The logs of {nearby(held.origin.folder)}, their mapping or rolecall have changed "
            f"since {name} was built; {_WHOLE_BUILD}."
        )
    return held.origin


def _require_seeds(warehouse: DuckDBPyConnection, built: Sequence[Node]) -> None:
    """`rolecall build` leaves out the seeds of formats that its folder lacks."""
    for node in built:
        is_left = node.resource_type == "seed" and not node.is_selected
        if is_left and not warehouse.execute(f"from {node.entry.path} limit 1").fetchall():
            raise RolecallError(
                f"These logs have a format whose seeds are not loaded; run `dbt seed` first, or "
                f"{_WHOLE_BUILD}."
            )


def _added_columns(
    warehouse: DuckDBPyConnection, tables: Sequence[Entry]
) -> list[tuple[Entry, str]]:
    """Those of marts that have no description, and that their model does not name."""
    query = """select schema_name, table_name, column_name from duckdb_columns()
        where database_name = current_database() and schema_name = 'main' and comment is null"""
    marts = {path.stem: path for path in find_project().glob("models/marts/**/*.sql")}
    return [
        (Entry(schema, table), column)
        for schema, table, column in warehouse.execute(query).fetchall()
        if Entry(schema, table) in tables
        and table in marts
        and column not in re.findall(r"\w+", marts[table].read_text("utf-8"))
    ]
