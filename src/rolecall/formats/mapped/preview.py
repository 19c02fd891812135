"""How a mapping reads its files, from a warehouse that is built only as far as their staging."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
from duckdb import DuckDBPyConnection

from rolecall.formats.mapped.checks import files_by_log
from rolecall.formats.mapped.notes import reading
from rolecall.formats.mapped.options import Options
from rolecall.formats.mapped.survey import field_names, logged_records, unmapped
from rolecall.intake.records import Fields
from rolecall.intake.source import SourceFile

MODELS = ("stg_mapped__records", "stg_mapped__answers")
N_RUNS = 3
N_MESSAGES = 3
N_LABELS = 8
N_ANSWERS = 3  # Of those that were parsed, and as many of those that were not.

Row = dict[str, Any]

_PLACED = "(from staging.stg_mapped__records where unplaceable_reason is null)"
_CELL = "collection, benchmark_id, actor_model_full, arm"


@dataclass(frozen=True)
class Run:
    place: str
    records: list[Fields]
    messages: list[Fields]
    scores: list[Fields]
    labels: list[Fields]


@dataclass(frozen=True)
class Preview:
    files: list[Row]
    unreadable: list[Row]  # Each `reason`, with its count `n` and its first `place`.
    cells: list[Row]
    runs: list[Run]
    scores: Counter[tuple[str, str | None, str]]  # By field, logged value and reading.
    measures: list[Row]  # Each of `scores`, with its counts and its ends.
    labels: list[Row]  # Each slice, factor and condition, with its commonest values.
    gold: list[Row]  # The records to be graded by gold, counted by what they `lack`.
    answers: list[Row]  # A few of the parsed and of the unparsed, each with the count of its kind.
    unmapped: dict[str, list[str]]


def read_preview(staged: DuckDBPyConnection, folder: Path, config: object) -> Preview:
    files = _rows(staged, f"from {_landed('files')}")
    unreadable = f"""
        select reason, count(*) as n,
            first(concat(source_file, ':', source_line) order by source_file, record_number)
                as place
        from (
            select source_file, source_line, record_number, reason from {_landed("set_aside")}
            union all
            select source_file, source_line, record_number, unplaceable_reason
            from staging.stg_mapped__records where unplaceable_reason is not null
        )
        group by reason order by n desc, reason"""
    cells = f"""
        select [{_CELL}] as cell, count(distinct problem_uid) as n_problems, count(*) as n_records
        from {_PLACED} group by all order by all"""
    gold = f"""
        select nullif(lack_to_grade, 'no_answer') as lack, count(*) as n
        from {_PLACED} inner join staging.stg_mapped__golds using (source_file, record_number)
        where gold_grades is not null group by all order by lack nulls first"""
    return Preview(
        files,
        _rows(staged, unreadable),
        _rows(staged, cells),
        _examples(staged),
        _scores(staged),
        _measures(staged),
        _labels(staged),
        _rows(staged, gold),
        _answers(staged),
        _unmapped(config, folder, files) if isinstance(config, Options) else {},
    )


def _landed(table: str) -> str:
    parts = f"getvariable('rolecall_landing') || '/{table}/*.parquet'"
    return f"read_parquet({parts}, hive_partitioning = false)"


def _landed_records() -> str:
    runs, details = _landed("mapped_runs"), _landed("mapped_runs_details")
    return f"(from {runs} as runs left join {details} using (source_file, record_number))"


def _rows(staged: DuckDBPyConnection, query: str, *parameters: object) -> list[Row]:
    rows: list[Row] = staged.sql(query, params=parameters or None).to_arrow_table().to_pylist()
    return rows


def _scores(staged: DuckDBPyConnection) -> Counter[tuple[str, str | None, str]]:
    query = f"""
        select score_field, logged_outcome, outcome, ungraded_cause, count(*) as n
        from (
            select score_field, logged_outcome, outcome, ungraded_cause
            from {_landed_records()} where not is_score_only and gold_grades is null
            union all
            select 'verdicts', record ->> 'logged_outcome', cast(record ->> 'outcome' as int), null
            from {_landed("mapped_runs_verdicts")}
        )
        group by all"""
    scores: Counter[tuple[str, str | None, str]] = Counter()
    for row in _rows(staged, query):
        scores[row["score_field"], row["logged_outcome"], reading(row)] += row["n"]
    return scores


def _measures(staged: DuckDBPyConnection) -> list[Row]:
    query = f"""
        select name, count(*) as n, count(value) as n_numbers, min(value) as lowest,
            max(value) as highest,
            count(*) filter (value not between range_low and range_high) as n_outside,
            count(unreadable) as n_unreadable, min(unreadable) as unreadable
        from {_landed("mapped_runs_scores")} group by name order by min(position), name"""
    return _rows(staged, query)


def _labels(staged: DuckDBPyConnection) -> list[Row]:
    query = f"""
        with counts as (
            select kind, name, value, count(*) as n
            from {_landed("mapped_runs_labels")} group by all
        )
        select kind, name, count(*) as n_values,
            list(struct_pack(value, n) order by n desc, value)[:{N_LABELS}] as commonest
        from counts group by kind, name order by kind desc, name"""
    return _rows(staged, query)


def _answers(staged: DuckDBPyConnection) -> list[Row]:
    query = f"""
        with chosen as (
            select *, count(*) over kind as n
            from staging.stg_mapped__answers
            window kind as (partition by answer is null)
            qualify row_number() over (kind order by md5(trajectory_id || agent || round_number))
                <= {N_ANSWERS}
        )
        select chosen.agent, round_number, chosen.answer, chosen.gold, n,
            right(any_value(messages.text), 50) as ending
        from chosen inner join staging.stg_mapped__holders as records using (trajectory_id)
        left join {_landed("mapped_runs_messages")} as messages
            on (records.source_file, records.record_number, message_index - n_earlier_messages)
                = (messages.source_file, messages.record_number, messages.position)
        group by trajectory_id, chosen.agent, round_number, chosen.answer, chosen.gold, n
        order by chosen.answer is null, round_number, chosen.agent, trajectory_id"""
    return _rows(staged, query)


def _examples(staged: DuckDBPyConnection) -> list[Run]:
    """The first, middle and last run, which tend to lie in different cells."""
    query = f"""
        with numbered as (
            select *, dense_rank() over (order by {_CELL}, problem_uid, logged_repeat) - 1 as run
            from {_PLACED}
        )
        select list(landed order by numbered.attempt, source_file, record_number) as records
        from numbered inner join {_landed_records()} as landed
            using (source_file, record_number)
        where run in (select (select max(run) from numbered) * n // {N_RUNS - 1}
            from range({N_RUNS}) as places (n))
        group by run order by run"""
    runs = []
    for run in _rows(staged, query):
        first, last = run["records"][0], run["records"][-1]
        messages = _items(staged, "messages", first, N_MESSAGES)
        runs.append(
            Run(
                f"{first['source_file']}:{first['source_line']}",
                run["records"],
                # A message's text lands beside the rest of it.
                [orjson.loads(row["record"]) | row for row in messages],
                _items(staged, "scores", last, N_LABELS),
                _items(staged, "labels", last, N_LABELS),
            )
        )
    return runs


def _items(staged: DuckDBPyConnection, name: str, record: Row, limit: int) -> list[Fields]:
    query = f"""from {_landed(f"mapped_runs_{name}")}
        where source_file = ? and record_number = ? order by position limit {limit}"""
    return _rows(staged, query, record["source_file"], record["record_number"])


def _unmapped(config: Options, folder: Path, rows: list[Row]) -> dict[str, list[str]]:
    names = [row["source_file"] for row in rows if row["source_format"] == "mapped"]
    files = [SourceFile(folder / name, name) for name in names]
    return {
        ", ".join(log.files): unmapped(
            filter(log.shares_files, config.logs), field_names(logged_records(log, taken))
        )
        for log, taken in zip(config.logs, files_by_log(config, files), strict=True)
    }
