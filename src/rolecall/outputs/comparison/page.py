"""A comparison as HTML: one offline page, with its transcripts."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import chain, zip_longest

from duckdb import DuckDBPyConnection
from markupsafe import Markup, escape

from rolecall.common.terminal import visible_lines
from rolecall.outputs.comparison.digest import MAX_LISTED, on_problem
from rolecall.outputs.document import html
from rolecall.outputs.document.model import Block
from rolecall.warehouse.comparing.results import BenchmarkResult, Disagreement, Results
from rolecall.warehouse.connection import literal
from rolecall.warehouse.rows import Row, records
from rolecall.warehouse.transcripts import Transcript, clipped, transcripts

PAGE_START = r"<!doctype html>\s*<!-- rolecall compare -->"
MAX_TRANSCRIPT_BYTES = 5 * 10**6
MAX_RUNS = 3  # Of a side, on a problem.
MAX_STEPS = 100  # Of a run.
MAX_CHARS = 4000  # Of a text.
BATCH = 50  # Problems whose text is in memory at once.


@dataclass
class Entry:
    result: BenchmarkResult
    problem: Disagreement
    transcripts: Markup = field(default_factory=Markup)

    @property
    def slices(self) -> list[str]:
        return [f"{name} = {value}" for name, value in self.problem.slices.items()]

    @property
    def outcomes(self) -> tuple[str, str]:
        measure, it = self.result.measure, self.problem
        return (
            on_problem(measure, it.x_mean, it.n_x_runs),
            on_problem(measure, it.y_mean, it.n_y_runs),
        )


def render_page(warehouse: DuckDBPyConnection, results: Results, digest: Sequence[Block]) -> str:
    # The benchmarks take turns, so that the caps fall on all alike.
    by_benchmark = ([Entry(it, one) for one in it.disagreements] for it in results.benchmarks)
    entries = list(filter(None, chain(*zip_longest(*by_benchmark))))[:MAX_LISTED]
    _add_transcripts(warehouse, results, entries)
    script = (
        files("rolecall.outputs").joinpath("templates/comparison.js").read_text(encoding="utf-8")
    )
    return html.fill(
        "comparison",
        blocks=digest,
        limits=_limits(),
        results=results,
        entries=entries,
        n_disagreements=sum(it.x_only + it.y_only for it in results.benchmarks),
        n_with_transcripts=sum(bool(entry.transcripts) for entry in entries),
        slices=sorted({it for entry in entries for it in entry.slices}),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _add_transcripts(warehouse: DuckDBPyConnection, results: Results, entries: list[Entry]) -> None:
    room = MAX_TRANSCRIPT_BYTES
    for start in range(0, len(entries), BATCH):
        batch = entries[start : start + BATCH]
        for entry, sides in zip(batch, _read(warehouse, batch), strict=True):
            counts = (entry.problem.n_x_runs, entry.problem.n_y_runs)
            named = zip((results.x, results.y), sides, counts, strict=True)
            markup = html.fill("runs", sides=named, limits=_limits(), logged=_logged)
            if (room := room - len(markup.encode())) < 0:
                return
            entry.transcripts = Markup(markup)


def _read(
    warehouse: DuckDBPyConnection, entries: Sequence[Entry]
) -> Iterator[list[list[Transcript]]]:
    """For each entry, the runs of X and of Y."""
    keys = [
        [(cell.cell_id, it.problem.problem_uid) for cell in (it.result.x_cell, it.result.y_cell)]
        for it in entries
    ]
    values = ", ".join(f"({literal(cell)}, {literal(problem)})" for cell, problem in chain(*keys))
    query = f"""
        from main.trajectories
        semi join (values {values}) as wanted (cell_id, problem_uid) using (cell_id, problem_uid)
        order by replicate
    """
    runs: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for run in records(warehouse, query):
        runs[run["cell_id"], run["problem_uid"]].append(run)
    for entry, (x, y) in zip(entries, keys, strict=True):
        # Of repeats, those that show the disagreement come first.
        for key, did_better in (
            (x, not entry.problem.y_did_better),
            (y, entry.problem.y_did_better),
        ):
            runs[key].sort(key=lambda run: bool(run["final_correct_prereg"]), reverse=did_better)
    found: dict[tuple[str, str], list[Transcript]] = defaultdict(list)
    for it in transcripts(warehouse, [run for own in runs.values() for run in own[:MAX_RUNS]]):
        found[it.run["cell_id"], it.run["problem_uid"]].append(it)
    return ([found[key] for key in pair] for pair in keys)


def _limits() -> dict[str, int]:
    megabytes = MAX_TRANSCRIPT_BYTES // 10**6
    return {"megabytes": megabytes, "runs": MAX_RUNS, "steps": MAX_STEPS, "chars": MAX_CHARS}


def _logged(text: str) -> Markup:
    """Line breaks stay; control and direction characters are spelt out."""
    return escape(visible_lines(clipped(text, MAX_CHARS).replace("\r\n", "\n").expandtabs(4)))
