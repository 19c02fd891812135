"""The kinds of file that a mapping can name: logs, their side tables and a plan."""

from rolecall.intake.format import FileKind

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
