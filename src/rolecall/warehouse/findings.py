"""Reads the `findings` mart."""

from dataclasses import dataclass, fields

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.errors import RolecallError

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


def read_findings(connection: DuckDBPyConnection) -> list[Finding]:
    """Worst first, with the findings of one status and check together."""
    columns = ", ".join(field.name for field in fields(Finding))
    try:
        rows = connection.execute(f"select {columns} from findings order by finding_order")
    except duckdb.CatalogException as error:
        raise RolecallError("This warehouse has no findings; run `rolecall build`.") from error
    return [Finding(*row) for row in rows.fetchall()]
