"""Takes the values that a mapping names out of a record, and notes which it ever found."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from operator import itemgetter
from typing import Any, NamedTuple

from rolecall.formats.config.fields import ABSENT, as_label, as_problem, as_text, comparable, finder
from rolecall.formats.config.files import CONTEXT, match, read_logged
from rolecall.formats.config.logs import LABELS
from rolecall.formats.config.sources import COUNTERS, IDENTITY, Join, Source
from rolecall.formats.config.values import Name, Value
from rolecall.intake.records import EXCERPT_CHARS, Fields, Record, Rows, SetAside, one_by_one
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name

Column = list[Any]  # A value for each record.
Many = list[Any] | Rows  # Records, or the items of their lists.

_NAMES = frozenset((*IDENTITY, "role", "agent", "cluster"))


class Picker:
    def __init__(self, source: Source, stream: Stream) -> None:
        self._path_parts = (match(source, stream.source) or ("", {}))[1]
        self.found: set[str] = set()  # The keys that found their field in any record.

    def pick(self, key: str, value: Value, record: Any) -> Any:
        """None for null and for absent alike."""
        found = self._find(key, value, record)
        if value.match is None or found is None:
            return found
        if (found := captured(re.search(value.match, as_text(found) or ""))) is not None:
            self.found.add(f"{key}.match")
        return found

    def column(self, key: str, value: Value, records: Many) -> Column:
        """What `pick` gives for each record."""
        if not records:
            return []
        if value.value is not None or value.path in self._path_parts:
            return [self.pick(key, value, None)] * len(records)
        if value.field and value.field != "@" and value.match is None:
            with suppress(KeyError, TypeError):  # Unless some record lacks it.
                found = _of_each(records, value.field)
                self.found.add(key)
                return found
        return [self.pick(key, value, record) for record in records]

    def _find(self, key: str, value: Value, record: Any) -> Any:
        if field := value.field:
            if key in self.found and type(record) is dict and field in record and field != "@":
                return record[field]
            found = finder(field)(record)
        elif value.path:
            found = self._path_parts.get(value.path)
            if found is None and isinstance(record, dict):
                found = record.get("_parts", {}).get(value.path, ABSENT)
        elif isinstance(value, Name) and value.parts:
            return self._joined(key, value, record)
        else:
            found = value.value
        if found is ABSENT:
            return None
        # `eror == null` holds for every record, and that must not hide its spelling.
        if (
            key not in self.found
            and finder(value.field or "@", is_strict=True)(record) is not ABSENT
        ):
            self.found.add(key)
        return found

    def name(self, key: str, value: Value, record: Any) -> str | None:
        """The value as a part of a run's identity."""
        return as_label(speller(key)(self.pick(key, value, record)))

    def names(self, key: str, value: Value, records: Many) -> list[str | None]:
        return each(as_label, each(speller(key), self.column(key, value, records)))

    def _joined(self, key: str, name: Name, record: Any) -> str | None:
        """Half a name would pool what its other half tells apart, so it is no name."""
        spell = as_problem if key == "problem" else as_label
        parts = [spell(self.pick(f"{key}[{n}]", part, record)) for n, part in enumerate(name.parts)]
        if None in parts:
            return None
        self.found.add(key)
        return "/".join(map(str, parts))


class SemicolonCell(str):
    """A cell of a table with semicolons, which stays one when it is joined to another file."""


class SideRow(NamedTuple):
    table: int  # Which of the joins reads it.
    key: dict[str, str | None]
    record: Record
    picker: Picker


def side_rows(joins: Sequence[Join], stream: Stream) -> Iterator[SideRow | SetAside]:
    """Each row of a side table, once for each join that reads the file."""
    pickers, keys = [Picker(join, stream) for join in joins], [[*join.values()] for join in joins]
    for table, items in read_logged(joins, stream):
        for item in one_by_one([items]):
            if isinstance(item, SetAside):
                yield item
                continue
            row, picker = item.fields, pickers[table]
            key = {name: picker.name(name, value, row) for name, value in keys[table]}
            if stream.remarks.get("delimiter") == ";":
                row = {k: SemicolonCell(v) if type(v) is str else v for k, v in row.items()}
            yield SideRow(table, key, item._replace(fields=row), picker)


def _of_each(records: Many, field: str) -> Column:
    if isinstance(records, Rows):
        return records.columns.get(field) or records.columns[column_name(field)]
    return list(map(itemgetter(field), records))


def captured(found: re.Match[str] | None) -> str | None:
    """The first group that took part in a match, or the whole match of a pattern without one."""
    if found is None:
        return None
    return next((text for text in found.groups() or [found[0]] if text is not None), None)


def each(read: Callable[[Any], Any], values: Column) -> Column:
    """What `read` gives for each value. Logs repeat themselves, so it is asked once about each."""
    first = values[0] if values else None
    if type(first) is str and first == values[-1] and values.count(first) == len(values):
        return [read(first)] * len(values)
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {str} or kinds <= {int, float, bool}:
        # 1, 1.0 and true are equal, but are not spelt alike.
        keys = values if kinds in ({str}, {int}, {bool}, set()) else list(map(repr, values))
        distinct = dict(zip(keys, values, strict=True))
        if len(distinct) < len(values):
            known = dict(zip(distinct, map(read, distinct.values()), strict=True))
            return list(map(known.__getitem__, keys))
    return list(map(read, values))


def speller(key: str) -> Callable[[Any], str | None]:
    # A table may spell a label's level `0` and `0.0`, as it may a problem's id.
    if key == "problem" or key.partition(".")[0] in LABELS:
        return as_problem
    if key in COUNTERS:
        return _as_counter
    return as_label if key in _NAMES else lambda found: as_text(found) or None


def _as_counter(found: Any) -> str | None:
    number = comparable(found)
    if isinstance(number, Decimal) and abs(number) < 2**63 and number == int(number):
        return str(int(number))  # `trial_01` and `trial_1` are one trial.
    return as_label(found)


def excerpt_of(record: Fields) -> str:
    own = {key: value for key, value in record.items() if key == "_key" or key not in CONTEXT}
    return (as_text(own) or "")[:EXCERPT_CHARS]
