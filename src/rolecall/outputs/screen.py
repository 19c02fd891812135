"""A result as a table on the terminal. No column is ever left out."""

from collections.abc import Sequence
from itertools import islice

from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from rolecall.common.terminal import counted, visible
from rolecall.common.values import is_number, readable
from rolecall.outputs.document.terminal import print_lines
from rolecall.warehouse.rows import Result

MAX_CHARS = 1000
WRAP_AT = 48  # Longer text is wrapped if that lets its column stay beside the others.
GAP = 2


class Column:
    def __init__(self, name: str, values: Sequence[object]) -> None:
        self.name = Text(visible(name))
        self.cells = [
            Text(visible(readable(value), MAX_CHARS), "dim" if value is None else "")
            for value in values
        ]
        self.is_numeric = any(map(is_number, values))
        self.width = max(text.cell_len for text in (self.name, *self.cells))


def print_table(out: Console, result: Result, max_rows: int | None) -> None:
    remaining = iter(result.rows)
    rows = list(islice(remaining, max_rows))
    columns = [Column(name, [row[i] for row in rows]) for i, name in enumerate(result.columns)]
    if not out.is_terminal:
        # A pipe or a file gets one line for each row, however long.
        out.width = max(out.width, sum(column.width + GAP for column in columns))

    # What does not fit continues in blocks below, whose rows are numbered.
    lead = [] if _fit(columns, out) else [Column("#", range(1, len(rows) + 1))]
    block = [*lead, columns[0]]
    for column in columns[1:]:
        if not _fit([*block, column], out):
            _print_block(out, block)
            out.print()
            block = [*lead]
        block.append(column)
    _print_block(out, block)

    footer = counted(len(rows), "row")
    if next(remaining, None) is not None:
        footer = f"Only the first {footer}; --max-rows 0 shows all"
    if any(len(readable(value)) > MAX_CHARS for row in rows for value in row):
        footer += f". Text is cut at {MAX_CHARS:,} characters; the other formats keep it whole"
    out.print(Text(f"({footer})", "dim"), soft_wrap=True)


def _fit(columns: Sequence[Column], out: Console) -> bool:
    return sum(min(column.width, WRAP_AT) + GAP for column in columns) - GAP <= out.width


def _print_block(out: Console, columns: Sequence[Column]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column in columns:
        no_wrap = _fit(columns, out) and column.width <= WRAP_AT
        side: JustifyMethod = "right" if column.is_numeric else "left"
        table.add_column(column.name, justify=side, no_wrap=no_wrap, overflow="fold")
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*cells)
    lines = out.render_lines(table, pad=False)
    print_lines(out, [Text.assemble(*((s.text, s.style or "") for s in line)) for line in lines])
