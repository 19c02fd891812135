"""A result as a table on the terminal. No column is ever left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rolecall.output.rows import Result, is_number, readable
from rolecall.terminal import counted, print_trimmed, visible

MAX_CHARS = 1000
WRAP_AT = 48  # Longer text is wrapped if that lets its column stay beside the others.
GAP = 2


@dataclass(frozen=True)
class Column:
    name: str
    cells: Sequence[Text]
    is_numeric: bool

    @property
    def width(self) -> int:
        return max([cell_len(self.name), *(cell.cell_len for cell in self.cells)])


def print_table(out: Console, result: Result, max_rows: int | None) -> None:
    remaining = iter(result.rows)
    rows = list(islice(remaining, max_rows))
    columns = [_column(name, [row[i] for row in rows]) for i, name in enumerate(result.columns)]
    if not out.is_terminal:
        # A pipe or a file gets one line for each row, however long.
        out.width = max(out.width, sum(column.width + GAP for column in columns))

    if _least_width(columns) <= out.width:
        print_trimmed(out, _table(columns, out.width))
    else:
        numbers = _column("#", range(1, len(rows) + 1))
        for block in _blocks(columns, out.width - numbers.width - GAP):
            print_trimmed(out, _table([numbers, *block], out.width))
            out.print()

    footer = counted(len(rows), "row")
    if next(remaining, None) is not None:
        footer = f"Only the first {footer}; --max-rows 0 shows all"
    if any(len(readable(value)) > MAX_CHARS for row in rows for value in row):
        footer += f". Text is cut at {MAX_CHARS:,} characters; the other formats keep it whole"
    out.print(Text(f"({footer})", "dim"), soft_wrap=True)


def _column(name: str, values: Sequence[object]) -> Column:
    cells = [
        Text(visible(readable(value), MAX_CHARS), "dim" if value is None else "")
        for value in values
    ]
    return Column(visible(name), cells, any(map(is_number, values)))


def _least_width(columns: Sequence[Column]) -> int:
    return sum(min(column.width, WRAP_AT) + GAP for column in columns) - GAP


def _blocks(columns: Sequence[Column], width: int) -> Iterator[list[Column]]:
    block: list[Column] = []
    for column in columns:
        if block and _least_width([*block, column]) > width:
            yield block
            block = []
        block.append(column)
    yield block


def _table(columns: Sequence[Column], width: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    fits = _least_width(columns) <= width
    for column in columns:
        table.add_column(
            Text(column.name),
            justify="right" if column.is_numeric else "left",
            no_wrap=fits and column.width <= WRAP_AT,
            overflow="fold",
        )
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*cells)
    return table
