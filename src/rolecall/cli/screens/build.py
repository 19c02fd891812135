"""What `rolecall build` prints when it ends."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rolecall.building.build import Result
from rolecall.building.failures import Failure
from rolecall.building.summary import Cell, Published, Summary
from rolecall.common.terminal import counted, print_trimmed, visible
from rolecall.outputs.measures import amount
from rolecall.warehouse.findings import tally

MAX_CELL_LINES = 28
MAX_NAMES = 4
MAX_FAILURES = 5
N_NAMES = 4  # Columns of the cell table that name a cell.
UNNAMED = {"-", "default", "unknown"}
WIDE = 100  # Columns from which the cell table also shows how many runs were graded.

NEXT_STEPS = (
    ("rolecall audit", "the findings, worst first"),
    ("rolecall report", "the results as one HTML page"),
    ("rolecall compare X Y", "two arms or actors, or two folders"),
    ('rolecall sql "from leaderboard"', "any table; try comparisons too"),
)
DEFAULT_DB = Path("rolecall.duckdb")

Fact = tuple[str, str, str]  # Label, text, and the label's style.


def print_result(out: Console, result: Result, db: Path) -> None:
    name = visible(db)
    headline = f"Built {name}." if result.rebuilt else f"Nothing changed: {name} is up to date."
    out.print(Text(headline, "bold"), soft_wrap=True)
    facts = Table.grid(padding=(0, 2))
    facts.add_column(no_wrap=True)
    facts.add_column(overflow="fold")
    for label, text, style in _facts(result):
        facts.add_row(Text(label, style), visible(text))
    print_trimmed(out, facts)

    cells = result.summary.cells
    out.print()
    n_shown = _print_cells(out, cells) if cells else 0
    if len(cells) > n_shown:
        out.print(f"... and {len(cells) - n_shown:,} more in the table cell_summary.")

    option = "" if db == DEFAULT_DB else f", with --db {visible(shlex.quote(str(db)))}"
    out.print(f"\nNext{option}:", soft_wrap=True)
    for step, purpose in NEXT_STEPS:
        out.print(Text.assemble(f"  {step:34}", (f"# {purpose}", "dim")), soft_wrap=True)


def _facts(result: Result) -> Iterator[Fact]:
    summary = result.summary
    if summary.simulated:
        everything = all(cell.is_simulated for cell in summary.cells)
        scope = "All of this" if everything else f"The data in {_some(summary.simulated)}"
        yield "SIMULATED", f"{scope} is invented, and says nothing about real models.", "reverse"
    loaded = f"{counted(summary.n_runs, 'run')} from {counted(summary.n_files, 'file')}"
    if summary.n_repaired:
        loaded += f"; {counted(summary.n_repaired, 'record')} repaired"
    yield "Loaded", loaded, "bold"
    if summary.set_aside:
        reasons = [f"{n:,} {reason}" for reason, n in summary.set_aside]
        total = counted(summary.n_set_aside, "record")
        yield "Set aside", f"{total}: {_some(reasons)} (see set_aside_records)", "yellow"
    else:
        yield "Set aside", "nothing", "bold"
    if summary.unrecognised:
        yield "Not read", f"{_some(summary.unrecognised)} (source_files.note says why)", "yellow"
    for reason in summary.why_no_accuracy[:MAX_NAMES]:
        yield "To compare", reason, "yellow"
    if summary.manifests.keys() & {"verified", "mismatch", "missing"}:
        yield _manifests(summary)
    if summary.controls:
        yield _control(summary)
    yield from map(_published, summary.published)
    yield _findings(summary)
    yield from _data_tests(result)
    for note in result.notes:
        yield "Note", note, "yellow"


def _findings(summary: Summary) -> Fact:
    counts = summary.findings
    style = "red" if "fail" in counts else "yellow" if "warn" in counts else "bold"
    return "Findings", tally(counts), style


def _published(it: Published) -> Fact:
    comparable = counted(it.n_matches + it.n_differ, "comparable figure")
    text = f"{it.study}: {it.n_matches:,} of {comparable} matched"
    text += f", {it.n_differ:,} DIFFERED" if it.n_differ else ""
    text += f"; {it.n_not_comparable:,} not comparable" if it.n_not_comparable else ""
    return "Published", f"{text} (see published_check)", "red" if it.n_differ else "bold"


def _data_tests(result: Result) -> Iterator[Fact]:
    """A waived test that finds rows comes back from dbt as a warning."""
    warnings = {warning.partition(" ")[0]: warning for warning in result.warnings}
    for name, reason in result.summary.waived_tests.items():
        found = warnings.pop(name, f"{name} passed, so it needs no waiver").partition(". ")[0]
        yield "Waived", f"{found.rstrip('.')}. Reason: {reason}", "yellow"
    # The line on the control has said what its tests would.
    names = [name for name in warnings if not name.startswith("f18_positive_control_")]
    for name in names[:MAX_NAMES]:
        yield "Warning", warnings[name], "yellow"
    if names[MAX_NAMES:]:
        yield "Warning", f"also from {', '.join(names[MAX_NAMES:])}", "yellow"


def _manifests(summary: Summary) -> Fact:
    files = summary.manifests
    parts = []
    if "verified" in files:
        parts.append(f"{counted(len(files['verified']), 'file')} verified")
    if "unlisted" in files:
        parts.append(f"{counted(len(files['unlisted']), 'file')} of runs in no manifest")
    if "mismatch" in files:
        parts.append(f"loaded despite a MISMATCH: {_some(files['mismatch'])}")
    if "missing" in files:
        parts.append(f"listed but MISSING: {_some(files['missing'])}")
    broken = "mismatch" in files or "missing" in files
    return "Manifests", "; ".join(parts), "red" if broken else "bold"


def _control(summary: Summary) -> Fact:
    parts = []
    for control in summary.controls:
        where = _some(control.scopes)
        if control.status == "not_checkable":
            parts.append(f"not checkable without matching gold answers in {where}")
        else:
            status = "VIOLATED" if control.status == "violated" else control.status
            counts = f"{control.n_violations:,}/{control.n_gold_matches:,} violations"
            parts.append(f"{status} in {where} ({counts})")
    violated = any(control.status == "violated" for control in summary.controls)
    return "Control", f"F18 positive control {'; '.join(parts)}", "red" if violated else "bold"


def _print_cells(out: Console, cells: Sequence[Cell]) -> int:
    """Prints as many cells as fit on a screen, and says how many that was.

    Names that would not fit beside the counts become headings, so that none is broken.
    """
    n_scope, rows = _cell_table(cells, wide=out.width >= WIDE)
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= out.width else " "
    fits = sum(widths) + len(gap) * (len(widths) - 1) <= out.width

    above: list[str] = []
    n_headings = 0
    for number, row in enumerate(rows):
        scope = row[:n_scope]
        shown = [
            "" if depth < n_scope and row[: depth + 1] == above[: depth + 1] else text
            for depth, text in enumerate(row)
        ]
        padded = [
            text + space if depth <= n_scope else space + text
            for depth, (text, width) in enumerate(zip(shown, widths, strict=True))
            for space in [" " * (width - cell_len(text))]
        ]
        needs_heading = bool(number) and not fits and bool(scope) and scope != above
        n_headings += needs_heading
        if number + n_headings > MAX_CELL_LINES:
            return number - 1
        if needs_heading:
            out.print(" / ".join(scope), soft_wrap=True)
        line = gap.join(padded) if fits else "  ".join(["", *padded[n_scope:]])
        out.print(Text(line, "" if number else "bold"), soft_wrap=True)
        above = scope if number else []
    return len(rows) - 1


def _cell_table(cells: Sequence[Cell], *, wide: bool) -> tuple[int, list[list[str]]]:
    """How many columns come before the last name, and the rows under their header.

    A column is left out if it is empty, or holds a name that the logs do not give.
    """
    scores = {cell.measure for cell in cells if cell.measure}
    score = _name(min(scores)) if len(scores) == 1 else "score"
    header = ["collection", "benchmark", "actor", "arm", "first pass", "recovered", "final"]
    header += [score, "runs scored", "graded"]
    rows = [_cell_row(cell, names_score=len(scores) > 1, wide=wide) for cell in cells]
    columns = [set(column) for column in zip(*rows, strict=True)]
    kept = [i for i, texts in enumerate(columns) if len(texts) > 1 or not texts <= UNNAMED]
    if not kept or kept[0] >= N_NAMES:
        kept.insert(0, N_NAMES - 1)
    table = [[row[i] for i in kept] for row in (header, *rows[:MAX_CELL_LINES])]
    return sum(i < N_NAMES for i in kept) - 1, table


def _cell_row(cell: Cell, *, names_score: bool, wide: bool) -> list[str]:
    mean = "-"
    if cell.mean is not None:
        mean = f"{_name(cell.measure)} " * names_score + amount(cell.mean)
    return [
        *map(_name, (cell.collection, cell.benchmark_id, cell.actor_model, cell.arm)),
        _ratio(cell.n_first_pass_right, cell.n_with_first_pass),
        _ratio(cell.n_recovered, cell.n_first_pass_wrong),
        _ratio(cell.n_correct, cell.n_with_outcome),
        mean,
        _ratio(cell.n_measured, cell.n),
        _ratio(cell.n_graded, cell.n_with_outcome) if wide else "-",
    ]


def print_failures(out: Console, failures: Sequence[Failure]) -> None:
    for failure in failures[:MAX_FAILURES]:
        title = f" {visible(failure.name)} ({counted(failure.n_rows, 'row')})"
        out.print(Text.assemble(("FAILED", "bold red"), title), soft_wrap=True)
        print_trimmed(out, Padding(visible(failure.description), (0, 2)))
        # Failing rows may have forty columns, so they are written out and not tabulated.
        for row in failure.first_rows:
            fields = [
                f"{visible(column)}={'null' if value is None else visible(value, 60)}"
                for column, value in list(row.items())[:8]
            ]
            out.print(f"  - {', '.join(fields)}{', ...' if len(row) > 8 else ''}", soft_wrap=True)
        out.print()
    if failures[MAX_FAILURES:]:
        names = ", ".join(failure.name for failure in failures[MAX_FAILURES:])
        out.print(f"Also failed: {visible(names)}\n")
    out.print("To accept a failure, list it under `waivers` in rolecall.yml.")


def _name(name: str | None) -> str:
    return "-" if name is None else visible(name, 60)


def _ratio(k: int | None, n: int | None) -> str:
    return "-" if k is None or not n else f"{k}/{n}"


def _some(names: Sequence[str]) -> str:
    shown = ", ".join(visible(name, 80) for name in names[:MAX_NAMES])
    return f"{shown} and {len(names) - MAX_NAMES:,} more" if names[MAX_NAMES:] else shown
