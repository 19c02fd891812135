"""What `rolecall compare` prints."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from rolecall.common.terminal import visible
from rolecall.outputs.comparison.blocks import Command, Digest, Line, Table

STYLES = {"good": "bold green", "bad": "bold red", "warning": "bold yellow", "plain": "bold"}
LABEL_WIDTH = 10
MAX_WIDTH = 100
MAX_CELL = 60


def print_digest(out: Console, digest: Digest) -> None:
    width = max(min(out.width, MAX_WIDTH), 40)
    opening = [Text(visible(digest.verdict), STYLES[digest.tone])]
    if digest.caution:
        opening.append(Text(visible(digest.caution), "yellow"))
    if digest.is_simulated:
        notice = " Invented data, which says nothing about real models."
        opening.append(Text.assemble(("SIMULATED", "reverse"), notice))
    for text in opening:
        for line in text.wrap(out, width):
            _print(out, line)
    out.print()
    for block in digest.blocks:
        label = Text(block.label.ljust(LABEL_WIDTH), STYLES[block.tone])
        for item in block.lines:
            for line in _lines(out, item, width - LABEL_WIDTH):
                _print(out, Text.assemble(label, line))
                label = Text(" " * LABEL_WIDTH)


def _lines(out: Console, item: Line, width: int) -> Iterator[Text]:
    if isinstance(item, Command):  # Never broken, so that it can be copied.
        yield Text(visible(item.text), "cyan")
    elif isinstance(item, Table):
        rows = [item.head] * item.needs_head + item.rows
        cells = [[visible(cell, MAX_CELL) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        for number, row in enumerate(cells):
            is_head = item.needs_head and number == 0
            yield Text("  ".join(map(set_cell_size, row, widths)), "dim" if is_head else "")
    else:
        yield from Text(visible(item)).wrap(out, width)


def _print(out: Console, line: Text) -> None:
    line.rstrip()
    out.print(line, soft_wrap=True)
