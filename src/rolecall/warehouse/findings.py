"""Reads the findings of the audit, and which results they touch."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.warehouse.rows import records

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


_COLUMNS = ", ".join(field.name for field in fields(Finding))

# Each alarm with the scope, the words and the cells of one place that it touches.
_PLACES = f"""
    select {_COLUMNS} from (
        select
            places.*,
            check_name, status, waiver_reason, question, kind, is_echo, is_applicable,
            [id for id in [places.cell_id, places.vs_cell_id] if id is not null] as cell_ids
        from finding_cells as places
        inner join findings using (finding_order)
    )
    order by finding_order, cell_ids
"""


def read_findings(connection: DuckDBPyConnection) -> list[Finding]:
    """Worst first, with the findings of one status and check together."""
    return _read(connection, f"select {_COLUMNS} from findings order by finding_order")


class Alarms:
    """The failures, warnings and waived findings, by the results that they touch."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._by_cell: dict[str, list[Finding]] = defaultdict(list)
        for finding in _read(connection, _PLACES):
            self._by_cell[finding.cell_ids[0]].append(finding)

    def on(self, *cell_ids: str) -> list[Finding]:
        """Those on any of these cells or on a pair of them, worst first and each once.

        Each is worded for the place where it was met, and has that cell, or X and Y, as `cell_ids`.
        """
        given = set(cell_ids)
        found: dict[int, Finding] = {}
        for cell_id in cell_ids:
            for finding in self._by_cell.get(cell_id, ()):
                if finding.finding_order not in found and given.issuperset(finding.cell_ids):
                    found[finding.finding_order] = finding
        return [found[order] for order in sorted(found)]


def _read(connection: DuckDBPyConnection, query: str) -> list[Finding]:
    try:
        rows = records(connection, query)
    except duckdb.CatalogException as error:
        raise RolecallError("This warehouse has no findings; run `rolecall build`.") from error
    return [Finding(**row | {"cell_ids": tuple(row["cell_ids"])}) for row in rows]


def why_empty(connection: DuckDBPyConnection, collection: str | None = None) -> str:
    """Sentences to follow a refusal: a format knows why its files may hold no run."""
    query = """
        select message from findings
        where status = 'warn' and collection = coalesce(?, collection)
        order by check_name, message
    """
    found = connection.execute(query, [collection]).fetchone()
    return f" {found[0]}" if found else ""


def listed_checks(connection: DuckDBPyConnection) -> set[str]:
    """Also those that speak only when they find something."""
    rows = connection.execute("select check_name from reference.audit_checks").fetchall()
    return {name for (name,) in rows}


def without_echoes(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if not finding.is_echo]


def tally(counts: Mapping[str, int]) -> str:
    """Such as `3 warn, 2 not checkable, 40 ok`."""
    statuses = [status for status in dict.fromkeys([*STATUSES, *counts]) if counts.get(status)]
    return ", ".join(f"{counts[it]:,} {it.replace('_', ' ')}" for it in statuses) or "none"
