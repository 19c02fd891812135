"""What became of each run, record and file."""

from rolecall.common.groups import key, keyed
from rolecall.common.terminal import counted
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Entry, Heading, Section, Show
from rolecall.outputs.names import words
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import CELL, Marts
from rolecall.outputs.report.panels import count
from rolecall.warehouse.rows import Row

MAX_OPEN_CELLS = 12
_STAGES = {
    "never_completed": "never completed",
    "unjudged": "without a verdict",
    "judged_ungraded": "judged but not graded",
}


def runs(marts: Marts) -> Section:
    lede = (
        "Unless a rate says otherwise, a run without a grade stays in it and counts as wrong. "
        "A cell is one arm of one actor, on one benchmark, in one collection."
    )
    blocks = [*_cells(marts), *_records(marts)]
    return Section("accounting", "Accounting of runs", lede, blocks, is_open=False)


def _cells(marts: Marts) -> list[Block]:
    cells = marts.by_cell("attrition")
    if not cells:
        return ["The files hold no runs."]
    causes = marts.rows("from attrition_causes order by n_runs desc, stage, cause")
    by_cell = keyed(causes, CELL)

    def losses(cell: Row) -> Entry:
        lines = [
            f"{row['n_runs']:,} {_STAGES[row['stage']]}: {_cause(row)}"
            for row in by_cell[key(cell, CELL)]
        ]
        for column, word in (("n_missing", "fewer"), ("n_extra", "more")):
            if cell[column]:
                lines.append(f"{cell[column]:,} {word} than planned")
        if n_unscored := cell["n_unscored"] or 0:
            lines.append(f"{n_unscored:,} without a score ({words(cell['unscored_causes'])})")
        if n_passless := cell["n_score_only"] - n_unscored:
            lines.append(f"{n_passless:,} with no pass or fail, by design")
        return Entry("", details=lines)

    def table(rows: list[Row]) -> list[Block]:
        columns: dict[str, Show] = {
            "Cell": marts.placed_arm,
            "Planned": count("n_planned"),
            "Logged": count("n_logged"),
            "Judged": count("n_judged"),
            "Graded": count("n_graded"),
            "What became of the rest": losses,
        }
        if all(cell["n_score_only"] and not cell["n_judged"] for cell in cells):
            del columns["Judged"], columns["Graded"]
        return panels.table(rows, columns, "attrition")

    short = [
        cell
        for cell in cells
        if by_cell[key(cell, CELL)] or cell["n_missing"] or cell["n_extra"] or cell["n_unscored"]
    ]
    summary = f"Runs were lost or off plan in {len(short):,} of {counted(len(cells), 'cell')}."
    if any(cell["n_unscored"] is None for cell in cells):
        summary = f"{summary if short else ''} This warehouse did not count unscored runs.".strip()
    elif not short:
        has_scores_only = any(cell["n_score_only"] for cell in cells)
        summary = "No logged run was lost." if has_scores_only else "Every logged run was graded."
    elif len(short) > MAX_OPEN_CELLS:
        summary += f" These are the first {MAX_OPEN_CELLS}."
    if unplanned := sum(cell["n_planned"] is None for cell in cells):
        summary += (
            f" No plan gives the size of {counted(unplanned, 'cell')}, so a run that was "
            "never logged there cannot be counted."
        )
    if short == cells and len(cells) <= MAX_OPEN_CELLS:
        return [summary, *table(cells)]
    every = panels.fold(f"Every cell ({len(cells):,})", table(cells))
    return [summary, *table(short[:MAX_OPEN_CELLS]), *every]


def _cause(row: Row) -> str:
    return "cause not logged" if row["cause"] == "not_logged" else words(str(row["cause"]))


def _records(marts: Marts) -> list[Block]:
    (total,) = marts.rows(
        "select sum(n_records) as n_records, sum(n_loaded) as n_loaded, "
        "sum(n_set_aside) as n_set_aside from source_files"
    )
    reasons = marts.rows(
        "select reason, description, count(*) as n from set_aside_records "
        "left join reference.set_aside_reasons using (reason) group by all order by n desc, reason"
    )
    records, loaded, set_aside = map(numbers.count, total.values())
    summary = f"Records in the files: {records} read, {loaded} loaded and {set_aside} set aside."
    if reasons:
        summary += " `set_aside_records` gives the file and line of each."
    columns: dict[str, Show] = {
        "Set aside as": lambda row: Entry(words(row["reason"]), details=[row["description"] or ""]),
        "Records": count("n"),
    }
    table = panels.table(reasons, columns, "set_aside_records")
    return [Heading("Records"), summary, *table]


def inputs(marts: Marts) -> Section:
    files = marts.rows("from source_files order by status != 'read', n_records desc, source_file")
    doubtful = [
        file
        for file in files
        if file["status"] == "unrecognised" or file["manifest_status"] in ("mismatch", "missing")
    ]
    n_read = sum(file["status"] == "read" for file in files)
    n_verified = sum(file["manifest_status"] == "verified" for file in files)
    summary = (
        f"{counted(len(files), 'file')} seen: {n_read:,} read, "
        f"{n_verified:,} verified against a manifest."
    )
    if doubtful:
        summary += f" {len(doubtful):,} not recognised, or at odds with a manifest."
    blocks = [
        summary,
        *panels.fold("Files not recognised, or at odds with a manifest", _files(doubtful)),
        *panels.fold("Every file, with its SHA-256", _files(files)),
    ]
    lede = "The files that this warehouse was built from."
    return Section("inputs", "Inputs", lede, blocks, is_open=False)


def _files(files: list[Row]) -> list[Block]:
    def name(file: Row) -> Entry:
        details = [file["sha256"], file["note"]]
        return Entry(file["source_file"], details=list(filter(None, details)))

    def kind(file: Row) -> Entry:
        details = [file["manifest_status"], file["is_simulated"] and "simulated"]
        text = words(file["source_format"] or file["status"])
        return Entry(text, details=[", ".join(filter(None, details))])

    columns: dict[str, Show] = {
        "File": name,
        "Read as": kind,
        "Records": count("n_records"),
        "Set aside": count("n_set_aside"),
    }
    return panels.table(files, columns, "source_files")
