"""Makes a warehouse of an earlier release read like today's, without changing its file.

What it lacks is supplied as views: a later column is null, and a later table has no rows. Both
are known from the project's descriptions and seeds, so a new one needs nothing here, unless its
value can be worked out from what was stored.
"""

import csv
from collections import defaultdict
from functools import cache
from typing import Any

from duckdb import DuckDBPyConnection

from rolecall.common.project import VERSION, find_project
from rolecall.warehouse.rows import identifier, literal

# Whether a finding's scope covers the cell `x`.
_OF_X = " and ".join(
    f"coalesce(stored.{part} = x.{part}, true)"
    for part in ("collection", "benchmark_id", "actor_model", "arm")
)
# Later columns that follow from stored ones, or from those above them.
DERIVED_COLUMNS = {
    # In 0.1.0, every run passed or failed.
    "main.trajectories": {"is_score_only": "false"},
    "main.attrition": {"n_score_only": "0", "n_unscored": "if(n_score_only = 0, 0, null)"},
    "main.cell_summary": {
        "weighted_correct": "n_correct",
        "weighted_first_pass_right": "n_first_pass_right",
        "n_with_outcome": "n",
    },
    "main.paired_contrasts": {"is_significant": "p_holm < 0.05", "family_size": "holm_family_size"},
    "main.comparisons": {"family_size": "holm_family_size"},
    "main.slice_comparisons": {"family_size": "holm_family_size"},
    "main.slice_summary": {"slices_differ": "p_slices_differ < 0.05"},
    "main.factor_effects": {"is_significant": "p < 0.05"},
    "main.findings": {
        "summary": "message",
        "kind": """case
            when check_name = 'underpowered_null' then 'power'
            when check_name = 'assumed_pairing' then 'pairing'
            when check_name in ('unread_files', 'pairs_left_out') then 'omission'
            when ends_with(check_name, '_no_pass') then 'no_accuracy' end""",
        "cell_ids": f"(select coalesce(list(x.cell_id), []) from cell_summary as x where {_OF_X})",
        "is_echo": "false",
        "is_applicable": "not starts_with(message, 'This needs ')",
    },
    "main.debate_gate_replay": {"accuracy_delta": "utility_w1 / 100"}
    | {f"net_w{w}".replace(".", "_"): f"{w} * n_prevented - n_lost" for w in (0.5, 1, 2, 4, 8)},
}
# Later tables that follow from stored ones, as queries. A column that a query leaves out is null.
DERIVED_TABLES = {
    "main.finding_cells": f"""
        select finding_order, x.cell_id, y.cell_id as vs_cell_id, summary, message,
            stored.collection, stored.benchmark_id, stored.actor_model, stored.arm,
            vs_collection, vs_arm, vs_actor_model
        from findings as stored
        inner join cell_summary as x on {_OF_X}
        left join cell_summary as y
            on (y.collection, y.benchmark_id, y.actor_model, y.arm)
            = (vs_collection, x.benchmark_id, coalesce(vs_actor_model, x.actor_model), vs_arm)
        where status in ('fail', 'warn', 'waived') and (vs_arm is null or y.cell_id is not null)"""
}

_FREE_TEXT = "reference.free_text_columns"
_SUPPLIED = "rolecall_supplied"  # DuckDB's own catalog of temporary views has only `main`.

# By the list, since a table of the user's may have the name of a later mart.
_STORED = """
    select schema_name || '.' || table_name, list(column_name)
    from duckdb_columns() as stored
    where database_name = current_database() and (schema_name, table_name) in (
        select schema_name, object_name from reference.warehouse_objects)
    group by all
"""


def earlier_release(warehouse: DuckDBPyConnection) -> str | None:
    """The version that built it, unless that is this one."""
    ((built_by,),) = warehouse.execute("select rolecall_version from warehouse_info").fetchall()
    return None if built_by == VERSION else str(built_by)


def advice_to_rebuild(warehouse: DuckDBPyConnection) -> str:
    """A sentence to follow one which says that something is empty or unknown."""
    if built_by := earlier_release(warehouse):
        return (
            f" rolecall {built_by} built this warehouse, and recorded less; "
            "`rolecall build FOLDER` brings it up to date, and keeps your own tables."
        )
    return ""


def supply_what_is_missing(warehouse: DuckDBPyConnection) -> None:
    if not earlier_release(warehouse):
        return
    ((catalog,),) = warehouse.execute("select current_database()").fetchall()
    stored = dict(warehouse.execute(_STORED).fetchall())
    tables, free_text = _todays_layout()
    queries = {name: f"from {identifier(catalog)}.{name}" for name in stored}
    # Today's marks hold for the same columns of any release, beside any that it stored itself.
    # Its findings may quote a sentence of the logs.
    free_text = [*free_text, "message"]
    marked = f"select unnest([{', '.join(map(literal, free_text))}]) as column_name"
    queries[_FREE_TEXT] = " union by name ".join(filter(None, [marked, queries.get(_FREE_TEXT)]))
    stored[_FREE_TEXT] = ["column_name"]
    schemas = [(catalog, "main"), (_SUPPLIED, "reference"), (catalog, "reference")]
    warehouse.execute(
        f"""attach if not exists ':memory:' as {_SUPPLIED} (read_only false);
        create schema if not exists {_SUPPLIED}.reference;
        set search_path = {literal(",".join(identifier(*schema) for schema in schemas))}"""
    )
    derived = [name for name in DERIVED_TABLES if name not in stored]
    for name in [*(name for name in tables if name not in derived), *derived]:
        if name in derived:
            queries[name] = DERIVED_TABLES[name]
            stored[name] = warehouse.sql(queries[name]).columns
        rules = DERIVED_COLUMNS.get(name, {}) if name in stored else {}
        wanted = {column: "null" for column in tables[name] if column not in rules} | rules
        added = [
            f"{rule} as {identifier(column)}"
            for column, rule in wanted.items()
            if column not in stored.get(name, ())
        ]
        if name not in stored:
            query = f"select {', '.join(added)} where false"
        elif added or name in (_FREE_TEXT, *derived):
            query = f"select {', '.join(['*', *added])} from ({queries[name]}) as stored"
        else:
            continue
        view = "temp view temp" if name.startswith("main.") else f"view {_SUPPLIED}"
        warehouse.execute(f"create or replace {view}.{name} as {query}")


@cache
def _todays_layout() -> tuple[dict[str, list[str]], list[str]]:
    """The columns of each seed and public table, and the names of those that hold free text."""
    import yaml  # Not at the top, as a current warehouse needs none of this.

    project, tables, free_text = find_project(), defaultdict(list), set()
    for path in project.glob("seeds/**/*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            tables[f"reference.{path.stem}"] = next(csv.reader(file))
    schemas = {
        path.stem: "reference" if "schema='reference'" in path.read_text("utf-8") else "main"
        for path in project.glob("models/marts/**/*.sql")
        if {"steps", "checks"}.isdisjoint(path.relative_to(project).parts)
    }
    for path in project.glob("models/marts/**/*.yml"):
        described: dict[str, Any] = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        for model in described.get("models", ()):
            for column in model.get("columns", ()) if model["name"] in schemas else ():
                tables[f"{schemas[model['name']]}.{model['name']}"].append(column["name"])
                if column.get("config", {}).get("meta", {}).get("free_text"):
                    free_text.add(column["name"])
    return dict(tables), sorted(free_text)
