"""Reads the `findings` mart, and condenses it for the terminal and the report."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from operator import attrgetter

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError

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
    """Less `incomplete_cell` where a format's own check gives the cell's log and cause.

    Both stay in the table, since a program may watch either.
    """
    cell = attrgetter("status", "collection", "benchmark_id", "actor_model", "arm")
    causes = ("_unfinished", "_no_samples")
    explained = {cell(it) for it in findings if it.check_name.endswith(causes)}
    return [
        it for it in findings if it.check_name != "incomplete_cell" or cell(it) not in explained
    ]


def tally(counts: Mapping[str, int]) -> str:
    """Such as `3 warn, 2 not checkable, 40 ok`."""
    statuses = [status for status in dict.fromkeys([*STATUSES, *counts]) if counts.get(status)]
    return ", ".join(f"{counts[it]:,} {it.replace('_', ' ')}" for it in statuses) or "none"


def split_sentences(message: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z`\d])", message)


def split_off_shared_ending(messages: Sequence[str]) -> tuple[list[str], str]:
    """Messages of one check end with the same advice, which is worth reading once."""
    split = [split_sentences(message) for message in messages]
    shared: list[str] = []
    while split[1:] and all(it[1:] and it[-1] == split[0][-1] for it in split):
        if re.search(r"\d", split[0][-1]):  # Counts stay with their scope, even if they are equal.
            break
        shared.insert(0, split[0][-1])
        split = [sentences[:-1] for sentences in split]
    return [" ".join(sentences) for sentences in split], " ".join(shared)
