"""What `rolecall audit` prints."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from rolecall.commands._layout import print_trimmed
from rolecall.terminal import visible
from rolecall.warehouse.findings import STATUSES, Finding

# Findings of one check that are written out, unless all are asked for.
MAX_SHOWN = {"fail": 10, "warn": 3, "waived": 3, "not_checkable": 1}
STYLES = {"fail": "bold red", "warn": "bold yellow", "waived": "bold cyan", "ok": "bold green"}


def print_audit(
    out: Console, findings: Sequence[Finding], *, in_full: bool, simulated: bool
) -> None:
    if simulated:
        notice = " This warehouse holds invented data, which says nothing about real models."
        _paragraph(out, Text.assemble(("SIMULATED", "reverse"), notice))
    totals = f"Findings: {tally(Counter(finding.status for finding in findings))}."
    _paragraph(out, Text(totals, "bold"))

    passed = []
    for (status, check), members in groupby(findings, lambda it: (it.status, it.check_name)):
        group = list(members)
        if status == "ok" and not in_full:
            passed.append(f"{visible(check)} ({len(group):,})")
        else:
            out.print()
            _print_group(out, group, len(group) if in_full else MAX_SHOWN.get(status, 1))
    if passed:
        out.print()
        out.print(Text("OK", STYLES["ok"]))
        _paragraph(out, ", ".join(passed), indent=2)


def tally(counts: Mapping[str, int]) -> str:
    """Such as `3 warn, 2 not checkable, 40 ok`."""
    statuses = [status for status in dict.fromkeys([*STATUSES, *counts]) if counts.get(status)]
    return ", ".join(f"{counts[it]:,} {it.replace('_', ' ')}" for it in statuses) or "none"


def _print_group(out: Console, group: Sequence[Finding], limit: int) -> None:
    first, shown = group[0], group[:limit]
    status = (first.status.replace("_", " ").upper(), STYLES.get(first.status, "bold"))
    name = (visible(first.check_name), "bold")
    size = f" ({len(group):,})" if group[1:] else ""
    question = (f"  {first.question}" if first.question else "", "dim")
    _paragraph(out, Text.assemble(status, " ", name, size, question))

    particulars, advice = _split_off_shared_ending([_full_message(finding) for finding in shown])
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


def _split_off_shared_ending(messages: Sequence[str]) -> tuple[list[str], str]:
    """Messages of one check end with the same advice, which is worth reading once."""
    split = [re.split(r"(?<=\.) (?=[A-Z`])", message) for message in messages]
    shared: list[str] = []
    while split[1:] and all(it[1:] and it[-1] == split[0][-1] for it in split):
        if re.search(r"\d", split[0][-1]):  # Counts stay with their scope, even if they are equal.
            break
        shared.insert(0, split[0][-1])
        split = [sentences[:-1] for sentences in split]
    return [" ".join(sentences) for sentences in split], " ".join(shared)


def _scope(finding: Finding) -> str:
    x = (finding.collection, finding.benchmark_id, finding.actor_model, finding.arm)
    elsewhere = finding.vs_collection if finding.vs_collection != finding.collection else None
    y = (elsewhere, finding.vs_actor_model, finding.vs_arm)
    sides = (" / ".join(visible(part, 80) for part in side if part) for side in (x, y))
    return " against ".join(side for side in sides if side)


def _paragraph(out: Console, text: Text | str, *, indent: int = 0) -> None:
    print_trimmed(out, Padding(text, (0, 0, 0, indent)))
