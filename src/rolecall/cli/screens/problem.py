"""What `rolecall show --problem` prints: the runs of one problem, two abreast."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import set_cell_size
from rich.console import Console
from rich.text import Text

from rolecall.cli.screens.timeline import MIN_WIDTH, STYLES, wrapped
from rolecall.common.terminal import counted, visible, visible_lines
from rolecall.outputs.names import on_benchmark
from rolecall.warehouse.comparing.problem import Column, Problem
from rolecall.warehouse.transcripts import clipped

PREVIEW = 1200
GUTTER = " | "


def print_problem(out: Console, problem: Problem, *, full: bool) -> None:
    width = max((out.width - len(GUTTER)) // 2, MIN_WIDTH)
    title = f"Problem {problem.problem_uid}{on_benchmark(problem.benchmark_id)}"
    out.print(Text(visible(title), "bold"))
    if any(
        column.transcript.run["is_simulated"] for row in problem.rows for column in row if column
    ):
        out.print(Text.assemble(("SIMULATED", "reverse"), " These runs are invented."))
    for row in problem.rows:
        lines = [Text()]
        # Part by part, so that the two conversations start level.
        for part in (_heading, _story):
            columns = [list(_laid_out(out, part(it, full), width)) if it else [] for it in row]
            for (left, left_style), (right, right_style) in zip_longest(
                *columns, fillvalue=("", "")
            ):
                line = Text.assemble(
                    (set_cell_size(left, width), left_style), (GUTTER, "dim"), (right, right_style)
                )
                line.rstrip()
                lines.append(line)
        out.print(Text("\n").join(lines), soft_wrap=True)
    if problem.n_left_out:
        advice = "--full shows all, and X and Y choose two systems"
        out.print(Text(f"\n{counted(problem.n_left_out, 'more run')}: {advice}.", "dim"))


Paragraphs = Iterator[tuple[str, str, int]]  # Text, style and indent.


def _heading(column: Column, full: bool) -> Paragraphs:
    yield visible(f"{column.name}: {column.transcript.result}"), "bold", 0
    for label, value in column.transcript.facts:
        yield visible(f"{label}: {value}", None if full else PREVIEW), "dim", 0


def _story(column: Column, full: bool) -> Paragraphs:
    yield "", "", 0
    if not column.transcript.steps:
        yield "The log holds no message of this run.", "", 0
    for step in column.transcript.steps:
        yield visible(step.title, PREVIEW), STYLES[step.kind], 0
        for text in filter(None, step.texts):
            text = text.replace("\r\n", "\n").expandtabs(4)
            # Indented, so that logged text cannot pass for a step of its own.
            yield visible_lines(text if full else clipped(text, PREVIEW)), "", 2


def _laid_out(out: Console, paragraphs: Paragraphs, width: int) -> Iterator[Sequence[str]]:
    for text, style, indent in paragraphs:
        yield from ((" " * indent + line, style) for line in wrapped(out, text, width - indent))
