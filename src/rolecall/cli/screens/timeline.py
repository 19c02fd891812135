"""What `rolecall show` prints."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from rolecall.common.terminal import counted, print_trimmed, visible, visible_lines
from rolecall.warehouse.rows import Row
from rolecall.warehouse.timeline import Timeline, is_score_only

PREVIEW = 240
MIN_WIDTH = 20
MAX_ROUNDS = 8
MAX_NAMED = 5  # Answers of one round, and agents of one answer.
STYLES = {
    "turn": "bold",
    "rejection": "bold yellow",
    "pass": "bold green",
    "fail": "bold red",
    "unreadable": "bold red",
}


def print_timeline(out: Console, timeline: Timeline, *, full: bool) -> None:
    facts = Table.grid(padding=(0, 2))
    facts.add_column(no_wrap=True, style="bold")
    facts.add_column(overflow="fold")
    for label, value in (*_facts(timeline.run), *_rounds(timeline.answers, full)):
        if value is not None:
            facts.add_row(label, visible(value, None if full else PREVIEW))
    if timeline.elsewhere:
        places = [f"{name} ({counted(n, 'row')})" for name, n in timeline.elsewhere.items()]
        facts.add_row("Also in", ", ".join(places))
    print_trimmed(out, facts)
    out.print()
    if not timeline.has_messages:
        out.print("The log holds no message of this run.")
    if not timeline.steps:
        return
    if not timeline.is_interleaved:
        out.print("Times are missing, so turns come first here, then rejections, then verdicts.\n")

    out.print(Segments(_table(out, timeline, full)), soft_wrap=True)


def _table(out: Console, timeline: Timeline, full: bool) -> Iterator[Segment]:
    """Laid out here, as rich's own tables take a millisecond for each row."""
    start = timeline.run["started_at"] or min((s.at for s in timeline.steps if s.at), default=None)
    margins = [("step", "time", "round")] + [
        (
            "" if step.number is None else str(step.number),
            f"{(step.at - start).total_seconds():+.1f}s" if step.at and start else "",
            step.place,
        )
        for step in timeline.steps
    ]
    widths = [max(map(len, column)) for column in zip(*margins, strict=True)]
    header, *cells = (
        f"{index:>{widths[0]}}  {time:>{widths[1]}}  {place:<{widths[2]}}  "
        for index, time, place in margins
    )
    dim, indent = Style(dim=True), " " * len(header)
    width = max(out.width - len(header), MIN_WIDTH)
    yield from (Segment(header.rstrip(), dim), Segment.line())
    for margin, step in zip(cells, timeline.steps, strict=True):
        style = Style.parse(STYLES[step.kind])
        for number, line in enumerate(wrapped(out, visible(step.title, PREVIEW), width)):
            yield from (Segment(indent if number else margin, dim), Segment(line, style))
            yield Segment.line()
        for text in filter(None, step.texts):
            lines = wrapped(out, visible_lines(text) if full else _preview(text), width - 2)
            # Indented, so that logged text cannot pass for a step of its own.
            yield Segment("".join(f"{indent}  {line}".rstrip() + "\n" for line in lines))


def wrapped(out: Console, text: str, width: int) -> Iterator[str]:
    for line in text.split("\n"):
        if cell_len(line) != len(line):  # Some characters are not one column wide.
            yield from (it.plain.rstrip() for it in Text(line).wrap(out, width, overflow="fold"))
        else:
            yield from textwrap.wrap(line, width, break_on_hyphens=False) or [""]


def _facts(run: Row) -> Iterator[tuple[str, object]]:
    if run["is_simulated"]:
        yield "SIMULATED", "This run is invented, and says nothing about real models."
    yield "Run", run["trajectory_id"]
    line = run["source_line"]
    yield "Source", run["source_file"] + ("" if line is None else f":{line}")
    cell = (run["collection"], run["benchmark_id"], run["actor_model"], run["arm"])
    yield "Cell", " / ".join(part or "-" for part in cell)
    repeat = f", replicate {run['replicate']}" if run["replicate"] else ""
    yield "Problem", f"{run['problem_uid']}{repeat}"
    yield "Started", run["started_at"] and f"{run['started_at']:%Y-%m-%d %H:%M:%S} UTC"
    if is_score_only(run):
        yield "Outcome", "neither a pass nor a fail; see the table scores"
    else:
        remark = "" if run["graded"] else " (not graded, so counted wrong)"
        yield "Outcome", run["outcome"] + remark
    yield "Cause", run["attrition_cause"]
    yield "Stopped", run["hard_failure"] or run["stopping_condition"]
    yield "Error", run["error"]
    yield "Answer", run["final_answer_held"]
    if run["f18_mismatch"]:
        yield "Graded on", f"an earlier answer: {run['last_submitted_answer']}"


def _rounds(answers: list[Row], full: bool) -> Iterator[tuple[str, str]]:
    rounds = [(number, list(rows)) for number, rows in groupby(answers, itemgetter("round"))]
    n_hidden = 0 if full else max(len(rounds) - MAX_ROUNDS, 0)
    for place, (number, rows) in enumerate(rounds):
        if place < MAX_ROUNDS - 1 or place >= MAX_ROUNDS - 1 + n_hidden:
            shown = [_answer(row, full) for row in (rows if full else rows[:MAX_NAMED])]
            if rows[len(shown) :]:
                shown.append(f"and {counted(len(rows) - len(shown), 'other answer')}")
            yield "Last round" if number is None else f"Round {number}", "; ".join(shown)
        elif place == MAX_ROUNDS - 1:
            yield "", f"[{counted(n_hidden, 'more round')}]"


def _answer(row: Row, full: bool) -> str:
    answer = "no answer" if row["answer"] is None else visible(row["answer"], None if full else 30)
    agents = row["agents"]
    names = (f"agent {name}" if name.isdigit() else name for name in agents)
    who = ", ".join(names) if full or len(agents) <= MAX_NAMED else counted(len(agents), "agent")
    return f"{answer}{' (right)' if row['is_right'] else ''} from {who}"


def _preview(text: str) -> str:
    """The start and the end, since that is where a message usually gives its answer."""
    if len(text) > PREVIEW:
        half = PREVIEW // 2
        text = f"{text[:half]} [{len(text) - PREVIEW:,} more characters] {text[-half:]}"
    return visible(text.replace("\n", " "))
