"""Lists what is in the warehouse that a connection uses, and which of it rolecall made."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.warehouse.rows import identifier

_OBJECTS = """
    select schema_name, name, kind from (
        select database_name, schema_name, table_name as name, 'table' as kind from duckdb_tables()
        union all
        select database_name, schema_name, view_name, 'view' from duckdb_views() where not internal
        union all
        select database_name, schema_name, index_name, 'index' from duckdb_indexes()
        union all
        select database_name, schema_name, sequence_name, 'sequence' from duckdb_sequences()
        union all
        select database_name, schema_name, type_name, 'type' from duckdb_types() where not internal
        union all
        select database_name, schema_name, function_name, function_type
        from duckdb_functions() where not internal
        union all
        select database_name, schema_name, '', 'schema' from duckdb_schemas() where not internal
    )
    where database_name = coalesce(?, current_database())
    group by all
    order by all
"""

# Kinds that cannot share a name.
_NAMESPACES = {"view": "table", "table_macro": "macro"}

Key = tuple[str, str, str]


@dataclass(frozen=True)
class Entry:
    schema: str
    name: str
    kind: str = "table"

    @property
    def key(self) -> Key:
        """Equal for two entries that DuckDB would take for the same object."""
        return self.schema.lower(), self.name.lower(), _NAMESPACES.get(self.kind, self.kind)

    @property
    def path(self) -> str:
        return identifier(self.schema, self.name)

    def within(self, catalog: str) -> str:
        return identifier(catalog, self.schema, self.name)

    def __str__(self) -> str:
        return f"{self.kind.replace('_', ' ')} {self.schema}.{self.name}".removesuffix(".")


ORIGIN = Entry("reference", "built_from")
_INFO = Entry("main", "warehouse_info")
_LISTING = Entry("reference", "warehouse_objects")
# A user may take the name of a mart that plain dbt has yet to make. Only dbt's has dbt's comment.
_TAKEN = f"""
    select schema_name, name from (
        select database_name, schema_name, table_name as name, comment from duckdb_tables()
        union all
        select database_name, schema_name, view_name, comment from duckdb_views()
    )
    inner join (select unnest(awaited, recursive := true) from {ORIGIN.path})
        on schema_name = mart_schema and lower(name) = mart
    where database_name = current_database() and not contains(coalesce(comment, ''), opening)
"""


def entries(connection: DuckDBPyConnection, catalog: str | None = None) -> list[Entry]:
    return [Entry(*row) for row in connection.execute(_OBJECTS, [catalog]).fetchall()]


def has_table(connection: DuckDBPyConnection, schema: str, name: str) -> bool:
    query = """from duckdb_tables()
        where database_name = current_database() and schema_name = ? and table_name = ?"""
    return bool(connection.execute(query, [schema, name]).fetchall())


def made_by_rolecall(connection: DuckDBPyConnection) -> set[Key]:
    queries = {
        _LISTING: "select [schema_name, object_name, object_type]",
        ORIGIN: "select unnest(objects)",
    }
    ours: set[Key] = set()
    for table, query in queries.items():
        if has_table(connection, table.schema, table.name):
            rows = connection.execute(f"{query} from {table.path}").fetchall()
            ours |= {table.key, *(Entry(*names).key for (names,) in rows)}
            if table is ORIGIN and rows:
                ours -= {Entry(*names).key for names in connection.execute(_TAKEN).fetchall()}
    return ours


def is_unfinished(connection: DuckDBPyConnection) -> bool:
    """Whether plain dbt made this file, and stopped or was selected short of `warehouse_info`.

    Such a file says which objects are rolecall's, or else has nothing but the empty schemas that
    dbt makes before intake runs.
    """
    if has_table(connection, _INFO.schema, _INFO.name):
        return False
    return bool(made_by_rolecall(connection)) or {e.kind for e in entries(connection)} <= {"schema"}
