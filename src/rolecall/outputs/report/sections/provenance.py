"""Whether the published figures came out, and which files went in."""

from collections import Counter

from rolecall.common.terminal import counted
from rolecall.common.values import readable
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Entry, Section, Show
from rolecall.outputs.names import words
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import Marts, Row, grouped
from rolecall.outputs.report.panels import count


def published(marts: Marts) -> Section:
    # Only the studies that the folder has files of, or whose figures could be compared.
    rows = marts.rows(
        "from published_check "
        "qualify bool_or(status != 'not_comparable') over (partition by study) "
        "or exists (from source_files where starts_with(source_format, study)) "
        "order by study, scope, metric"
    )
    blocks: list[Block] = []
    if any(row["status"] != "not_comparable" for row in rows):
        blocks += _by_study(rows)
    elif rows:
        blocks.append(
            f"None of the {len(rows):,} published figures can be compared with this data, "
            "so this report confirms none of them."
        )
    differing = [row for row in rows if row["status"] == "differs"]
    matching = [row for row in rows if row["status"] == "match"]
    blocks += _figures(differing)
    blocks += panels.fold(f"Figures that match ({len(matching):,})", _figures(matching))
    blocks += panels.fold("Why figures are not comparable", _reasons(rows))
    return Section(
        "published",
        "Published check",
        "A published figure is compared only when the loaded files are recognised as the study's "
        "own. Simulated data never reproduces a paper.",
        blocks,
        is_open=bool(differing),
    )


def _by_study(rows: list[Row]) -> list[Block]:
    studies = [
        {"study": group[0]["study"], "tally": Counter(row["status"] for row in group)}
        for group in grouped(rows, ["study"])
    ]
    columns: dict[str, Show] = {
        "Study": lambda row: row["study"],
        "Match": lambda row: numbers.count(row["tally"]["match"]),
        "Differ": lambda row: numbers.count(row["tally"]["differs"]),
        "Not comparable": lambda row: numbers.count(row["tally"]["not_comparable"]),
    }
    return panels.table(studies, columns, "published_check")


def _figures(rows: list[Row]) -> list[Block]:
    def computed(row: Row) -> Entry:
        value = numbers.UNKNOWN if row["computed"] is None else readable(row["computed"])
        return Entry(value, caveat=row["reason"])

    columns: dict[str, Show] = {
        "Figure": lambda row: Entry(row["metric"], details=[f"{row['study']}: {row['scope']}"]),
        "Published": lambda row: row["published_text"],
        "Computed": computed,
        "Status": lambda row: row["status"],
    }
    return panels.table(rows, columns, "published_check")


def _reasons(rows: list[Row]) -> list[Block]:
    skipped = (row for row in rows if row["status"] == "not_comparable")
    reasons = [group[0] | {"n": len(group)} for group in grouped(skipped, ["study", "reason"])]
    columns: dict[str, Show] = {
        "Study and reason": lambda row: Entry(row["study"], details=[row["reason"]]),
        "Figures": count("n"),
    }
    return panels.table(reasons, columns, "published_check")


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
        (summary),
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
