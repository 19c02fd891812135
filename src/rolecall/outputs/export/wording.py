"""What the tables for a paper share: choosing rows, and wording names, counts and findings."""

from collections.abc import Collection, Mapping, Sequence

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.outputs.export.typeset import MISSING
from rolecall.outputs.names import Names
from rolecall.warehouse.marts import SIMULATED
from rolecall.warehouse.older import advice_to_rebuild
from rolecall.warehouse.rows import Row, records

# The values wanted in some columns. A column with none is not filtered.
Filters = Mapping[str, Collection[str]]

GROUP = ("collection", "benchmark_id", "actor_model")


def names(warehouse: DuckDBPyConnection) -> Names:
    return Names(records(warehouse, "from main.cell_summary"))


def chosen(warehouse: DuckDBPyConnection, mart: str, order: str, filters: Filters) -> list[Row]:
    rows = records(warehouse, f"from main.{mart} order by {order}")
    if not rows:
        raise RolecallError(
            f"The warehouse has no row in {mart}, so there is no table to write."
            + advice_to_rebuild(warehouse)
        )
    for column, wanted in filters.items():
        known = dict.fromkeys(str(row[column]) for row in rows)
        if unknown := [value for value in wanted if value not in known]:
            raise RolecallError(
                f"No such row of {mart} has the {column} {unknown[0]}; "
                f"choose among {', '.join(known)}."
            )
        rows = [row for row in rows if not wanted or str(row[column]) in wanted]
    return rows


def open_findings(warehouse: DuckDBPyConnection, rows: Sequence[Row]) -> list[str]:
    groups = {tuple(row[part] for part in GROUP) for row in rows}
    groups |= {tuple(row.get(f"vs_{part}") or row[part] for part in GROUP) for row in rows}
    query = "from main.findings where status in ('fail', 'warn', 'waived') order by finding_order"
    checks: dict[str, dict[str, None]] = {}
    for finding in records(warehouse, query):
        scope = [finding[part] for part in GROUP]
        if any(
            all(None in (a, b) or a == b for a, b in zip(scope, g, strict=True)) for g in groups
        ):
            checks.setdefault(finding["status"], {})[finding["check_name"]] = None
    listed = "; ".join(f"{status}: {', '.join(its)}" for status, its in checks.items())
    return [f"Audit findings on these collections and actors ({listed})."] if checks else []


def caption(text: str, rows: Sequence[Row]) -> str:
    return f"{SIMULATED} {text}" if any(row["is_simulated"] for row in rows) else text


def fraction(k: float | None, n: int | None) -> str:
    return MISSING if k is None or not n else f"{count(k)}/{n}"


def count(k: float | None) -> str:
    return MISSING if k is None else f"{k:.2f}".rstrip("0").rstrip(".")


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    if p < 1e-300:  # A double holds nothing much smaller, so this may be a 0 that is not one.
        return "<1e-300"
    return f"{p:.1e}" if p < 0.001 else f"{p:#.3g}"
