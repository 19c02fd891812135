"""A document on a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rolecall.common.terminal import visible
from rolecall.outputs.document.model import Command, Heading, Item, Note, Plain, Table, Topic

STYLES = {
    "quiet": "dim",
    "good": "green",
    "warning": "yellow",
    "bad": "red",
    "simulated": "magenta",
}
STYLES |= {"ok": "green", "waived": "cyan", "warn": "yellow", "fail": "red", "failed": "red"}
MIN_WIDTH, MAX_WIDTH = 40, 100  # Of a paragraph. A table's row is never broken.
MAX_ENTRY = 60  # Characters.


def show(out: Console, blocks: Iterable[Plain]) -> None:
    """A blank line sets off each heading, table, list of topics and list of items."""
    width = max(min(out.width, MAX_WIDTH), MIN_WIDTH)
    runs = groupby(blocks, lambda block: isinstance(block, Topic | Item | Table) and type(block))
    for number, (_, run) in enumerate(runs):
        print_lines(out, [*([Text()] if number else []), *_lines(out, list(run), width)])


def print_lines(out: Console, lines: Sequence[Text]) -> None:
    """As they are, but for spaces at their ends."""
    for line in lines:
        line.rstrip()
    if lines:
        out.print(*lines, sep="\n", soft_wrap=True)


def _lines(out: Console, blocks: Sequence[Plain], width: int) -> Iterator[Text]:
    indent = max(
        (cell_len(each.label) + 2 for each in blocks if isinstance(each, Topic)), default=0
    )
    for number, block in enumerate(blocks):
        match block:
            case str():
                yield from Text(visible(block)).wrap(out, width)
            case Note():
                yield from Text(visible(block.text), STYLES.get(block.tone, "")).wrap(out, width)
            case Heading():
                yield from [Text()] if number and block.tone == "plain" else []
                yield from _bold(block.text, block.tone).wrap(out, width)
            case Command():
                yield Text(visible(block.text), "cyan")
            case Topic():
                label = _bold(block.label.ljust(indent), block.tone)
                for i, line in enumerate(_lines(out, block.blocks, max(width - indent, 20))):
                    yield Text.assemble(" " * indent if i else label, line)
            case Item():
                yield from [Text()] if number and block.anchor else []
                yield from _item(out, block, width)
            case Table():
                marked = [f"[{mark}] {caveat}" for caveat, mark in block.marks.items()]
                yield from _lines(out, [block.caption] if block.caption else [], width)
                yield from _table(block, width)
                yield from _lines(out, [*block.notes, *marked], width)


def _bold(text: str, tone: str) -> Text:
    return Text(visible(text), f"bold {STYLES.get(tone, '')}")


def _item(out: Console, item: Item, width: int) -> Iterator[Text]:
    tag = Text.assemble(_bold(item.tag, item.status), " " if item.tag else "")
    head = Text.assemble(tag, _bold(item.title, "plain"), "  ", visible(item.remark))
    head.rstrip()
    lines = list(head.wrap(out, width))
    if item.max_lines:
        lines = _cut(lines, 1, width)
    lines += [Text.assemble("  ", line) for line in _lines(out, item.blocks, width - 2)]
    yield from _cut(lines, item.max_lines or len(lines), width)


def _cut(lines: list[Text], n_lines: int, width: int) -> list[Text]:
    if len(lines) <= n_lines:
        return lines
    last = lines[n_lines - 1]
    last.rstrip()
    if last.cell_len > width - 3:
        last = last[: last.plain.rfind(" ")]
    return [*lines[: n_lines - 1], last + "..."]


def _table(table: Table, width: int) -> Iterator[Text]:
    """Groups are columns if those fit. If not they are headings, so that no name is broken."""
    marks, at = table.marks, table.n_grouping
    rows = [
        [
            visible(replace(entry, text=visible(entry.text, MAX_ENTRY)).in_line)
            + (f" [{marks[entry.caveat]}]" if entry.caveat else "")
            for entry in row
        ]
        for row in table.rows
    ]
    unrepeated = [
        ["" if i < at and row[: i + 1] == above[: i + 1] else text for i, text in enumerate(row)]
        for above, row in zip([[], *rows], rows, strict=False)
    ]
    grouping = [(name, False) for name in table.header[:at]]
    lines = _aligned(grouping + table.columns, unrepeated)
    if not at or max(line.cell_len for line in lines) <= width:
        yield from lines if any(table.header) else lines[1:]
        return
    head, *lines = _aligned(table.columns, [row[at:] for row in rows])
    yield Text.assemble("  ", head)
    for row, shown, line in zip(rows, unrepeated, lines, strict=True):
        yield from [Text(" / ".join(row[:at]))] if any(shown[:at]) else []
        yield Text.assemble("  ", line)


def _aligned(columns: list[tuple[str, bool]], rows: list[list[str]]) -> list[Text]:
    """Padded here, as rich's own tables take a millisecond for each row."""
    rows = [[visible(name, MAX_ENTRY).rstrip() for name, _ in columns], *rows]
    padded = []
    for (_, is_numeric), texts in zip(columns, zip(*rows, strict=True), strict=True):
        width = max(map(cell_len, texts))
        gaps = ((text, " " * (width - cell_len(text))) for text in texts)
        padded.append([gap + text if is_numeric else text + gap for text, gap in gaps])
    head, *lines = map("  ".join, zip(*padded, strict=True))
    return [Text(head, "dim"), *map(Text, lines)]
