"""DuckDB's types and values as PostgreSQL takes them."""

from dataclasses import dataclass
from typing import Any

from rolecall.common.values import exact

_TYPES = {
    "BOOLEAN": "boolean",
    "TINYINT": "smallint",
    "SMALLINT": "smallint",
    "INTEGER": "integer",
    "BIGINT": "bigint",
    "UBIGINT": "numeric",
    "HUGEINT": "numeric",
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "DATE": "date",
    "TIMESTAMP": "timestamp without time zone",
    "TIMESTAMP WITH TIME ZONE": "timestamp with time zone",
}


def postgres_type(duckdb_type: str) -> str:
    """Spelt as PostgreSQL's catalog spells it. A type without a counterpart becomes text."""
    element = duckdb_type.removesuffix("[]")
    suffix = duckdb_type.removeprefix(element)
    if element.startswith("DECIMAL(") and element.endswith(")"):
        return element.replace("DECIMAL", "numeric") + suffix
    return _TYPES.get(element, "text") + suffix


@dataclass
class TextCleaner:
    """PostgreSQL cannot store NUL. U+FFFD takes its place, which keeps every length right."""

    n_changed: int = 0

    def text(self, value: Any) -> str | None:
        if value is None:
            return None
        text = exact(value)
        if "\0" in text:
            self.n_changed += 1
            return text.replace("\0", "\ufffd")
        return text

    def texts(self, values: list[Any] | None) -> list[str | None] | None:
        return None if values is None else [self.text(value) for value in values]
