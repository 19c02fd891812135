"""What `rolecall audit` prints."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from rolecall.common.terminal import counted, print_trimmed, visible
from rolecall.warehouse.findings import (
    Finding,
    split_off_shared_ending,
    split_sentences,
    tally,
    without_echoes,
)

STYLES = {"fail": "bold red", "warn": "bold yellow", "waived": "bold cyan", "ok": "bold green"}
PLACE = ("collection", "benchmark_id", "actor_model", "arm")
# With so few checks to show, a long first sentence runs on to another line and is not cut.
MAX_UNCUT = 8
# Checks after these many get one line and not two, so that even a bad study fits a screen.
MAX_ON_TWO_LINES = 12
# These say that the audit did not see everything, so they lead their line and are never cut.
OMISSIONS = ("unread_files", "pairs_left_out")


def print_summary(out: Console, findings: Sequence[Finding], *, simulated: bool) -> None:
    """Each check once, under its worst status, and with its worst finding if that is an alarm."""
    _print_heading(out, findings, simulated=simulated)
    groups = _grouped(findings)
    alarms = [group for group in _grouped(without_echoes(findings)) if _is_alarm(group)]
    varying = _varying_parts(findings)
    out.print()
    if not alarms:
        out.print("No check warns.")
    for number, group in enumerate(alarms):
        n_lines = 3 if len(alarms) <= MAX_UNCUT else 2 if number < MAX_ON_TWO_LINES else 1
        _print_worst(out, group, _scope(group[0], varying), n_lines=n_lines)

    out.print()
    seen = {group[0].check_name for group in groups if _is_alarm(group)}
    for status in ("waived", "not_checkable", "ok"):
        names = [group[0].check_name for group in groups if group[0].status == status]
        # A waiver stays in sight even beside a warning of the same check.
        names = [name for name in names if status == "waived" or name not in seen]
        seen.update(names)
        if names:
            _print_names(out, status, sorted(names, key=lambda name: name not in OMISSIONS))
    example = visible((alarms or groups)[0][0].check_name) if groups else "NAME"
    _paragraph(out, Text(f"In full, with what to do: --check {example}, or --all.", "dim"))


def print_in_full(out: Console, findings: Sequence[Finding], *, simulated: bool) -> None:
    _print_heading(out, findings, simulated=simulated)
    for group in _grouped(findings):
        question = Text(f"  {group[0].question}" if group[0].question else "", "dim")
        out.print()
        _paragraph(out, _title(group) + question)
        particulars, advice = split_off_shared_ending([_full_message(it) for it in group])
        for finding, text in zip(group, particulars, strict=True):
            if scope := _scope(finding, PLACE):
                _paragraph(out, Text(scope, "cyan"), indent=2)
            _paragraph(out, text, indent=4 if scope else 2)
        if advice:
            _paragraph(out, advice, indent=2)


def _print_heading(out: Console, findings: Sequence[Finding], *, simulated: bool) -> None:
    if simulated:
        notice = " Invented data, which says nothing about real models."
        _paragraph(out, Text.assemble(("SIMULATED", "reverse"), notice))
    totals = f"Findings: {tally(Counter(finding.status for finding in findings))}."
    _paragraph(out, Text(totals, "bold"))


def _grouped(findings: Sequence[Finding]) -> list[list[Finding]]:
    return [list(group) for _, group in groupby(findings, lambda it: (it.status, it.check_name))]


def _is_alarm(group: Sequence[Finding]) -> bool:
    return group[0].status in ("fail", "warn")


def _varying_parts(findings: Sequence[Finding]) -> list[str]:
    """The parts of a scope that are worth their room, because they are not always the same."""
    return [
        part
        for part in PLACE
        if len({vars(it).get(side + part) for it in findings for side in ("", "vs_")} - {None}) > 1
    ]


def _print_worst(out: Console, group: Sequence[Finding], scope: str, *, n_lines: int) -> None:
    """The check and where it found the worst, then as many whole sentences of that as fit."""
    sentences = split_sentences(visible(group[0].message))
    if n_lines == 1:
        out.print(_cut(out, _title(group) + Text(f"  {sentences[0]}")), soft_wrap=True)
        return
    out.print(_cut(out, _title(group) + Text(f"  {scope}".rstrip(), "cyan")), soft_wrap=True)
    while sentences[1:] and cell_len(" ".join(sentences)) > out.width - 2:
        sentences.pop()
    if n_lines == 2:
        out.print(_cut(out, Text(f"  {' '.join(sentences)}")), soft_wrap=True)
    else:
        _paragraph(out, " ".join(sentences), indent=2)


def _cut(out: Console, line: Text) -> Text:
    if line.cell_len > out.width:
        line.truncate(out.width - 3)
        line = line[: line.plain.rfind(" ")] + Text("...")
    return line


def _print_names(out: Console, status: str, names: Sequence[str]) -> None:
    """One line, with as many of the names as fit."""
    head = _badge(status) + Text(f" {counted(len(names), 'check')}: ")
    fewest = max(1, sum(name in OMISSIONS for name in names))
    for n_shown in range(len(names), fewest - 1, -1):
        rest = ", ..." if names[n_shown:] else ""
        line = head + Text(visible(", ".join(names[:n_shown])) + rest)
        if line.cell_len <= out.width:
            break
    out.print(line, soft_wrap=True)


def _badge(status: str) -> Text:
    return Text(visible(status).replace("_", " ").upper(), STYLES.get(status, "bold"))


def _title(group: Sequence[Finding]) -> Text:
    size = f" ({len(group):,})" if group[1:] else ""
    return Text.assemble(_badge(group[0].status), " ", (visible(group[0].check_name), "bold"), size)


def _full_message(finding: Finding) -> str:
    waiver = f" Waived because: {finding.waiver_reason}" if finding.waiver_reason else ""
    return visible(f"{finding.message}{waiver}")


def _scope(finding: Finding, place: Collection[str]) -> str:
    """Such as `run1 / math / solo vs debate`, with the baseline first."""
    x = [getattr(finding, part) for part in place]
    elsewhere = finding.vs_collection if finding.vs_collection != finding.collection else None
    y = [elsewhere, finding.vs_actor_model, finding.vs_arm if "arm" in place else None]
    sides = (" / ".join(visible(part, 80) for part in side if part) for side in (x, y))
    return " vs ".join(side for side in sides if side)


def _paragraph(out: Console, text: Text | str, *, indent: int = 0) -> None:
    print_trimmed(out, Padding(text, (0, 0, 0, indent)))
