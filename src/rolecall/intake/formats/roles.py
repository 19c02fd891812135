"""Roles traces: one record for each run of a team on a problem."""

from pathlib import Path

from rolecall.intake.formats.base import Format
from rolecall.intake.records import Fields
from rolecall.intake.release import is_release_root
from rolecall.intake.source import SourceFile, without_compression

LISTS = ("messages", "evaluator_history", "regeneration_events")
# Not `benchmark_id` or `domain`: a list of problems has those too.
RUN_KEYS = frozenset(
    (
        *LISTS,
        "actor_calls",
        "actor_model",
        "arm",
        "config_version",
        "correct",
        "evaluator_calls",
        "evaluator_model",
        "final_answer",
        "hard_failure",
        "inner_used",
        "rounds_used",
        "run_id",
        "started_at",
        "stopping_condition",
        "wall_time_s",
    )
)


def is_trace(record: Fields) -> bool:
    return "problem_uid" in record and not RUN_KEYS.isdisjoint(record)


def why_not_traces(file: SourceFile) -> str | None:
    if without_compression(file.name).endswith(".infra_failed.jsonl"):
        return "a log of infrastructure failures, not of runs"
    return None


def is_release_tooling(folder: Path) -> bool:
    return folder.name in ("config", "scripts") and is_release_root(folder.parent)


TRACES = Format(
    name="roles",
    table="roles_traces",
    matches=is_trace,
    lists=LISTS,
    skips=why_not_traces,
    prunes=is_release_tooling,
)
