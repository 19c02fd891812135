"""Results as CSV, JSON and Markdown."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

from tabulate import tabulate

from rolecall.common.errors import RolecallError
from rolecall.common.values import as_json_value, exact, is_number, readable
from rolecall.outputs.escaping import for_markdown, for_spreadsheet
from rolecall.warehouse.rows import Result


class _Unquoted(str):
    """Passes for a number with the csv module, which has no QUOTE_STRINGS before Python 3.12."""

    __float__ = float


def csv_lines(result: Result, *, raw: bool = False) -> Iterator[str]:
    """All text is quoted, so that null and the empty string differ. `raw` lets formulas through."""

    def field(value: Any) -> str:
        if isinstance(value, str | list | tuple | dict):
            return exact(value) if raw else for_spreadsheet(exact(value))
        return _Unquoted("" if value is None else exact(value))

    writer = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    yield writer.writerow(map(field, result.columns))
    for row in result.rows:
        # The module would quote a lone null.
        yield "" if row == (None,) else writer.writerow(map(field, row))


def json_lines(result: Result) -> Iterator[str]:
    """One array, with an object on each line. It is all ASCII, so no control character is raw."""
    if repeated := [name for name in result.columns if result.columns.count(name) > 1]:
        raise RolecallError(
            f"Two columns are called {repeated[0]}, and JSON would keep one; rename one with `as`."
        )
    pending = "["
    for row in result.rows:
        yield pending if pending == "[" else pending + ","
        pending = "  " + json.dumps(dict(zip(result.columns, as_json_value(row), strict=True)))
    yield pending
    yield "]"


def markdown_lines(result: Result) -> list[str]:
    rows = list(result.rows)
    numeric = [any(is_number(row[i]) for row in rows) for i in range(len(result.columns))]
    cells = ([for_markdown(readable(value)) for value in row] for row in rows)
    return markdown_table(result.columns, numeric, cells)


def markdown_table(
    header: Sequence[str], is_numeric: Sequence[bool], rows: Iterable[Sequence[str]]
) -> list[str]:
    """From a header of plain text, and cells that are Markdown already."""
    names, cells = [for_markdown(name) for name in header], list(rows)
    sides = ["right" if it else "left" for it in is_numeric] if cells else None
    return tabulate(cells, names, "pipe", disable_numparse=True, colalign=sides).split("\n")
