"""What the audit found."""

from collections import Counter, defaultdict

from rolecall.common.terminal import counted
from rolecall.outputs.audit import check
from rolecall.outputs.document.model import Block, Section
from rolecall.outputs.names import place
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import Marts
from rolecall.warehouse.findings import Finding, read_findings, tally

MAX_FINDINGS = 25  # Of one check.
FOLDED = {
    "not_checkable": "lacked some input, which is not a pass",
    "ok": "passed",
    "unsuited": "cannot apply to what these logs hold",
}


def audit(marts: Marts) -> Section:
    def where(finding: Finding) -> str:
        return " · ".join(filter(None, (marts.arms(vars(finding)), place(vars(finding)))))

    by_check = defaultdict(list)
    for finding in read_findings(marts.connection):
        by_check[finding.check_name].append(finding)
    filed: dict[str, list[Block]] = defaultdict(list)
    for findings in by_check.values():
        own = [finding for finding in findings if finding.is_applicable]
        # An alarm leads. Otherwise what passed does, with what could not be checked beside it.
        own.sort(key=lambda finding: finding.status == "not_checkable")
        filed[own[0].status if own else "unsuited"].append(
            check(own or findings, where, MAX_FINDINGS)
        )
    statuses = Counter({status: len(own) for status, own in filed.items() if status != "unsuited"})
    blocks = [block for status in ("fail", "warn", "waived") for block in filed[status]]
    for status, summary in FOLDED.items():
        blocks += panels.fold(f"{counted(len(filed[status]), 'check')} {summary}", filed[status])
    lede = (
        f"{counted(statuses.total(), 'check')}: {tally(statuses)}. "
        "Open one for its counts and what to do."
    )
    return Section("audit", "The audit", lede, blocks)
