"""Fills rolecall's schema in PostgreSQL. No statement names another schema, or cascades to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection
from psycopg.sql import SQL, Identifier, Literal

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import Report
from rolecall.common.values import exact
from rolecall.outputs.publish.keys import declare_keys, drop_keys
from rolecall.outputs.publish.server import Server
from rolecall.warehouse.marts import SIMULATED, Mart, has_simulated_data
from rolecall.warehouse.rows import streamed

# Lists the tables that rolecall made in the schema. It replaces no others.
LEDGER = "rolecall_published"
MAX_NAME_BYTES = 63  # PostgreSQL would cut a longer name, and so reach another schema.

_TYPES = {
    "BOOLEAN": "boolean",
    "TINYINT": "smallint",
    "SMALLINT": "smallint",
    "INTEGER": "integer",
    "BIGINT": "bigint",
    "UBIGINT": "numeric",
    "HUGEINT": "numeric",
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "DATE": "date",
    "TIMESTAMP": "timestamp without time zone",
    "TIMESTAMP WITH TIME ZONE": "timestamp with time zone",
}
_RELATIONS = """
    select relname from pg_class inner join pg_namespace on relnamespace = pg_namespace.oid
    where nspname = %s
"""
_COLUMNS = """
    select attname, format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = to_regclass(%s) and attnum > 0 and not attisdropped order by attnum
"""


@dataclass
class Published:
    n_rows: int = 0
    n_with_nul: int = 0  # Values.
    refused_keys: list[str] = field(default_factory=list)


def publish(
    warehouse: DuckDBPyConnection,
    server: Server,
    schema: str,
    marts: Sequence[Mart],
    report: Report,
) -> Published:
    ours = _claim(server, schema, {mart.name for mart in marts})
    drop_keys(server, schema, ours)
    # A table of an earlier build must not stand beside this one's.
    for name in sorted(ours - {mart.name for mart in marts}):
        server.execute(SQL("drop table {}").format(Identifier(schema, name)))
    ledger = Identifier(schema, LEDGER)
    server.execute(SQL("delete from {}").format(ledger))

    label = f"{SIMULATED} " if has_simulated_data(warehouse) else ""
    published = Published()
    for done, mart in enumerate(marts):
        report("Copying the marts", done, len(marts))
        table = Identifier(schema, mart.name)
        _make_empty(server, table, mart)
        _comment(server, schema, mart, label)
        n_rows = _copy(warehouse, server, table, mart, published)
        server.execute(SQL("analyze {}").format(table))
        server.execute(SQL("insert into {} values (%s, %s)").format(ledger), [mart.name, n_rows])
        published.n_rows += n_rows
    published.refused_keys = declare_keys(warehouse, server, schema, marts)
    return published


def _claim(server: Server, schema: str, wanted: set[str]) -> set[str]:
    """Makes sure that the schema is rolecall's, and gives the tables that it put there."""
    if not 0 < len(schema.encode()) <= MAX_NAME_BYTES or "%" in schema:
        raise RolecallError(f"A schema's name must have 1 to {MAX_NAME_BYTES} bytes, and no %.")
    server.execute("select pg_advisory_xact_lock(hashtext(%s))", [f"rolecall publish {schema}"])
    server.execute("set local lock_timeout = '30s'")
    # `create schema if not exists` would need a right that a schema's owner may lack.
    if not server.execute("select 1 from pg_namespace where nspname = %s", [schema]).fetchall():
        server.execute(SQL("create schema {}").format(Identifier(schema)))

    present = {name for (name,) in server.execute(_RELATIONS, [schema])}
    ledger = Identifier(schema, LEDGER)
    if LEDGER not in present:
        if present:
            raise RolecallError(
                f"The schema {schema} holds tables that are not rolecall's and was left alone; "
                "name a new or empty one with --schema."
            )
        columns = "table_name text, n_rows bigint, published_at timestamptz default now()"
        server.execute(SQL("create table {} ({})").format(ledger, SQL(columns)))
        comment = "One row per table that `rolecall publish` made here, and will replace."
        server.execute(SQL("comment on table {} is {}").format(ledger, comment))
    ours = {name for (name,) in server.execute(SQL("select table_name from {}").format(ledger))}
    if taken := sorted((wanted & present) - ours):
        raise RolecallError(
            f"{schema}.{taken[0]} is not rolecall's and was left alone; "
            "rename it, or name another schema with --schema."
        )
    return ours & present


def _make_empty(server: Server, table: Identifier, mart: Mart) -> None:
    columns = [(column.name, _postgres_type(column.type)) for column in mart.columns]
    if server.execute(_COLUMNS, [table.as_string(server)]).fetchall() == columns:
        # This keeps the grants, indexes and views that people have put on the table.
        server.execute(SQL("truncate only {}").format(table))
        return
    definitions = (SQL("{} {}").format(Identifier(name), SQL(kind)) for name, kind in columns)
    server.execute(SQL("drop table if exists {}").format(table))
    server.execute(SQL("create table {} ({})").format(table, SQL(", ").join(definitions)))


def _comment(server: Server, schema: str, mart: Mart, label: str) -> None:
    text = label + (mart.comment or "")
    comments = [SQL("comment on table {} is {}").format(Identifier(schema, mart.name), text)]
    comments += [
        SQL("comment on column {} is {}").format(
            Identifier(schema, mart.name, column.name), Literal(column.comment)
        )
        for column in mart.columns
    ]
    server.execute(SQL("; ").join(comments))


def _copy(
    warehouse: DuckDBPyConnection, server: Server, table: Identifier, mart: Mart, done: Published
) -> int:
    def text(value: Any) -> str | None:
        """PostgreSQL cannot store NUL. U+FFFD takes its place, which keeps every length right."""
        if value is None:
            return None
        done.n_with_nul += "\0" in (whole := exact(value))
        return whole.replace("\0", "\ufffd")

    def texts(values: list[Any] | None) -> list[str | None] | None:
        return None if values is None else [*map(text, values)]

    cleaners = {"text": text, "text[]": texts}
    kinds = [_postgres_type(column.type) for column in mart.columns]
    textual = [(i, cleaners[kind]) for i, kind in enumerate(kinds) if kind in cleaners]
    with server.cursor() as cursor:
        with cursor.copy(SQL("copy {} from stdin").format(table)) as copy:
            for row in streamed(warehouse.execute(mart.query)).rows:
                values = list(row)
                for i, clean in textual:
                    values[i] = clean(values[i])
                copy.write_row(values)
        return cursor.rowcount


def _postgres_type(duckdb_type: str) -> str:
    """Spelt as PostgreSQL's catalog spells it. A type without a counterpart becomes text."""
    element = duckdb_type.removesuffix("[]")
    suffix = duckdb_type.removeprefix(element)
    if element.startswith("DECIMAL(") and element.endswith(")"):
        return element.replace("DECIMAL", "numeric") + suffix
    return _TYPES.get(element, "text") + suffix
