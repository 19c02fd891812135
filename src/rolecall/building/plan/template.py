"""Makes every model's table as dbt would, but empty, so that a build only has to insert rows."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.building.origin import CREATE_ORIGIN
from rolecall.building.plan.steps import Step
from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line
from rolecall.warehouse.connection import connect, set_variables
from rolecall.warehouse.rows import identifier, literal


@dataclass(frozen=True)
class Shape:
    contract: list[str] | None  # Column definitions and constraints.
    comment: str
    column_comments: dict[str, str]


def add_empty_tables(
    path: Path, landing: Path, steps: list[Step], shapes: dict[str, Shape]
) -> None:
    with connect(path) as connection:
        set_variables(connection, landing)
        connection.begin()
        connection.execute(CREATE_ORIGIN)
        for step in steps:
            if step.name in shapes and step.kind != "test":
                try:
                    _create(connection, step, shapes[step.name])
                except duckdb.Error as error:
                    raise RolecallError(
                        f"The model {step.name} does not run ({first_line(error)})."
                    ) from error
        connection.execute("commit; checkpoint")


def _create(connection: DuckDBPyConnection, step: Step, shape: Shape) -> None:
    kind, relation = step.kind, step.relation
    query = f"from (\n{step.sql}\n)" + ("" if kind == "view" else " limit 0")
    connection.execute(f"create schema if not exists {relation.rpartition('.')[0]}")
    connection.execute(f"create {kind} {relation} as {query}")
    selected = _columns(connection, relation)
    if shape.contract and kind == "table":
        connection.execute(f"create or replace table {relation} ({', '.join(shape.contract)})")
        if differing := selected.items() ^ _columns(connection, relation).items():
            raise RolecallError(
                f"The model {step.name} breaks its contract: the columns or types of its query "
                f"and its yml differ in {', '.join(sorted({name for name, _ in differing}))}."
            )
    comments = {f"{kind} {relation}": shape.comment} | {
        f"column {relation}.{identifier(name)}": text
        for name, text in shape.column_comments.items()
        if name.lower() in selected
    }
    for subject, text in comments.items():
        if text:
            connection.execute(f"comment on {subject} is {literal(text)}")


def _columns(connection: DuckDBPyConnection, relation: str) -> dict[str, str]:
    return {row[0].lower(): row[1] for row in connection.execute(f"describe {relation}").fetchall()}
