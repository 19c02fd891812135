"""The Roles release's own Parquet tables: its file names, columns, types and row order."""

from dataclasses import dataclass, replace
from pathlib import Path

import click
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.options import db_option, table_file_options
from rolecall.outputs.export.tables import Table, export_tables
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.marts import Mart, marts
from rolecall.warehouse.rows import identifier, literal
from rolecall.warehouse.text import messages_with_text

# The release keeps this benchmark's tables in data/, and each other's in a folder below it.
MAIN_BENCHMARK = "omnimath2"


@dataclass(frozen=True)
class Layout:
    mart: str
    order: str
    columns: str
    is_optional: bool = False


_RUN = "trajectory_key problem_uid arm actor_model"
LAYOUTS = {
    "trajectories": Layout(
        "trajectories",
        "trajectory_key",
        f"""{_RUN} actor_model_full evaluator_model run_id config_version benchmark_id domain
        graded first_pass_correct final_correct_prereg final_correct_asgraded first_pass_wrong
        cycles rounds_used submissions evaluator_calls actor_calls retries reviewer_first_route
        reviewer_never_declines functional_collapse unanimous_first_pass frozen_answer
        n_distinct_answers final_answer_held last_submitted_answer f18_mismatch f18_under_credited
        f13_n_low_chars_per_sec hard_failure attrition stopping_condition error wall_time_s
        started_at ended_at n_role_messages n_regeneration_rejects""",
    ),
    "role_messages": Layout(
        "messages",
        "trajectory_key, message_index",
        f"""{_RUN} message_index role outer_round inner_round attempt_index rejected text n_chars
        latency_s chars_per_sec used_reasoning_fallback finish_reason route answer_owner_after_turn
        validation_ok violated_constraint prompt_sha256_12 response_sha256_12 prompt_chars
        timestamp""",
    ),
    "evaluator_calls": Layout(
        "evaluator_calls",
        "trajectory_key, call_index",
        f"""{_RUN} call_index candidate_raw candidate_normalized verdict is_first_pass latency_s
        finish_reason timestamp evaluator_raw""",
    ),
    "enforcement_events": Layout(
        "enforcement_events",
        "trajectory_key, event_index",
        f"""{_RUN} event_index role outer_round inner_round attempt_index validation_ok was_rejected
        was_regenerated violated_constraint validation_detail n_violations all_violations
        soft_signals rejected_output_truncated_2000chars finish_reason used_reasoning_fallback
        latency_s prompt_sha256_12 prompt_chars timestamp""",
        is_optional=True,
    ),
    "adjudication": Layout(
        "adjudications",
        "item_id, repetition_index, vote_number",
        """item_id repetition_index judge_model judge_temperature rubric_version rubric_sha256_12
        prompt_sha256_12 judged_at_utc raw_judge_output judge_error parse_ok q1_semantic_redundancy
        q2_functional_redundancy q3_new_information q4_answer_influence
        q5_division_of_labour_present judge_reason problem_uid arm actor_model run_id
        config_version trajectory_correct automated_collapse_label trajectory_key""",
        is_optional=True,
    ),
}

# The release keeps times and lists as the text that Python's isoformat and json.dumps give.
_ISO_TIME = "replace(strftime({0}, '%Y-%m-%dT%H:%M:%S.%f'), '.000000', '') || '+00:00'"
_JSON_LIST = (
    "case when {0} is not null then '[' || coalesce("
    "array_to_string(list_transform({0}, lambda item: to_json(item)), ', '), '') || ']' end"
)
_RETYPED = {
    **dict.fromkeys(("timestamp", "started_at", "ended_at", "judged_at_utc"), _ISO_TIME),
    "all_violations": f"nullif({_JSON_LIST}, '[]')",
    "soft_signals": _JSON_LIST,
    "trajectory_correct": "cast({0} as double)",
}


@click.command("release-layout", short_help="One collection as the Roles release's own tables.")
@db_option
@table_file_options
@click.option("--collection", default="frozen", show_default=True, help="The one to write.")
def command(
    db: Path, out: Path, form: str, no_text: bool, raw: bool, force: bool, collection: str
) -> None:
    """Write one collection under the Roles release's file names, columns, types and row order."""
    with open_warehouse(db) as warehouse:
        tables = _tables(warehouse, collection, text=not no_text)
        export_tables(warehouse, tables, out, form, raw, force, f" of the collection {collection}")


def _tables(warehouse: DuckDBPyConnection, collection: str, *, text: bool) -> list[Table]:
    """One collection's tables. The layout has no column that could tell two collections apart."""
    by_name = {mart.name: mart for mart in marts(warehouse, text=text)}
    tables = []
    for benchmark in _benchmarks(warehouse, collection):
        where = f"collection = {literal(collection)} and benchmark_id = {literal(benchmark)}"
        for name, layout in LAYOUTS.items():
            rows = f"from main.{layout.mart} where {where}"
            if text and layout.mart == "messages":
                rows = f"from {messages_with_text(warehouse, where)}"
            if not layout.is_optional or warehouse.execute(f"select 1 {rows} limit 1").fetchall():
                stem = f"{_folder(benchmark)}/{name}"
                tables.append(_table(stem, layout, by_name[layout.mart], rows))
    return tables


def _table(stem: str, layout: Layout, mart: Mart, rows: str) -> Table:
    names = layout.columns.split()
    shown = {column.name: mart.shown(column) for column in mart.columns}
    columns = ", ".join(
        f"{_RETYPED.get(name, '{0}').format(shown[name])} as {identifier(name)}"
        for name in names
        if name not in mart.left_out
    )
    left_out = tuple(name for name in mart.left_out if name in names)
    query = f"select {columns} {rows} order by {layout.order}"
    return Table(stem, query, replace(mart, left_out=left_out))


def _benchmarks(warehouse: DuckDBPyConnection, collection: str) -> list[str]:
    rows = warehouse.execute(
        """select collection, benchmark_id, count(*) = count(distinct trajectory_key)
        from main.trajectories group by all order by all"""
    ).fetchall()
    chosen = {benchmark: is_keyed for name, benchmark, is_keyed in rows if name == collection}
    if not chosen:
        names = ", ".join(dict.fromkeys(row[0] for row in rows))
        raise RolecallError(
            f"There is no collection called {collection}; name one of {names} with --collection."
        )
    if None in chosen:
        raise RolecallError(
            f"Some runs in {collection} name no benchmark, so the release's layout has no place "
            "for them; export the marts instead."
        )
    if not all(chosen.values()):
        raise RolecallError(
            f"{collection} has repeated runs, which the release's trajectory_key cannot tell "
            "apart; export the marts instead."
        )
    return list(chosen)


def _folder(benchmark: str) -> str:
    # A name from a log must not lead out of the folder.
    safe = "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):02X}" for c in benchmark)
    return "data" if benchmark == MAIN_BENCHMARK else f"data/{safe}"
