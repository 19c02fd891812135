"""Lists what is in an attached warehouse, and which of it rolecall made."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.warehouse.connection import identifier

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
    where database_name = ?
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

    def within(self, catalog: str) -> str:
        return identifier(catalog, self.schema, self.name)

    def __str__(self) -> str:
        return f"{self.kind.replace('_', ' ')} {self.schema}.{self.name}".removesuffix(".")


def entries(connection: DuckDBPyConnection, catalog: str) -> list[Entry]:
    return [Entry(*row) for row in connection.execute(_OBJECTS, [catalog]).fetchall()]


def made_by_rolecall(connection: DuckDBPyConnection, catalog: str) -> set[Key]:
    listing = Entry("reference", "warehouse_objects")
    rows = connection.execute(
        f"select schema_name, object_name, object_type from {listing.within(catalog)}"
    ).fetchall()
    return {listing.key, Entry("main", "warehouse_info").key, *(Entry(*row).key for row in rows)}
