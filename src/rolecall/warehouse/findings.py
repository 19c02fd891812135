"""Reads the findings of the audit, and which results they touch."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.groups import grouped, keyed
from rolecall.warehouse.rows import Row, made, records

STATUSES = ("fail", "warn", "waived", "not_checkable", "ok")


@dataclass(frozen=True)
class Finding:
    check_name: str
    status: str
    collection: str | None
    benchmark_id: str | None
    actor_model: str | None
    arm: str | None
    vs_collection: str | None
    vs_arm: str | None
    vs_actor_model: str | None
    message: str
    waiver_reason: str | None
    question: str | None
    finding_order: int
    kind: str | None
    summary: str
    detail: str | None
    advice: str | None
    cell_ids: tuple[str, ...]
    is_echo: bool
    is_applicable: bool


@dataclass(frozen=True)
class Alarm(Finding):
    """A finding with the scope and the words of one cell, or X and Y, which are its `cell_ids`."""

    # The words with `{x}` and `{y}` for the two cells, if they name them.
    summary_template: str | None = None
    message_template: str | None = None


_ALARMS = """
    select
        places.*,
        check_name, status, waiver_reason, question, kind, is_echo, is_applicable,
        [id for id in [places.cell_id, places.vs_cell_id] if id is not null] as cell_ids
    from finding_cells as places
    inner join findings using (finding_order)
    order by finding_order, places.cell_id, places.vs_cell_id nulls first
"""


def read_findings(connection: DuckDBPyConnection) -> list[Finding]:
    """Worst first, with the findings of one status and check together."""
    return [made(Finding, row) for row in _read(connection, "from findings order by finding_order")]


class Alarms:
    """The failures, warnings and waived findings, by the results that they touch."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._by_cell = keyed(_read(connection, _ALARMS), "cell_id")

    def on(self, *cell_ids: str) -> list[Alarm]:
        """Those on any of these cells or on a pair of them, worst first.

        One cause that touches several of them comes once for each, with that cell's own counts.
        """
        given = set(cell_ids)
        rows = (row for cell_id in cell_ids for row in self._by_cell[cell_id])
        touching = (row for row in rows if given.issuperset(row["cell_ids"]))
        found = grouped(touching, ("finding_order", "collection", "actor_model", "arm"))
        return sorted((made(Alarm, row) for row, *_ in found), key=attrgetter("finding_order"))


def _read(connection: DuckDBPyConnection, query: str) -> list[Row]:
    try:
        return [row | {"cell_ids": tuple(row["cell_ids"])} for row in records(connection, query)]
    except duckdb.CatalogException as error:
        raise RolecallError("This warehouse has no findings; run `rolecall build`.") from error


def why_empty(connection: DuckDBPyConnection, collection: str | None = None) -> str:
    """Sentences to follow a refusal: a format knows why its files may hold no run."""
    query = """
        select message from findings
        where status = 'warn' and collection = coalesce(?, collection)
        order by check_name, message
    """
    found = connection.execute(query, [collection]).fetchone()
    return f" {found[0]}" if found else ""


def tally(counts: Mapping[str, int]) -> str:
    """Such as `3 warn, 2 not checkable, 40 ok`."""
    statuses = [status for status in dict.fromkeys([*STATUSES, *counts]) if counts.get(status)]
    return ", ".join(f"{counts[s]:,} {s.replace('_', ' ')}" for s in statuses) or "none"
