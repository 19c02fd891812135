"""Several runs at once, each with its result and its steps, to be read side by side."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.common.values import readable
from rolecall.warehouse.rows import Row, records
from rolecall.warehouse.timeline import Step, among, is_score_only, steps_of


@dataclass(frozen=True)
class Transcript:
    run: Row
    scores: dict[str, float | None]
    steps: list[Step]

    @property
    def result(self) -> str:
        """Such as `failed, rating 3`."""
        run = self.run
        grade = "passed" if run["final_correct_prereg"] else "failed"
        grades = [] if is_score_only(run) else [grade if run["graded"] else "not graded"]
        scores = [f"{name} {readable(it)}" for name, it in self.scores.items()]
        return ", ".join(grades + scores) or "not scored"

    @property
    def facts(self) -> list[tuple[str, str]]:
        run = self.run
        line = "" if run["source_line"] is None else f":{run['source_line']}"
        facts = (
            ("Run", run["trajectory_id"]),
            ("Source", f"{run['source_file']}{line}"),
            ("Cause", run["attrition_cause"]),
            ("Stopped", run["hard_failure"] or run["stopping_condition"]),
            ("Error", run["error"]),
            ("Answer", run["final_answer_held"]),
        )
        return [(label, str(value)) for label, value in facts if value is not None]


def transcripts(warehouse: DuckDBPyConnection, runs: Sequence[Row]) -> list[Transcript]:
    """`runs` are rows of `trajectories`."""
    if not runs:
        return []
    ids = [run["trajectory_id"] for run in runs]
    scores: dict[str, dict[str, float | None]] = defaultdict(dict)
    for row in records(warehouse, f"from main.scores where {among(ids)} order by score_name"):
        scores[row["trajectory_id"]][row["score_name"]] = row["value"]
    steps = steps_of(warehouse, ids)
    return [Transcript(run, scores[it], steps[it].steps) for run, it in zip(runs, ids, strict=True)]


def clipped(text: str, limit: int) -> str:
    """The start and the end, since that is where a message usually gives its answer."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half:,} more characters]\n{text[-half:]}"
