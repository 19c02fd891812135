"""The findings of the audit as a document, for `rolecall audit`, a notebook and the report."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from rolecall.common.groups import grouped
from rolecall.common.terminal import counted, visible
from rolecall.outputs.document.model import SIMULATED, Item, Note, Plain
from rolecall.warehouse.findings import Finding, tally

PLACE = ("collection", "benchmark_id", "actor_model", "arm")
# With so few checks to show, a long summary runs on to another line and is not cut.
MAX_UNCUT = 8
# Checks after these many get one line and not two, so that even a bad study fits a screen.
MAX_ON_TWO_LINES = 12
_check_and_status = attrgetter("check_name", "status")


def summary(findings: Sequence[Finding], *, simulated: bool, is_whole: bool = False) -> list[Plain]:
    """Each check once, under its worst status, and with its worst finding if that is an alarm."""
    alarms = grouped((f for f in findings if _is_alarm(f) and not f.is_echo), _check_and_status)
    varying = _varying_parts(findings)
    blocks = _opening(findings, simulated) + ([] if alarms else ["No check warns."])
    for number, group in enumerate(alarms):
        worst = group[0]
        item = Item(worst.status, worst.check_name, _size(group), scope(worst, varying))
        if is_whole:
            blocks.append(replace(item, blocks=[worst.message]))
        elif number < MAX_ON_TWO_LINES:
            n_lines = 3 if len(alarms) <= MAX_UNCUT else 2
            blocks.append(replace(item, blocks=[worst.summary], max_lines=n_lines))
        else:
            blocks.append(replace(item, remark=worst.summary, max_lines=1))
    blocks += _the_rest(findings)
    if findings and not is_whole:
        example = (alarms[0] if alarms else findings)[0].check_name
        blocks.append(Note(f"In full, with what to do: --check {example}, or --all."))
    return blocks


def in_full(findings: Sequence[Finding], *, simulated: bool) -> list[Plain]:
    groups = grouped(findings, _check_and_status)
    checks = (check(group, lambda found: scope(found, PLACE)) for group in groups)
    return [*_opening(findings, simulated), *checks]


def check(
    findings: Sequence[Finding], place: Callable[[Finding], str], limit: int | None = None
) -> Item:
    """The findings of one check, worst first. Advice that several share is given once."""
    worst, blocks = findings[0], list[Plain]()
    for (status, advice), alike in groupby(findings[:limit], lambda f: (f.status, f.advice)):
        for finding in alike:
            waiver = finding.waiver_reason and f"Waived because: {finding.waiver_reason}"
            text = " ".join(filter(None, (finding.summary, finding.detail, waiver)))
            tag, where = "" if status == worst.status else status, place(finding)
            blocks.append(Item(tag, where, blocks=[text]) if tag or where else text)
        blocks += [Note(advice)] if advice else []
    if limit and findings[limit:]:
        more = f"{len(findings) - limit:,} more"
        blocks.append(f"Left out: {more}. `rolecall audit --check {worst.check_name}` has all.")
    statuses = Counter(finding.status for finding in findings)
    size = tally(statuses) if len(statuses) > 1 else _size(findings)
    anchor = f"check-{worst.check_name}"
    return Item(worst.status, worst.check_name, size, worst.question or "", blocks, anchor)


def scope(finding: Finding, place: Collection[str]) -> str:
    """Such as `run1 / math / solo vs debate`, with the baseline first."""
    x = [getattr(finding, part) for part in place]
    elsewhere = finding.vs_collection if finding.vs_collection != finding.collection else None
    y = [elsewhere, finding.vs_actor_model, finding.vs_arm if "arm" in place else None]
    sides = (" / ".join(visible(part, 80) for part in side if part) for side in (x, y))
    return " vs ".join(side for side in sides if side)


def _opening(findings: Sequence[Finding], simulated: bool) -> list[Plain]:
    applicable = [finding for finding in findings if finding.is_applicable]
    totals = Counter(finding.status for finding in applicable or findings)
    return [*([SIMULATED] if simulated else []), Note(f"Findings: {tally(totals)}.", "plain")]


def _the_rest(findings: Sequence[Finding]) -> Iterator[Plain]:
    """A line for each other status. Checks that do not suit these logs are only counted."""
    applicable = [finding for finding in findings if finding.is_applicable]
    seen = {finding.check_name for finding in applicable if _is_alarm(finding)}
    for status in ("waived", "not_checkable", "ok"):
        # An omission says that the audit did not see everything, so it must not be cut off.
        own = sorted(applicable, key=lambda finding: finding.kind != "omission")
        # A waiver stays in sight even beside a warning of the same check.
        names = dict.fromkeys(
            finding.check_name
            for finding in own
            if finding.status == status and (status == "waived" or finding.check_name not in seen)
        )
        seen.update(names)
        if names:
            listed = ", ".join(names)
            yield Item(status, f"{counted(len(names), 'check')}: {listed}", max_lines=1)
    if n_unsuited := len({finding.check_name for finding in findings} - seen):
        yield Note(f"{counted(n_unsuited, 'other check')} cannot apply to what these logs hold.")


def _is_alarm(finding: Finding) -> bool:
    return finding.status in ("fail", "warn")


def _size(findings: Sequence[Finding]) -> str:
    return f"{len(findings):,}" if findings[1:] else ""


def _varying_parts(findings: Sequence[Finding]) -> list[str]:
    """The parts of a scope that are worth their room, because they are not always the same."""
    return [
        part
        for part in PLACE
        if len({vars(f).get(side + part) for f in findings for side in ("", "vs_")} - {None}) > 1
    ]
