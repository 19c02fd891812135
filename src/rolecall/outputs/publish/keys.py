"""Declares the marts' keys in PostgreSQL, from which BI tools learn the joins."""

from collections.abc import Collection, Sequence
from itertools import product

from duckdb import DuckDBPyConnection
from psycopg import IntegrityError, errors
from psycopg.sql import SQL, Composed, Identifier

from rolecall.outputs.publish.server import Server
from rolecall.warehouse.marts import Mart
from rolecall.warehouse.rows import identifier

# The star: columns that refer to the key of a table, in whichever mart they occur.
REFERENCES = {
    ("cell_id",): "cells",
    ("vs_cell_id",): "cells",
    ("trajectory_id",): "trajectories",
    ("benchmark_id", "problem_uid"): "problems",
}

_KEYS = (
    "select object_name, key_columns from reference.warehouse_objects where schema_name = 'main'"
)
_DECLARED = r"""
    select relname, conname, array(
        select attname::text from pg_attribute
        where attrelid = conrelid and attnum = any(conkey) and contype = 'p')
    from pg_constraint
    inner join pg_class on conrelid = pg_class.oid
    inner join pg_namespace on relnamespace = pg_namespace.oid
    where nspname = %s and relname = any(%s) and conname like 'rolecall\_%%'
    order by contype = 'f' desc
"""


def drop_keys(server: Server, schema: str, tables: Collection[str]) -> None:
    """Those that rolecall declared, since they would stop a table from being emptied."""
    for table, key, required in server.execute(_DECLARED, [schema, list(tables)]).fetchall():
        steps = [SQL("drop constraint {}").format(Identifier(key))]
        steps += [SQL("alter {} drop not null").format(Identifier(name)) for name in required]
        for step in steps:
            server.execute(SQL("alter table {} {}").format(Identifier(schema, table), step))


def declare_keys(
    warehouse: DuckDBPyConnection, server: Server, schema: str, marts: Sequence[Mart]
) -> list[str]:
    """Gives those that the rows do not allow, such as a waived key or one too long to index."""
    refused = []

    def declare(table: str, name: str, rule: Composed, about: str) -> bool:
        add = SQL("alter table {} add constraint {} {}")
        try:
            with server.transaction():
                server.execute(add.format(Identifier(schema, table), Identifier(name), rule))
        except (IntegrityError, errors.ProgramLimitExceeded, errors.InvalidTableDefinition):
            refused.append(about)
            return False
        return True

    columns = {mart.name: {column.name for column in mart.columns} for mart in marts}
    keys = {}
    for table, key in warehouse.execute(_KEYS).fetchall():
        if key and columns.get(table, set()).issuperset(key):
            # A primary key can have no null, which in a scope means "does not apply".
            nulls = " or ".join(f"{identifier(column)} is null" for column in key)
            query = f"select 1 from {identifier('main', table)} where {nulls} limit 1"
            kind = SQL("unique") if warehouse.execute(query).fetchall() else SQL("primary key")
            rule = SQL("{} ({})").format(kind, _listed(key))
            if declare(table, f"rolecall_{table}_key", rule, f"the key of {table}"):
                keys[table] = key
    for table, (own, parent) in product(columns, REFERENCES.items()):
        if parent != table and parent in keys and columns[table].issuperset(own):
            rule = SQL("foreign key ({}) references {} ({})").format(
                _listed(own), Identifier(schema, parent), _listed(keys[parent])
            )
            declare(table, f"rolecall_to_{own[-1]}", rule, f"the join of {table} to {parent}")
    return refused


def _listed(columns: Sequence[str]) -> Composed:
    return SQL(", ").join(map(Identifier, columns))
