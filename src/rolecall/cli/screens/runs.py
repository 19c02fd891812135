"""What `rolecall show` prints: one run as a timeline, or the runs of a problem two abreast."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from rolecall.common.terminal import clipped, counted, shortened, visible, visible_lines
from rolecall.outputs.document.model import Topic
from rolecall.outputs.document.terminal import show
from rolecall.warehouse.comparing.alignment import aligned
from rolecall.warehouse.comparing.sides import on_benchmark
from rolecall.warehouse.lookup import Problem
from rolecall.warehouse.steps import Call, Step
from rolecall.warehouse.transcripts import Transcript

GLIMPSE, PREVIEW = 240, 1200  # Characters: on one flowing line, and with the text's own breaks.
MAX_ALIKE = 8  # Rounds, unmet checks or annotations, at the head of a run.
MIN_WIDTH = 20
GUTTER = " | "
NO_MESSAGE = "The log holds no message of this run."
STYLES = {"rejection": "bold yellow", "pass": "bold green", "result": "dim"}
STYLES |= dict.fromkeys(("fail", "unreadable", "error"), "bold red")
DIM, BREAK = Style(dim=True), Segment.line()

Paragraph = tuple[str, str, int]  # Text, style and indent.
Line = tuple[str, str]  # Text and style.


def print_run(out: Console, told: Transcript, elsewhere: dict[str, int], *, full: bool) -> None:
    limit = None if full else GLIMPSE
    facts = [Topic(label, [_preview(value, limit)]) for label, value in _fewer(_facts(told), full)]
    if places := [f"{name} ({counted(n, 'row')})" for name, n in elsewhere.items()]:
        facts.append(Topic("Also in", [", ".join(places)]))
    show(out, facts)
    out.print()
    if not told.has_messages:
        out.print(NO_MESSAGE)
    if not told.is_interleaved:
        out.print("Times are missing, so turns come first here, then rejections, then verdicts.\n")
    if told.steps:
        out.print(Segments(_timeline(out, told, limit)), soft_wrap=True)


def print_problem(out: Console, problem: Problem, *, full: bool) -> None:
    width, limit = max((out.width - len(GUTTER)) // 2, MIN_WIDTH), None if full else PREVIEW
    names = dict(zip(problem.names, shortened([*problem.names.values()]), strict=True))
    runs = [told.run for pair in problem.pairs for told in pair if told]
    has_repeats = any(run["replicate"] for run in runs)

    def heading(told: Transcript) -> Iterator[Paragraph]:
        repeat = f", run {told.run['replicate'] + 1}" if has_repeats else ""
        yield visible(f"{names[told.run['cell_id']]}{repeat}: {told.result}"), "bold", 0
        for label, text in _fewer(told.facts, full):
            yield visible(f"{label}: {text}", limit), "dim", 0
        yield from [] if told.has_messages else [(NO_MESSAGE, "", 0)]

    def abreast(*columns: Iterable[Paragraph]) -> Iterator[Segment]:
        lines = (_lines(out, column, width) for column in columns)
        for (x, x_style), (y, y_style) in zip_longest(*lines, fillvalue=("", "")):
            yield Segment(set_cell_size(x, width), Style.parse(x_style))
            yield Segment(GUTTER if y else GUTTER.rstrip(), DIM)
            yield from (Segment(y, Style.parse(y_style)), BREAK)

    uid = _preview(problem.problem_uid, limit and GLIMPSE)
    title = f"Problem {uid}{on_benchmark(problem.benchmark_id)}"
    out.print(Text(visible(title), "bold"))
    if any(run["is_simulated"] for run in runs):
        out.print(Text.assemble(("SIMULATED", "reverse"), " These runs are invented."))
    for pair in problem.pairs:
        alignment = aligned(*pair)
        segments = [BREAK, *abreast(*(heading(told) if told else () for told in pair))]
        segments += abreast([("", "", 0)], ()) if alignment.levels else ()
        for number, level in enumerate(alignment.levels):
            if number == alignment.parting:
                mark = visible(f">> Here they part: {alignment.reason}.", GLIMPSE)
                lines = _lines(out, [(mark, "", 0)], out.width)
                segments += (Segment(f"{line}\n", Style(bold=True)) for line, _ in lines)
            segments += abreast(
                *(_step(step, limit, alignment.lone_calls) if step else () for step in level)
            )
        out.print(Segments(segments), soft_wrap=True)
    if problem.n_left_out:
        advice = "--full shows all, and X and Y choose two systems"
        out.print(Text(f"\n{counted(problem.n_left_out, 'more run')}: {advice}.", "dim"))


def _facts(told: Transcript) -> Iterator[tuple[str, str]]:
    run = told.run
    if run["is_simulated"]:
        yield "SIMULATED", "This run is invented, and says nothing about real models."
    cell = (run["collection"], run["benchmark_id"], run["actor_model"], run["arm"])
    yield "Cell", " / ".join(part or "-" for part in cell)
    repeat = f", replicate {run['replicate']}" if run["replicate"] else ""
    yield "Problem", f"{run['problem_uid']}{repeat}"
    if run["started_at"]:
        yield "Started", f"{run['started_at']:%Y-%m-%d %H:%M:%S} UTC"
    remark = " (not graded, so counted wrong)" if run["attrition"] else ""
    yield "Outcome", told.result if run["is_score_only"] else run["outcome"] + remark
    yield from told.facts


def _fewer(facts: Iterable[tuple[str, str]], full: bool) -> Iterator[tuple[str, str]]:
    for kind, group in groupby(facts, lambda fact: fact[0].split()[0]):
        alike = list(group)
        if not full and (n_more := len(alike) - MAX_ALIKE) > 1:
            alike[MAX_ALIKE - 1 : -1] = [(kind, f"[{n_more:,} more, which --full shows]")]
        yield from alike


def _timeline(out: Console, told: Transcript, limit: int | None) -> Iterator[Segment]:
    """Laid out here, as rich's own tables take a millisecond for each row."""
    start = told.run["started_at"] or min((s.at for s in told.steps if s.at), default=None)
    margins = [("time", "round")] + [
        (f"{(step.at - start).total_seconds():+.1f}s" if step.at and start else "", step.round)
        for step in told.steps
    ]
    columns = [
        [text.rjust(size) + "  " for text in column]
        for column in zip(*margins, strict=True)
        if any(column[1:]) and (size := max(map(len, column)))
    ]
    header, *cells = ("".join(column[i] for column in columns) for i in range(len(margins)))
    width = max(out.width - len(header), MIN_WIDTH)
    yield from (Segment(f"{header}step", DIM), BREAK)
    for margin, step in zip(cells, told.steps, strict=True):
        for number, (line, style) in enumerate(_lines(out, _step(step, limit), width)):
            if line:
                yield Segment(" " * len(header) if number else margin, DIM)
            yield from (Segment(line, Style.parse(style)), BREAK)


def _step(
    step: Step, limit: int | None, lone_calls: Collection[Call] = (), indent: int = 0
) -> Iterator[Paragraph]:
    """Logged text is indented further than the rest, so that it cannot pass for any of it."""
    title = step.title if step.number is None else f"{step.number} {step.title}"
    yield visible(title, GLIMPSE), STYLES.get(step.kind, "bold"), indent
    if step.kind in ("result", "error"):
        limit = limit and GLIMPSE
    for text in step.texts:
        yield _preview(text, limit), "", indent + 4
    if step.answer:
        yield visible(f"answer: {step.answer}", limit), "cyan", indent + 2
    for annotation in step.annotations:
        yield visible(f"annotation: {annotation}", limit and PREVIEW), "magenta", indent + 2
    for call in step.calls:
        label = "call, only here" if call in lone_calls else "call"
        label += ", FAILED" if call.is_error else ""
        text = _preview(f"{label}: {call.tool}({call.arguments})", limit and GLIMPSE)
        yield visible(text), "red" if call.is_error else "cyan", indent + 2
        yield from _step(call.result, limit, indent=indent + 2) if call.result else ()


def _preview(text: str, limit: int | None) -> str:
    text = text.replace("\r\n", "\n").expandtabs(4)
    text = text if limit is None else clipped(text, limit)
    return visible_lines(text.replace("\n", " ") if limit == GLIMPSE else text)


def _lines(out: Console, paragraphs: Iterable[Paragraph], width: int) -> Iterator[Line]:
    for text, style, indent in paragraphs:
        for line in text.split("\n"):
            if cell_len(line) == len(line):
                parts = _line_pattern(width - indent).findall(line) or [""]
            else:  # Some characters are not one column wide.
                parts = [p.plain for p in Text(line).wrap(out, width - indent, overflow="fold")]
            yield from (((" " * indent + part).rstrip(), style or "none") for part in parts)


@cache
def _line_pattern(width: int) -> re.Pattern[str]:
    """Finds the lines of a wrapped text. `textwrap` would take seconds over a long run."""
    whole_words = rf"(?>.{{0,{width - 1}}}[^ ](?= |$))"
    # A word that no line can hold is broken anyway, so it may as well fill this one.
    overlong_word = rf" +[^ ]{{{width + 1}}}"
    return re.compile(rf"({whole_words}(?!{overlong_word})|.{{{width}}}) *")
