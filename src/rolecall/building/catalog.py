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


_INFO = Entry("main", "warehouse_info")
_LISTING = Entry("reference", "warehouse_objects")
_SCHEMAS = ("staging", "intermediate", "reference")


def entries(connection: DuckDBPyConnection, catalog: str) -> list[Entry]:
    return [Entry(*row) for row in connection.execute(_OBJECTS, [catalog]).fetchall()]


def made_by_rolecall(connection: DuckDBPyConnection, catalog: str) -> set[Key]:
    if _LISTING.key not in _relations(connection, catalog):
        return set()
    rows = connection.execute(
        f"select schema_name, object_name, object_type from {_LISTING.within(catalog)}"
    ).fetchall()
    return {_LISTING.key, _INFO.key, *(Entry(*row).key for row in rows)}


def is_unfinished(connection: DuckDBPyConnection, catalog: str) -> bool:
    """Whether a plain `dbt build` of this project stopped before it wrote `warehouse_info`.

    Such a file has the list of rolecall's objects, or else nothing but the schemas that dbt makes
    before intake runs.
    """
    relations = _relations(connection, catalog)
    if relations:
        return _LISTING.key in relations and _INFO.key not in relations
    return set(entries(connection, catalog)) == {Entry(name, "", "schema") for name in _SCHEMAS}


def _relations(connection: DuckDBPyConnection, catalog: str) -> set[Key]:
    query = "select table_schema, table_name from information_schema.tables where table_catalog = ?"
    return {Entry(*row).key for row in connection.execute(query, [catalog]).fetchall()}
