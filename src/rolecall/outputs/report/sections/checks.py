"""The checks on the results: the audit, and the comparison with published figures."""

from collections import Counter

from rolecall.common.groups import grouped, keyed
from rolecall.common.terminal import counted
from rolecall.common.values import readable
from rolecall.outputs import numbers
from rolecall.outputs.audit import check
from rolecall.outputs.document.model import Block, Entry, Section, Show, Table
from rolecall.outputs.names import place
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import Marts
from rolecall.outputs.report.panels import count
from rolecall.warehouse.findings import STATUSES, Finding, read_findings, tally
from rolecall.warehouse.rows import Row

MAX_FINDINGS = 25  # Of one check.
FOLDED = {
    "not_checkable": "lacked some input, which is not a pass",
    "ok": "passed",
    "unsuited": "cannot apply to what these logs hold",
}
_PUBLISHED = {"match": "Match", "differs": "Differ", "not_comparable": "Not comparable"}


def audit(marts: Marts) -> Section:
    def where(finding: Finding) -> str:
        return " · ".join(filter(None, (marts.arms(vars(finding)), place(vars(finding)))))

    filed: dict[str, list[Block]] = {status: [] for status in (*STATUSES, "unsuited")}
    for findings in grouped(read_findings(marts.connection), lambda finding: finding.check_name):
        own = [finding for finding in findings if finding.is_applicable]
        # An alarm leads. Otherwise what passed does, with what could not be checked beside it.
        own.sort(key=lambda finding: finding.status == "not_checkable")
        status = own[0].status if own else "unsuited"
        filed.setdefault(status, []).append(check(own or findings, where, MAX_FINDINGS))
    statuses = Counter({status: len(own) for status, own in filed.items() if status != "unsuited"})
    blocks = [block for status in ("fail", "warn", "waived") for block in filed[status]]
    for status, summary in FOLDED.items():
        blocks += panels.fold(f"{counted(len(filed[status]), 'check')} {summary}", filed[status])
    lede = (
        f"{counted(statuses.total(), 'check')}: {tally(statuses)}. "
        "Open one for its counts and what to do."
    )
    return Section("audit", "The audit", lede, blocks)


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
    lines = (
        [study, *(f"{sum(row['status'] == status for row in own):,}" for status in _PUBLISHED)]
        for study, own in keyed(rows, "study").items()
    )
    return [Table.written(["Study", *_PUBLISHED.values()], lines)]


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
