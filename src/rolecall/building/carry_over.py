"""Copies whatever users made in the old warehouse into the new one, or refuses the build."""

from collections.abc import Collection, Iterable, Sequence
from graphlib import TopologicalSorter

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.building.catalog import Entry, Key, entries, made_by_rolecall
from rolecall.building.layout import CATALOG, Layout
from rolecall.building.previous import PREVIOUS
from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line
from rolecall.warehouse.rows import identifier, literal

_OUTLINE = "rolecall_outline"
# Private tables change their columns between releases, but a mart never loses one.
_ADDED_COLUMNS = f"""
    select schema_name, table_name, column_name
    from duckdb_columns()
    where database_name in ('{PREVIOUS}', '{CATALOG}')
        and (schema_name = 'main' or $is_same_project)
    qualify count(distinct database_name) over (partition by schema_name, table_name) = 2
        and bool_and(database_name = '{PREVIOUS}')
            over (partition by schema_name, table_name, column_name)
    order by all
"""


def carry_over(connection: DuckDBPyConnection, layout: Layout, is_same_project: bool) -> list[str]:
    """Copies from the attached PREVIOUS into the staged file. Returns notes for the user."""
    try:
        old = entries(connection, PREVIOUS)
        ours = made_by_rolecall(connection)
        connection.execute(f"attach {literal(layout.staged)} as {CATALOG}; use {CATALOG}")
        new = {entry.key for entry in entries(connection, CATALOG)}
        theirs = [entry for entry in old if entry.key not in ours]
        refuse_taken_names(theirs, new, layout)
        added = connection.execute(_ADDED_COLUMNS, {"is_same_project": is_same_project}).fetchall()
        refuse_added_columns([(Entry(*row[:2]), row[2]) for row in added], layout)
        theirs = [entry for entry in theirs if entry.key not in new]
        if theirs:
            _copy_definitions(connection, [entry for entry in old if entry.key in ours])
            _copy_rows(connection, [entry for entry in theirs if entry.kind == "table"])
            _copy_indexes_on_our_tables(connection)
            _require_all(connection, theirs)
        notes = _broken_views(connection, theirs)
        connection.execute(f"checkpoint {CATALOG}; use {PREVIOUS}; detach {CATALOG}")
    except duckdb.Error as error:
        raise RolecallError(
            f"Your own objects in {layout.db} could not be carried over ({first_line(error)}), "
            "so it was left as it was."
        ) from error
    return notes


def refuse_taken_names(theirs: Iterable[Entry], needed: Collection[Key], layout: Layout) -> None:
    for entry in theirs:
        if entry.key in needed and entry.kind != "schema":
            raise RolecallError(
                f"rolecall now needs the name of your {entry} in {layout.db}; "
                "rename yours and build again."
            )


def refuse_added_columns(added: Sequence[tuple[Entry, str]], layout: Layout) -> None:
    """Rows come and go between builds, so a column of the user's cannot be kept in place."""
    if added:
        table, column = added[0]
        names = ", ".join(f"{table.name}.{column}" for table, column in added)
        raise RolecallError(
            f"A build would drop what you added to rolecall's tables ({names}), so "
            f"{layout.db.name} was left alone. Move it to a table of your own, which builds keep: "
            f"create table my_{table.name} as from {table.schema}.{table.name}; "
            f"alter table {table.schema}.{table.name} drop column {identifier(column)}"
        )


def _copy_definitions(connection: DuckDBPyConnection, ours: list[Entry]) -> None:
    # COPY FROM DATABASE keeps constraints, defaults, comments and the state of sequences, in
    # dependency order, but takes no filter. So it goes by way of an empty outline that we prune.
    connection.execute(f"attach ':memory:' as {_OUTLINE}")
    connection.execute(f"copy from database {PREVIOUS} to {_OUTLINE} (schema)")
    for entry in ours:
        kind = "macro table" if entry.kind == "table_macro" else entry.kind
        connection.execute(f"drop {kind} {entry.within(_OUTLINE)}")
    connection.execute(f"copy from database {_OUTLINE} to {CATALOG} (schema)")


def _copy_rows(connection: DuckDBPyConnection, tables: list[Entry]) -> None:
    by_key = {table.key: table for table in tables}
    parents: dict[Entry, set[Entry]] = {table: set() for table in tables}
    for schema, child, parent in connection.execute(
        "select schema_name, table_name, referenced_table from duckdb_constraints() "
        "where database_name = ? and constraint_type = 'FOREIGN KEY'",
        [PREVIOUS],
    ).fetchall():
        if {Entry(schema, child).key, Entry(schema, parent).key} <= by_key.keys():
            parents[Entry(schema, child)].add(by_key[Entry(schema, parent).key])

    order = TopologicalSorter({table: parents[table] - {table} for table in tables})
    for table in order.static_order():
        columns = ", ".join(_stored_columns(connection, table))
        source = table.within(PREVIOUS)
        insert = f"insert into {table.within(CATALOG)} ({columns}) select {columns} from {source}"
        if table in parents[table]:
            # DuckDB checks a key into the same table against earlier statements only.
            rows = connection.execute(f"select rowid from {source} order by rowid").fetchall()
            connection.begin()
            connection.executemany(f"{insert} where rowid = ?", rows or [(-1,)])
            connection.commit()
        else:
            connection.execute(insert)


def _stored_columns(connection: DuckDBPyConnection, table: Entry) -> list[str]:
    """The columns that are not generated. DuckDB 1.5 tells only by refusing to insert."""
    stored = []
    for column, *_ in connection.execute(f"describe {table.within(CATALOG)}").fetchall():
        name = identifier(column)
        try:
            connection.execute(f"explain insert into {table.within(CATALOG)} ({name}) select null")
        except duckdb.BinderException as error:
            if "generated column" not in str(error):
                raise
        else:
            stored.append(name)
    return stored


def _copy_indexes_on_our_tables(connection: DuckDBPyConnection) -> None:
    """These left the outline together with their tables."""
    indexes = "select schema_name, index_name, sql, comment from duckdb_indexes()"
    rows = connection.execute(f"{indexes} where database_name = ?", [PREVIOUS]).fetchall()
    present = {entry.key for entry in entries(connection, CATALOG)} if rows else set()
    for schema, name, sql, comment in rows:
        index = Entry(schema, name, "index")
        if index.key not in present:
            connection.execute(sql)
            if comment is not None:
                target = index.within(CATALOG)
                connection.execute(f"comment on index {target} is {literal(comment)}")


def _require_all(connection: DuckDBPyConnection, theirs: list[Entry]) -> None:
    present = {entry.key for entry in entries(connection, CATALOG)}
    for entry in theirs:
        if entry.key not in present:
            raise RolecallError(f"Your {entry} could not be carried over, so nothing was replaced.")


def _broken_views(connection: DuckDBPyConnection, theirs: list[Entry]) -> list[str]:
    def reads(view: Entry, catalog: str) -> bool:
        try:
            connection.execute(f"use {catalog}; describe from {view.within(catalog)}")
        except duckdb.Error:
            return False
        return True

    return [
        f"Your {entry} was kept, but reads something that this build no longer has."
        for entry in theirs
        if entry.kind == "view" and reads(entry, PREVIOUS) and not reads(entry, CATALOG)
    ]
