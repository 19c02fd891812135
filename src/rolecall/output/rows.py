"""A query's result, and its values as text."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any

from duckdb import DuckDBPyConnection

Row = Sequence[Any]
BATCH = 2048


@dataclass(frozen=True)
class Result:
    columns: Sequence[str]
    rows: Iterable[Row]


def streamed(cursor: DuckDBPyConnection) -> Result:
    """The result of the query just executed. Read it before the cursor runs another."""

    def rows() -> Iterator[Row]:
        while batch := cursor.fetchmany(BATCH):
            yield from batch

    return Result([column[0] for column in cursor.description], rows())


def records(cursor: DuckDBPyConnection) -> list[dict[str, Any]]:
    result = streamed(cursor)
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def numeric_columns(rows: Sequence[Row], n_columns: int) -> list[bool]:
    return [any(is_number(row[i]) for row in rows) for i in range(n_columns)]


def as_json_value(value: Any) -> Any:
    """`value` in JSON's types. NaN and the infinities, which JSON lacks, become strings."""
    match value:
        case float() if not math.isfinite(value):
            return str(value)
        case None | bool() | int() | float() | str():
            return value
        case Decimal():
            return float(value) if Decimal(repr(float(value))) == value else str(value)
        case list() | tuple():
            return [as_json_value(item) for item in value]
        case dict():
            return {exact(key): as_json_value(item) for key, item in value.items()}
        case _:
            return exact(value)


def exact(value: Any) -> str:
    """A value that is not null, with every digit."""
    match value:
        case str():
            return value
        case bool():
            return "true" if value else "false"
        case date() | time():
            return value.isoformat()
        case list() | tuple() | dict():
            return json.dumps(as_json_value(value), ensure_ascii=False)
        case bytes():
            return "\\x" + value.hex()
        case _:
            return str(value)


def readable(value: Any) -> str:
    """A value for people: null is spelt out, and a fraction has six significant digits."""
    if value is None:
        return "null"
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"
    return exact(value)
