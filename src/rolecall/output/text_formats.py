"""Results as CSV, JSON and Markdown."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rolecall.errors import RolecallError
from rolecall.output.escaping import for_markdown, for_spreadsheet
from rolecall.output.rows import Result, as_json_value, exact, numeric_columns, readable


def csv_lines(result: Result, *, raw: bool = False) -> Iterator[str]:
    """All text is quoted, so that null and the empty string differ. `raw` lets formulas through."""

    # Before Python 3.12 the csv module cannot keep null and the empty string apart.
    def field(value: Any) -> str:
        if value is None:
            return ""
        if not isinstance(value, str | list | tuple | dict):
            return exact(value)
        text = exact(value) if raw else for_spreadsheet(exact(value))
        return '"' + text.replace('"', '""') + '"'

    yield ",".join(map(field, result.columns))
    for row in result.rows:
        yield ",".join(map(field, row))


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


def markdown_lines(result: Result) -> Iterator[str]:
    rows = list(result.rows)
    return markdown_table(
        [for_markdown(name) for name in result.columns],
        numeric_columns(rows, len(result.columns)),
        ([for_markdown(readable(value)) for value in row] for row in rows),
    )


def markdown_table(
    header: Sequence[str], align_right: Sequence[bool], rows: Iterable[Sequence[str]]
) -> Iterator[str]:
    """From cells that are Markdown already."""
    for cells in (header, ["---:" if right else "---" for right in align_right], *rows):
        yield f"| {' | '.join(cells)} |"
