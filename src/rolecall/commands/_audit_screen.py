"""What `rolecall audit` prints."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from rolecall.terminal import print_trimmed, visible
from rolecall.warehouse.findings import Finding, split_off_shared_ending, tally

# Of a check with more findings than this only the first are written out, unless all are asked for.
MAX_IN_FULL = 5
FIRST_OF_MANY = 3
STYLES = {"fail": "bold red", "warn": "bold yellow", "waived": "bold cyan", "ok": "bold green"}


def print_audit(
    out: Console, findings: Sequence[Finding], *, in_full: bool, simulated: bool
) -> None:
    if simulated:
        notice = " This warehouse holds invented data, which says nothing about real models."
        _paragraph(out, Text.assemble(("SIMULATED", "reverse"), notice))
    totals = f"Findings: {tally(Counter(finding.status for finding in findings))}."
    _paragraph(out, Text(totals, "bold"))
    alarms = Counter(it.check_name for it in findings if it.status in ("fail", "warn"))
    if len(alarms) > 1:
        names = ", ".join(f"{visible(name)} ({n:,})" for name, n in alarms.items())
        _paragraph(out, f"{len(alarms)} checks found something, worst first: {names}.")

    for status, members in groupby(findings, lambda finding: finding.status):
        groups = [list(group) for _, group in groupby(members, lambda it: it.check_name)]
        if in_full or status not in ("not_checkable", "ok"):
            for group in groups:
                is_short = in_full or len(group) <= MAX_IN_FULL
                _print_group(out, group, len(group) if is_short else FIRST_OF_MANY)
        else:
            _print_briefly(out, status, groups)


def _print_briefly(out: Console, status: str, groups: Sequence[Sequence[Finding]]) -> None:
    out.print()
    out.print(_badge(status))
    if status == "ok":
        names = (f"{visible(group[0].check_name)} ({len(group):,})" for group in groups)
        _paragraph(out, ", ".join(names), indent=2)
        return
    for first, *others in groups:
        name = visible(first.check_name)
        text = ": ".join(filter(None, (_scope(first), visible(first.message))))
        more = f" ... and {len(others):,} more: add --check {name}" if others else ""
        _paragraph(out, Text(name, "bold"), indent=2)
        _paragraph(out, Text.assemble(text, (more, "dim")), indent=4)


def _badge(status: str) -> Text:
    return Text(visible(status).replace("_", " ").upper(), STYLES.get(status, "bold"))


def _print_group(out: Console, group: Sequence[Finding], limit: int) -> None:
    first, shown = group[0], group[:limit]
    name = (visible(first.check_name), "bold")
    size = f" ({len(group):,})" if group[1:] else ""
    question = (f"  {first.question}" if first.question else "", "dim")
    out.print()
    _paragraph(out, Text.assemble(_badge(first.status), " ", name, size, question))

    particulars, advice = split_off_shared_ending([_full_message(finding) for finding in shown])
    for finding, text in zip(shown, particulars, strict=True):
        if scope := _scope(finding):
            _paragraph(out, Text(scope, "cyan"), indent=2)
        _paragraph(out, text, indent=4 if scope else 2)
    if hidden := len(group) - len(shown):
        more = f"... and {hidden:,} more: add --check {visible(first.check_name)}"
        _paragraph(out, Text(more, "dim"), indent=2)
    if advice:
        _paragraph(out, advice, indent=2)


def _full_message(finding: Finding) -> str:
    waiver = f" Waived because: {finding.waiver_reason}" if finding.waiver_reason else ""
    return visible(f"{finding.message}{waiver}")


def _scope(finding: Finding) -> str:
    x = (finding.collection, finding.benchmark_id, finding.actor_model, finding.arm)
    elsewhere = finding.vs_collection if finding.vs_collection != finding.collection else None
    y = (elsewhere, finding.vs_actor_model, finding.vs_arm)
    sides = (" / ".join(visible(part, 80) for part in side if part) for side in (x, y))
    return " against ".join(side for side in sides if side)


def _paragraph(out: Console, text: Text | str, *, indent: int = 0) -> None:
    print_trimmed(out, Padding(text, (0, 0, 0, indent)))
