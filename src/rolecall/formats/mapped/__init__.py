"""Reads a user's own logs as `logs` in rolecall.yml describes them.

This picks values out of records and reads scores by their rule. What a run's records add up to
(first pass, outcome, attrition, duplicates) is decided in SQL.
"""

from typing import TYPE_CHECKING

from rolecall.intake.format import FileKind, Format

if TYPE_CHECKING:
    from rolecall.formats.mapped.options import Options

# These take no file until rolecall.yml names some.
RUNS = FileKind(
    "mapped",
    "mapped_runs",
    lists=(
        *("messages", "model_calls", "tool_calls", "answers"),
        *("verdicts", "events", "scores", "labels", "trusted_grades", "annotations"),
    ),
    version="7",
)
SIDE_ROWS = FileKind("side_table", "mapped_side_rows", has_collection=False)
PLAN = FileKind("plan", "mapped_plan", has_collection=False)


def configured(config: "Options") -> Format | None:
    if not config.logs:
        return None
    # A folder without a mapping is spared this import.
    from rolecall.formats.mapped.claims import mapped_format

    return mapped_format(FORMAT, config)


FORMAT = Format((PLAN, SIDE_ROWS, RUNS), configured=configured)
