"""A comparison as HTML: one offline page, with its transcripts."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import accumulate, chain, count, zip_longest

from duckdb import DuckDBPyConnection
from markupsafe import Markup, escape

from rolecall.common.groups import grouped
from rolecall.common.terminal import clipped, visible, visible_lines
from rolecall.outputs.comparison.digest import MAX_LISTED, outcomes, show_command
from rolecall.outputs.document import html
from rolecall.outputs.document.model import Block
from rolecall.outputs.names import problem_handle, problem_labels
from rolecall.warehouse.comparing.alignment import Alignment, aligned
from rolecall.warehouse.comparing.results import BenchmarkResult, Disagreement, Results
from rolecall.warehouse.rows import Row, records
from rolecall.warehouse.transcripts import RUN_COLUMNS, among, transcripts

PAGE_START = r"<!doctype html>\s*<!-- rolecall compare -->"
MAX_TRANSCRIPT_BYTES = 5 * 10**6
MAX_READ_PER_BYTE = 20  # Texts are read whole before they are cut, and this bounds the memory.
MAX_RUNS = 3  # Of a side, on a problem.
MAX_STEPS = 100  # Of a pair of runs. Those at their parting or with an annotation come on top.
MAX_CHARS = 4000  # Of a text.


@dataclass(eq=False)
class Entry:
    result: BenchmarkResult
    problem: Disagreement
    label: str
    command: str
    sides: list[list[Row]] = field(default_factory=list)  # The runs of X and of Y to be shown.
    transcripts: Markup = field(default_factory=Markup)

    @property
    def handle(self) -> str:
        return problem_handle(self.problem.problem_uid)

    @property
    def slices(self) -> list[str]:
        return [visible(f"{name} = {value}") for name, value in self.problem.slices.items()]

    @property
    def outcomes(self) -> tuple[str, str]:
        return outcomes(self.result.measure, self.problem)

    @property
    def is_graded(self) -> bool:
        return not (self.problem.n_x_ungraded or self.problem.n_y_ungraded)

    @property
    def runs(self) -> list[Row]:
        return list(chain(*self.sides))


def render_page(
    warehouse: DuckDBPyConnection,
    results: Results,
    digest: Sequence[Block],
    arguments: Sequence[str],
) -> str:
    """`arguments` name the two sides to `rolecall show`."""
    found = [(result, one) for result in results.benchmarks for one in result.disagreements]
    labels = problem_labels([one.problem_uid for _, one in found])
    entries = [
        Entry(result, one, labels[one.problem_uid], show_command(results, result, one, arguments))
        for result, one in found
    ]
    # Benchmarks and directions take turns, so that the caps fall on all alike.
    queues = grouped(entries, lambda entry: (entry.result.benchmark_id, entry.problem.y_did_better))
    listed = list(filter(None, chain(*zip_longest(*queues))))[:MAX_LISTED]
    names = [results.x, results.y]
    _add_transcripts(warehouse, listed, names)
    script = files("rolecall.outputs").joinpath("templates/comparison.js").read_text("utf-8")
    return html.fill(
        "comparison",
        blocks=digest,
        limits=_limits(),
        results=results,
        names=names,
        entries=list(filter(set(listed).__contains__, entries)),
        n_disagreements=sum(result.x_only + result.y_only for result in results.benchmarks),
        slices=sorted({name for entry in listed for name in entry.slices}),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _add_transcripts(warehouse: DuckDBPyConnection, entries: list[Entry], names: list[str]) -> None:
    if not entries:
        return
    _choose_runs(warehouse, entries)
    sizes = accumulate(_least_sizes(warehouse, entries))
    entries = [e for e, size in zip(entries, sizes, strict=True) if size <= MAX_TRANSCRIPT_BYTES]
    read = transcripts(warehouse, [run for entry in entries for run in entry.runs])
    told = {transcript.run["trajectory_id"]: transcript for transcript in read}
    # Golden steps keep neighbouring agents far apart, in the hues that errors' red leaves free.
    hues: dict[str, int] = defaultdict((70 + turn % 270 for turn in count(180, 103)).__next__)
    room = MAX_TRANSCRIPT_BYTES
    for entry in entries:
        pairs = zip_longest(*([told[run["trajectory_id"]] for run in own] for own in entry.sides))
        markup = html.fill(
            "runs",
            entry=entry,
            names=names,
            pairs=[(pair, alignment := aligned(*pair), _kept(alignment)) for pair in pairs],
            hues=hues,
            limits=_limits(),
            logged=_logged,
        )
        if (room := room - len(markup.encode())) < 0:
            return
        entry.transcripts = Markup(markup)


def _choose_runs(warehouse: DuckDBPyConnection, entries: Sequence[Entry]) -> None:
    """Of repeats, those that show the disagreement come first."""
    wanted = [
        (place, side, cell.cell_id, entry.problem.problem_uid, side == entry.problem.y_did_better)
        for place, entry in enumerate(entries)
        for side, cell in enumerate((entry.result.x_cell, entry.result.y_cell))
    ]
    query = f"""
        with wanted as (
            select row[1]::int as place, row[2]::int as side, row[3] as cell_id,
                row[4] as problem_uid, row[5]::boolean as did_better
            from (select unnest($wanted::json::varchar[][]) as row)
        ),
        chosen as (
            select trajectory_id, place, side, row_number() over (
                partition by place, side
                order by final_correct_prereg = did_better desc, replicate) as rank
            from main.trajectories inner join wanted using (cell_id, problem_uid)
            qualify rank <= {MAX_RUNS}
        )
        select place, side, {RUN_COLUMNS}
        from chosen inner join main.trajectories using (trajectory_id) order by rank
    """
    for entry in entries:
        entry.sides = [[], []]
    for run in records(warehouse, query, wanted=json.dumps(wanted)):
        entries[run["place"]].sides[run["side"]].append(run)


def _least_sizes(warehouse: DuckDBPyConnection, entries: Sequence[Entry]) -> Iterator[float]:
    """About the fewest bytes that each can take, so that what cannot fit is never read."""
    query = f"""
        select trajectory_id, greatest(
            avg(least(coalesce(n_chars, 0), {MAX_CHARS}) + 50) * least(count(*), {MAX_STEPS}),
            sum(n_chars) / {MAX_READ_PER_BYTE})
        from main.messages where {among([run for entry in entries for run in entry.runs])}
        group by trajectory_id
    """
    sizes = dict(warehouse.execute(query).fetchall())
    return (sum(sizes.get(run["trajectory_id"], 0) for run in entry.runs) for entry in entries)


def _kept(alignment: Alignment) -> list[bool]:
    """Which levels the page has room for."""
    n, parting = len(alignment.levels), alignment.parting
    return [
        min(place, n - 1 - place) < MAX_STEPS // 2
        or (parting is not None and abs(place - parting) <= 5)
        or any(step.is_annotated for step in level if step)
        for place, level in enumerate(alignment.levels)
    ]


def _limits() -> dict[str, int]:
    megabytes = MAX_TRANSCRIPT_BYTES // 10**6
    return {"megabytes": megabytes, "runs": MAX_RUNS, "steps": MAX_STEPS, "chars": MAX_CHARS}


def _logged(text: str) -> Markup:
    """Line breaks stay; control and direction characters are spelt out."""
    return escape(visible_lines(clipped(text, MAX_CHARS).replace("\r\n", "\n").expandtabs(4)))
