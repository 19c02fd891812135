"""What `rolecall build` prints when it ends."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection
from rich.console import Console

from rolecall.building.build import Result
from rolecall.common.groups import key
from rolecall.common.terminal import counted, listed, shortened, visible
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Command, Plain, Show, Table, Tone, Topic
from rolecall.outputs.document.terminal import MAX_ENTRY, show
from rolecall.outputs.names import UNNAMED
from rolecall.warehouse.findings import tally
from rolecall.warehouse.rows import Row, first_column, records

MAX_CELL_LINES = 28
MAX_NAMES = 4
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

_CELLS = """
    from cell_summary left join (
        select cell_id, measure, mean, n_measured from measure_summary
        where is_primary and measure_kind = 'score') using (cell_id)
    order by cell_order
"""
_TOTALS = """
    select count(*), count(distinct source_file), (select sum(n_repaired) from source_files)
    from trajectories
"""
_MANIFESTS = """
    select manifest_status, list(source_file order by source_file) from source_files
    where manifest_status != 'unlisted' or source_file in (select source_file from trajectories)
    group by all
"""
# A collection is named alone where all of its benchmarks have the same status. One whose format
# has no such control has no finding of its own, and is left out.
_CONTROLS = """
    with scoped as (
        select
            *,
            case
                when count(distinct status) over (partition by collection) = 1 then collection
                else concat_ws('/', collection, benchmark_id)
            end as scope
        from f18_positive_control
        semi join (from findings where check_name = 'f18_positive_control')
            using (collection, benchmark_id)
    )
    select
        status,
        list(distinct scope order by scope),
        coalesce(sum(f18_control_gold_matches), 0),
        coalesce(sum(f18_control_violations), 0)
    from scoped
    group by status
    order by status desc
"""
_PUBLISHED = """
    select
        study,
        count(*) filter (status = 'match'),
        count(*) filter (status = 'differs'),
        count(*) filter (status = 'not_comparable')
    from published_check
    group by study
    having bool_or(status != 'not_comparable')
    order by study
"""


class Summary(NamedTuple):
    facts: list[Fact]
    waived_tests: dict[str, str]  # With their reasons.
    cells: list[Row]


def read_summary(warehouse: DuckDBPyConnection) -> Summary:
    cells = records(warehouse, _CELLS)
    query = "select check_name, waiver_reason from findings where is_data_test order by all"
    facts = [*_intake(warehouse, cells), *_manifests(warehouse), *_checks(warehouse)]
    return Summary(facts, dict(warehouse.execute(query).fetchall()), cells)


def print_result(out: Console, result: Result, db: Path) -> None:
    option = "" if db == DEFAULT_DB else f", with --db {shlex.quote(str(db))}"
    facts = [*result.summary.facts, *_data_tests(result)]
    facts += [("Note", note, "warning") for note in result.notes]
    blocks: list[Plain] = [
        # Never broken, since it holds a path.
        Command(f"Built {db}." if result.rebuilt else f"Nothing changed: {db} is up to date."),
        *(Topic(label, [text], tone) for label, text, tone in facts),
        *_cells(result.summary.cells, wide=out.width >= WIDE),
        Command(f"Next{option}:"),
        *(Command(f"  {step:34}# {purpose}") for step, purpose in NEXT_STEPS),
    ]
    show(out, blocks)


def _intake(warehouse: DuckDBPyConnection, cells: list[Row]) -> Iterator[Fact]:
    if simulated := sorted({cell["collection"] for cell in cells if cell["is_simulated"]}):
        everything = all(cell["is_simulated"] for cell in cells)
        scope = "All of this" if everything else f"The data in {_some(simulated)}"
        yield "SIMULATED", f"{scope} is invented, and says nothing about real models.", "simulated"
    ((n_runs, n_files, n_repaired),) = warehouse.execute(_TOTALS).fetchall()
    repaired = f"; {counted(n_repaired, 'record')} repaired" if n_repaired else ""
    yield "Loaded", f"{counted(n_runs, 'run')} from {counted(n_files, 'file')}{repaired}", "plain"
    query = "select count(*), reason from set_aside_records group by all order by 1 desc, 2"
    if counts := warehouse.execute(query).fetchall():
        total = counted(sum(n for n, _ in counts), "record")
        reasons = _some([f"{n:,} {reason}" for n, reason in counts])
        yield "Set aside", f"{total}: {reasons} (see set_aside_records)", "warning"
    else:
        yield "Set aside", "nothing", "plain"
    query = "select source_file from source_files where status = 'unrecognised' order by all"
    if unread := first_column(warehouse, query):
        yield "Not read", f"{_some(unread)} (source_files.note says why)", "warning"
    query = "select distinct message from findings where kind = 'no_accuracy'"
    for reason in sorted(first_column(warehouse, f"{query} and status = 'not_checkable'"))[
        :MAX_NAMES
    ]:
        yield "To compare", reason, "warning"


def _checks(warehouse: DuckDBPyConnection) -> Iterator[Fact]:
    controls = warehouse.execute(_CONTROLS).fetchall()
    if parts := [_control(*control) for control in controls]:
        violated = any(status == "violated" for status, *_ in controls)
        yield "Control", f"F18 positive control {'; '.join(parts)}", "bad" if violated else "plain"
    for study, n_matches, n_differ, n_others in warehouse.execute(_PUBLISHED).fetchall():
        comparable = counted(n_matches + n_differ, "comparable figure")
        text = f"{study}: {n_matches:,} of {comparable} matched"
        text += f", {n_differ:,} DIFFERED" if n_differ else ""
        text += f"; {n_others:,} not comparable" if n_others else ""
        yield "Published", f"{text} (see published_check)", "bad" if n_differ else "plain"
    query = "select status, count(*) from findings where is_applicable group by all"
    counts = dict(warehouse.execute(query).fetchall())
    tone: Tone = "bad" if "fail" in counts else "warning" if "warn" in counts else "plain"
    yield "Findings", tally(counts), tone


def _data_tests(result: Result) -> Iterator[Fact]:
    """A waived test that finds rows comes back from dbt as a warning."""
    warnings = dict(result.warnings)
    for name, reason in result.summary.waived_tests.items():
        found = warnings.pop(name, [f"{name} passed, so it needs no waiver."])[0]
        yield "Waived", f"{found} Reason: {reason}", "warning"
    # The line on the control has said what its tests would.
    names = [name for name in warnings if not name.startswith("f18_positive_control_")]
    for name in names[:MAX_NAMES]:
        yield "Warning", " ".join(warnings[name]), "warning"
    if names[MAX_NAMES:]:
        yield "Warning", f"also from {', '.join(names[MAX_NAMES:])}", "warning"


def _manifests(warehouse: DuckDBPyConnection) -> Iterator[Fact]:
    files = dict(warehouse.execute(_MANIFESTS).fetchall())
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
    if broken or "verified" in files:
        yield "Manifests", "; ".join(parts), "bad" if broken else "plain"


def _control(status: str, scopes: list[str], n_gold_matches: int, n_violations: int) -> str:
    if status == "not_checkable":
        return f"not checkable without matching gold answers in {_some(scopes)}"
    counts = f"{n_violations:,}/{n_gold_matches:,} violations"
    return f"{'VIOLATED' if status == 'violated' else status} in {_some(scopes)} ({counts})"


def _cells(cells: Sequence[Row], *, wide: bool) -> list[Plain]:
    """As many as fit on a screen. A name that the logs do not give has no column."""
    if not cells:
        return []
    names = [
        name
        for name, part in NAMES.items()
        if len(given := {cell[part] for cell in cells}) > 1 or given - {*UNNAMED, None}
    ] or ["arm"]
    scores = {cell["measure"] for cell in cells if cell["measure"]}

    def named(part: str) -> Show:
        whole = sorted({cell[part] for cell in cells} - {None})
        short = dict(zip(whole, shortened(whole, MAX_ENTRY), strict=True))
        return lambda cell: short.get(cell[part]) or numbers.UNKNOWN

    def mean(cell: Row) -> str:
        name = f"{cell['measure']} " if len(scores) > 1 and cell["mean"] is not None else ""
        return name + numbers.amount(cell["mean"])

    columns: dict[str, Show] = {name: named(NAMES[name]) for name in names} | {
        "first pass": _accuracy("first_pass_right", "n_with_first_pass"),
        "recovered": lambda c: numbers.ratio(c["n_recovered"], c["n_first_pass_wrong"]),
        "final": _accuracy("correct", "n_with_outcome"),
        f"{min(scores)} " if len(scores) == 1 else "score": mean,  # A score may be called "final".
        "runs scored": lambda c: numbers.ratio(c["n_measured"], c["n"]),
        "graded": lambda c: numbers.ratio(c["n_graded"] if wide else None, c["n_with_outcome"]),
    }
    if not scores and not any(cell["n_with_outcome"] for cell in cells):
        columns["runs (no grades)"] = lambda cell: f"{cell['n'] or 0:,}"
    # On a narrow screen each group takes a line of its own.
    groups = [key(cell, (NAMES[name] for name in names[:-1])) for cell in cells]
    n_shown = max(
        n
        for n in range(1, min(len(cells), MAX_CELL_LINES) + 1)
        if n + (0 if wide else len(set(groups[:n]) - {()})) <= MAX_CELL_LINES
    )
    more = f"... and {len(cells) - n_shown:,} more in the table cell_summary."
    notes = [*_ungraded(cells), *([more] if cells[n_shown:] else [])]
    return [Table.of(cells[:n_shown], columns, n_grouping=len(names) - 1, notes=notes)]


def _ungraded(cells: Sequence[Row]) -> Iterator[str]:
    """`first pass` may leave such runs out, so without this a team can seem to have got worse."""
    graded = [cell for cell in cells if cell["n_with_outcome"] and cell["n_graded"] is not None]
    if n := sum((cell["n_with_outcome"] or 0) - (cell["n_graded"] or 0) for cell in graded):
        text = f"Final counts {counted(n, 'ungraded run')} as wrong (see attrition_causes)."
        if len(graded) == 1 and graded[0]["n_graded"]:
            text += (
                f" Of the graded: {numbers.ratio(graded[0]['n_correct'], graded[0]['n_graded'])}."
            )
        yield text


def _accuracy(right: str, runs: str) -> Show:
    """With unequal repeats, the share of runs that are right is not the accuracy."""

    def entry(cell: Row) -> str:
        n_right, weighted, n = key(cell, (f"n_{right}", f"weighted_{right}", runs))
        if n and weighted is not None and weighted != n_right:
            return f"{numbers.rate(weighted / n)} ({counted(n, 'run')})"
        return numbers.ratio(n_right, n)

    return entry


def _some(names: Sequence[str]) -> str:
    return listed([visible(name, 80) for name in names], MAX_NAMES)
