"""A select may use an alias that it has just made, but DuckDB prefers a column of that name."""

import json

import duckdb

from rolecall.warehouse.connection import connect, set_variables


def inner(node):
    values = node.values() if isinstance(node, dict) else node
    return [value for value in values if isinstance(value, dict | list)]


def selects(node, ctes=()):
    """Each select, with the CTEs that it can see."""
    if isinstance(node, dict) and "cte_map" in node:
        for cte in node["cte_map"]["map"]:
            yield from selects(cte, ctes)
            ctes = (*(one for one in ctes if one["key"] != cte["key"]), cte)
        if node["type"] == "SELECT_NODE":
            yield node, ctes
        node = node | {"cte_map": None}
    for child in inner(node):
        yield from selects(child, ctes)


def bare_names(node, aggregates):
    """Outside aggregates, windows and subqueries, where a column is plainly meant."""
    if isinstance(node, dict):
        if node.get("class") == "COLUMN_REF":
            return {".".join(node["column_names"])}
        if node.get("class") in ("SUBQUERY", "WINDOW") or node.get("function_name") in aggregates:
            return set()
    return {name for child in inner(node) for name in bare_names(child, aggregates)}


def hidden_aliases(connection, sql):
    """Those that a later expression of their select names, and that are a column of its tables."""
    query = "select function_name from duckdb_functions() where function_type = 'aggregate'"
    aggregates = {name for (name,) in connection.execute(query).fetchall()}
    (tree,) = connection.execute("select json_serialize_sql(?)", [sql]).fetchone()
    for select, ctes in selects(json.loads(tree)["statements"]):
        made, used = set(), set()
        for column in select["select_list"]:
            used |= made & bare_names(column, aggregates)
            # One that only reworks the column of its name is not mistaken for it.
            if column["alias"] and not any(
                name.rpartition(".")[2] == column["alias"] for name in bare_names(column, ())
            ):
                made.add(column["alias"])
        for name in used:
            if is_column(connection, name, select["from_table"], ctes):
                yield name


def is_column(connection, name, tables, ctes):
    (tree,) = connection.execute("select json_serialize_sql(?)", [f'select "{name}"']).fetchone()
    probe = json.loads(tree)
    probe["statements"][0]["node"] |= {"from_table": tables, "cte_map": {"map": ctes}}
    (sql,) = connection.execute("select json_deserialize_sql(?)", [json.dumps(probe)]).fetchone()
    try:
        connection.execute(f"describe {sql}")
    except (duckdb.BinderException, duckdb.CatalogException):
        return False
    return True


def test_a_hidden_alias_is_found():
    sql = "with t as (select 1 as n, 2 as m) select m as n, m as k, n + k as total from t"
    assert list(hidden_aliases(duckdb.connect(), sql)) == ["n"]


def test_no_model_names_an_alias_that_a_column_hides(sample):
    with connect(sample.path, read_only=True) as connection:
        set_variables(connection, sample.landing)
        queries = {step.name: step.query for step in sample.plan.steps if step.sql}
        found = {name: sorted(hidden_aliases(connection, sql)) for name, sql in queries.items()}
    assert not (faults := {name: names for name, names in found.items() if names}), str(faults)
