"""Holds two warehouses to the same catalog and the same rows."""

from support.small_parts import public_tables

CATALOG = {
    "tables": "select schema_name, table_name, comment from duckdb_tables()",
    "columns": """select schema_name, table_name, column_index, column_name, data_type,
        is_nullable, comment from duckdb_columns() where not internal""",
    "constraints": "select schema_name, table_name, constraint_text from duckdb_constraints()",
    # DuckDB prints the items of a `replace` in no fixed order.
    "macros": r"""select schema_name, function_name, comment,
        list_sort(regexp_extract_all(macro_definition, '\w+|\S'))::string
        from duckdb_functions() where not internal""",
}


def assert_equal(ours, reference, schemas):
    for name, query in CATALOG.items():
        assert set(ours.rows(query)) == set(reference.rows(query)), name
    tables = [
        f"{table[0]}.{table[1]}" for table in ours.rows(CATALOG["tables"]) if table[0] in schemas
    ]
    tables = [name for name in tables if name != "reference.built_from"]
    assert "main.figures" in tables
    assert public_tables(ours, tables, without="") == public_tables(reference, tables, without="")
