"""What `rolecall build` prints when it ends."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console

from rolecall.building.build import Result
from rolecall.building.failures import Failure
from rolecall.building.summary import Cell, Published, Summary
from rolecall.common.terminal import counted, listed, visible
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Command, Item, Show, Table, Tone, Topic
from rolecall.outputs.document.terminal import MAX_ENTRY, show
from rolecall.outputs.names import UNNAMED, shortened
from rolecall.warehouse.findings import tally

MAX_CELL_LINES = 28
MAX_NAMES = 4
MAX_FAILURES = 5
WIDE = 100  # Columns from which the cell table also shows how many runs were graded.
NAMES = {
    "collection": "collection",
    "benchmark": "benchmark_id",
    "actor": "actor_model",
    "arm": "arm",
}

NEXT_STEPS = (
    ("rolecall audit", "the findings, worst first"),
    ("rolecall report", "the results as one HTML page"),
    ("rolecall compare X Y", "two arms or actors, or two folders"),
    ('rolecall sql "from leaderboard"', "any table; try comparisons too"),
)
DEFAULT_DB = Path("rolecall.duckdb")

Fact = tuple[str, str, Tone]  # Under its label.


def print_result(out: Console, result: Result, db: Path) -> None:
    option = "" if db == DEFAULT_DB else f", with --db {shlex.quote(str(db))}"
    blocks: list[Block] = [
        # Never broken, since it holds a path.
        Command(f"Built {db}." if result.rebuilt else f"Nothing changed: {db} is up to date."),
        *(Topic(label, [text], tone) for label, text, tone in _facts(result)),
        *_cells(result.summary.cells, wide=out.width >= WIDE),
        Command(f"Next{option}:"),
        *(Command(f"  {step:34}# {purpose}") for step, purpose in NEXT_STEPS),
    ]
    show(out, blocks)


def _facts(result: Result) -> Iterator[Fact]:
    summary = result.summary
    if summary.simulated:
        everything = all(cell.is_simulated for cell in summary.cells)
        scope = "All of this" if everything else f"The data in {_some(summary.simulated)}"
        yield "SIMULATED", f"{scope} is invented, and says nothing about real models.", "simulated"
    loaded = f"{counted(summary.n_runs, 'run')} from {counted(summary.n_files, 'file')}"
    if summary.n_repaired:
        loaded += f"; {counted(summary.n_repaired, 'record')} repaired"
    yield "Loaded", loaded, "plain"
    if summary.set_aside:
        reasons = [f"{n:,} {reason}" for reason, n in summary.set_aside]
        total = counted(summary.n_set_aside, "record")
        yield "Set aside", f"{total}: {_some(reasons)} (see set_aside_records)", "warning"
    else:
        yield "Set aside", "nothing", "plain"
    if summary.unrecognised:
        yield "Not read", f"{_some(summary.unrecognised)} (source_files.note says why)", "warning"
    for reason in summary.why_no_accuracy[:MAX_NAMES]:
        yield "To compare", reason, "warning"
    if summary.manifests.keys() & {"verified", "mismatch", "missing"}:
        yield _manifests(summary)
    if summary.controls:
        yield _control(summary)
    yield from map(_published, summary.published)
    yield _findings(summary)
    yield from _data_tests(result)
    for note in result.notes:
        yield "Note", note, "warning"


def _findings(summary: Summary) -> Fact:
    counts = summary.findings
    tone: Tone = "bad" if "fail" in counts else "warning" if "warn" in counts else "plain"
    return "Findings", tally(counts), tone


def _published(study: Published) -> Fact:
    comparable = counted(study.n_matches + study.n_differ, "comparable figure")
    text = f"{study.study}: {study.n_matches:,} of {comparable} matched"
    text += f", {study.n_differ:,} DIFFERED" if study.n_differ else ""
    text += f"; {study.n_not_comparable:,} not comparable" if study.n_not_comparable else ""
    return "Published", f"{text} (see published_check)", "bad" if study.n_differ else "plain"


def _data_tests(result: Result) -> Iterator[Fact]:
    """A waived test that finds rows comes back from dbt as a warning."""
    warnings = {warning.partition(" ")[0]: warning for warning in result.warnings}
    for name, reason in result.summary.waived_tests.items():
        found = warnings.pop(name, f"{name} passed, so it needs no waiver").partition(". ")[0]
        yield "Waived", f"{found.rstrip('.')}. Reason: {reason}", "warning"
    # The line on the control has said what its tests would.
    names = [name for name in warnings if not name.startswith("f18_positive_control_")]
    for name in names[:MAX_NAMES]:
        yield "Warning", warnings[name], "warning"
    if names[MAX_NAMES:]:
        yield "Warning", f"also from {', '.join(names[MAX_NAMES:])}", "warning"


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
    return "Manifests", "; ".join(parts), "bad" if broken else "plain"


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
    return "Control", f"F18 positive control {'; '.join(parts)}", "bad" if violated else "plain"


def _cells(cells: Sequence[Cell], *, wide: bool) -> list[Block]:
    """As many as fit on a screen. A name that the logs do not give has no column."""
    if not cells:
        return []
    names = [
        name
        for name, part in NAMES.items()
        if len(given := {getattr(cell, part) for cell in cells}) > 1 or given - {*UNNAMED, None}
    ] or ["arm"]
    scores = {cell.measure for cell in cells if cell.measure}

    def named(part: str) -> Show:
        whole = sorted({getattr(cell, part) for cell in cells} - {None})
        short = dict(zip(whole, shortened(whole, MAX_ENTRY), strict=True))
        return lambda cell: short.get(getattr(cell, part)) or numbers.UNKNOWN

    def mean(cell: Cell) -> str:
        name = f"{cell.measure} " if len(scores) > 1 and cell.mean is not None else ""
        return name + numbers.amount(cell.mean)

    columns: dict[str, Show] = {name: named(NAMES[name]) for name in names} | {
        "first pass": lambda c: _accuracy(
            c.n_first_pass_right, c.weighted_first_pass_right, c.n_with_first_pass
        ),
        "recovered": lambda c: numbers.ratio(c.n_recovered, c.n_first_pass_wrong),
        "final": lambda c: _accuracy(c.n_correct, c.weighted_correct, c.n_with_outcome),
        f"{min(scores)} " if len(scores) == 1 else "score": mean,  # A score may be called "final".
        "runs scored": lambda c: numbers.ratio(c.n_measured, c.n),
        "graded": lambda c: numbers.ratio(c.n_graded if wide else None, c.n_with_outcome),
    }
    if not scores and not any(cell.n_with_outcome for cell in cells):
        columns["runs (no grades)"] = lambda cell: f"{cell.n or 0:,}"
    # On a narrow screen each group takes a line of its own.
    groups = [tuple(getattr(cell, NAMES[name]) for name in names[:-1]) for cell in cells]
    n_shown = max(
        n
        for n in range(1, min(len(cells), MAX_CELL_LINES) + 1)
        if n + (0 if wide else len(set(groups[:n]) - {()})) <= MAX_CELL_LINES
    )
    more = f"... and {len(cells) - n_shown:,} more in the table cell_summary."
    notes = [*_ungraded(cells), *([more] if cells[n_shown:] else [])]
    return [Table.of(cells[:n_shown], columns, n_grouping=len(names) - 1, notes=notes)]


def _ungraded(cells: Sequence[Cell]) -> Iterator[str]:
    """`first pass` may leave such runs out, so without this a team can seem to have got worse."""
    graded = [cell for cell in cells if cell.n_with_outcome and cell.n_graded is not None]
    if n := sum((cell.n_with_outcome or 0) - (cell.n_graded or 0) for cell in graded):
        text = f"Final counts {counted(n, 'ungraded run')} as wrong (see attrition_causes)."
        if len(graded) == 1 and graded[0].n_graded:
            text += f" Of the graded: {numbers.ratio(graded[0].n_correct, graded[0].n_graded)}."
        yield text


def _accuracy(n_right: int | None, weighted: float | None, n: int | None) -> str:
    """With unequal repeats, the share of runs that are right is not the accuracy."""
    if n and weighted is not None and weighted != n_right:
        return f"{numbers.rate(weighted / n)} ({counted(n, 'run')})"
    return numbers.ratio(n_right, n)


def print_failures(out: Console, failures: Sequence[Failure]) -> None:
    def written(row: dict[str, object]) -> Command:
        """A failing row may have forty columns, so it is not tabulated."""
        fields = [f"{name}={visible('null' if v is None else v, 60)}" for name, v in row.items()]
        return Command(f"- {listed(fields, 8)}")

    blocks: list[Block] = [
        Item(
            "failed",
            failure.name,
            counted(failure.n_rows, "row"),
            blocks=[failure.description, *map(written, failure.first_rows)],
        )
        for failure in failures[:MAX_FAILURES]
    ]
    if others := failures[MAX_FAILURES:]:
        blocks.append(f"Also failed: {', '.join(failure.name for failure in others)}")
    show(out, [*blocks, "To accept a failure, list it under `waivers` in rolecall.yml."])


def _some(names: Sequence[str]) -> str:
    return listed([visible(name, 80) for name in names], MAX_NAMES)
