"""What the audit found."""

from collections import Counter

from rolecall.outputs.report import panels, wording
from rolecall.outputs.report.blocks import Block, Check, Finding, Section, Text
from rolecall.outputs.report.marts import Marts, Row, grouped
from rolecall.warehouse.findings import split_off_shared_ending, tally

MAX_FINDINGS = 25  # Of one check.


def audit(marts: Marts) -> Section:
    # Findings come worst first, so each check is filed under its worst status.
    checks = [_check(marts, rows) for rows in grouped(marts.findings, ["check_name"])]
    outcome = tally(Counter(check.status for check in checks))
    blocks: list[Block] = [check for check in checks if check.status in ("fail", "warn", "waived")]
    lede = (
        f"{wording.counted(len(checks), 'check')}, each under its worst result: {outcome}. "
        "Open one for its counts and what to do."
    )
    for status, summary in (
        ("not_checkable", "lacked some input, which is not a pass"),
        ("ok", "passed"),
    ):
        rest: list[Block] = [check for check in checks if check.status == status]
        blocks += panels.fold(f"{wording.counted(len(rest), 'check')} {summary}", rest)
    return Section("audit", "The audit", lede, blocks)


def _check(marts: Marts, rows: list[Row]) -> Check:
    worst = rows[0]
    # Where something is wrong, the passes are only counted.
    wanted = [row for row in rows if row["status"] != "ok"] or rows
    blocks: list[Finding | Text] = []
    for alike in grouped(wanted[:MAX_FINDINGS], ["status"]):
        particulars, advice = split_off_shared_ending([row["message"] for row in alike])
        blocks += [_finding(marts, *it) for it in zip(alike, particulars, strict=True)]
        blocks += [Text(advice)] if advice else []
    return Check(
        name=worst["check_name"],
        question=worst["question"] or wording.words(worst["check_name"]).capitalize(),
        status=worst["status"],
        tally=tally(Counter(row["status"] for row in rows)),
        findings=blocks,
        n_left_out=len(wanted[MAX_FINDINGS:]),
    )


def _finding(marts: Marts, row: Row, message: str) -> Finding:
    scope = " · ".join(filter(None, (marts.arms(row), wording.place(row))))
    return Finding(row["status"], scope, message, row["waiver_reason"])
