"""What `rolecall build` prints when it ends."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rolecall.terminal import visible
from rolecall.warehouse.build import Result
from rolecall.warehouse.failures import Failure
from rolecall.warehouse.summary import Cell, Summary

MAX_CELLS = 30
MAX_NAMES = 4
MAX_FAILURES = 5
WIDE = 100  # Columns from which the cell table also shows how many runs were graded.

NEXT_QUERIES = (
    ("from cell_summary", "every cell, with intervals"),
    ("from paired_contrasts", "arm against arm, on the same problems"),
    ("from source_files", "what became of each file"),
)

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
    out.print(facts)

    cells = result.summary.cells
    out.print()
    out.print(_cell_table(cells[:MAX_CELLS], wide=out.width >= WIDE))
    if len(cells) > MAX_CELLS:
        out.print(f"... and {len(cells) - MAX_CELLS:,} more in the table cell_summary.")

    out.print(f"\nNext, open {name} in any DuckDB client and try:", soft_wrap=True)
    for query, purpose in NEXT_QUERIES:
        out.print(Text.assemble(f"  {query + ';':24}", (f"-- {purpose}", "dim")))


def _facts(result: Result) -> Iterator[Fact]:
    summary = result.summary
    if summary.simulated:
        everything = all(cell.is_simulated for cell in summary.cells)
        scope = "All of this" if everything else f"The data in {_some(summary.simulated)}"
        yield "SIMULATED", f"{scope} is invented, and says nothing about real models.", "reverse"
    loaded = f"{_count(summary.n_runs, 'run')} from {_count(summary.n_files, 'file')}"
    if summary.n_repaired:
        loaded += f"; {_count(summary.n_repaired, 'record')} repaired"
    yield "Loaded", loaded, "bold"
    if summary.set_aside:
        reasons = [f"{n:,} {reason}" for reason, n in summary.set_aside]
        total = _count(summary.n_set_aside, "record")
        yield "Set aside", f"{total}: {_some(reasons)} (see set_aside_records)", "yellow"
    else:
        yield "Set aside", "nothing", "bold"
    if summary.unrecognised:
        yield "Not read", f"format not recognised: {_some(summary.unrecognised)}", "yellow"
    yield _manifests(summary)
    if summary.controls:
        yield _control(summary)
    for warning in result.warnings[:MAX_NAMES]:
        yield "Warning", warning, "yellow"
    if result.warnings[MAX_NAMES:]:
        names = [warning.partition(" ")[0] for warning in result.warnings[MAX_NAMES:]]
        yield "Warning", f"also from {', '.join(names)}", "yellow"
    for note in result.notes:
        yield "Note", note, "yellow"


def _manifests(summary: Summary) -> Fact:
    files = summary.manifests
    parts = []
    if "verified" in files:
        parts.append(f"{_count(len(files['verified']), 'file')} verified")
    if "unlisted" in files:
        parts.append(f"{_count(len(files['unlisted']), 'file')} in no manifest, so not verified")
    if "mismatch" in files:
        parts.append(f"loaded despite a MISMATCH: {_some(files['mismatch'])}")
    if "missing" in files:
        parts.append(f"listed but MISSING: {_some(files['missing'])}")
    broken = "mismatch" in files or "missing" in files
    return "Manifests", "; ".join(parts) or "none", "red" if broken else "bold"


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


def _cell_table(cells: Sequence[Cell], *, wide: bool) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1), collapse_padding=not wide)
    for header in ("collection", "benchmark", "actor", "arm"):
        table.add_column(header, overflow="fold")
    for header in ("first pass", "recovered", "final", *(["graded"] if wide else [])):
        table.add_column(header, justify="right", no_wrap=True)
    above: tuple[str, ...] = ()
    for cell in cells:
        scope = (cell.collection, cell.benchmark_id, cell.actor_model)
        names = [
            "" if scope[: depth + 1] == above[: depth + 1] else _name(name)
            for depth, name in enumerate(scope)
        ]
        above = scope
        table.add_row(
            *names,
            _name(cell.arm),
            _ratio(cell.n_first_pass_right, cell.n_with_first_pass),
            _ratio(cell.n_recovered, cell.n_first_pass_wrong),
            _ratio(cell.n_correct, cell.n),
            *([_ratio(cell.n_graded, cell.n)] if wide else []),
        )
    return table


def print_failures(out: Console, failures: Sequence[Failure]) -> None:
    for failure in failures[:MAX_FAILURES]:
        title = f" {visible(failure.name)} ({_count(failure.n_rows, 'row')})"
        out.print(Text.assemble(("FAILED", "bold red"), title), soft_wrap=True)
        out.print(Padding(visible(failure.description), (0, 2), expand=False))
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


def _name(name: str | None) -> str:
    return "-" if name is None else visible(name, 60)


def _ratio(k: int | None, n: int | None) -> str:
    return "-" if k is None or not n else f"{k}/{n}"


def _count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def _some(names: Sequence[str]) -> str:
    shown = ", ".join(visible(name, 80) for name in names[:MAX_NAMES])
    return f"{shown} and {len(names) - MAX_NAMES:,} more" if names[MAX_NAMES:] else shown
