"""Side tables: rows that add fields to the runs that they are keyed on.

A key is made of what identifies a run (its problem, arm, `run_id` and so on) and not of a log's
fields, so any format that can name those can look a row up.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import md5
from typing import NamedTuple

import orjson

from rolecall.formats.config.files import match, read_logged, takes
from rolecall.formats.config.nesting import CONTEXT
from rolecall.formats.config.picking import Picker, excerpt_of
from rolecall.formats.config.sources import Join
from rolecall.formats.mapped.quantities import SemicolonCell
from rolecall.intake.jobs import short_hash
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

Key = tuple[str | None, ...]


class _Row(NamedTuple):
    fields: Fields
    file: str  # The first that has it.


@dataclass(frozen=True)
class SideTable:
    join: Join
    files: tuple[SourceFile, ...]
    version: str  # Of the join and its files' content. Whatever reads the table lands under it.
    is_of_reviews: bool  # Then a run may have several rows.

    @classmethod
    def among(cls, files: Iterable[SourceFile], join: Join, is_of_reviews: bool) -> "SideTable":
        own = sorted((file for file in files if takes(join, file)), key=lambda file: file.name)
        contents = [(file.name, _sha256(file)) for file in own]
        version = short_hash([join.model_dump_json(), contents, is_of_reviews])
        return cls(join, tuple(own), version, is_of_reviews)

    def look_up(self, key: Key) -> list[Fields]:
        """None where one row is wanted and they differ, as there is no telling which is meant."""
        rows = [row.fields for row in _index(self).get(key, {}).values()]
        return rows if self.is_of_reviews or len(rows) == 1 else []

    def row_id(self, key: Key) -> str:
        """What a run and its row both land, by which SQL finds the rows that no run took."""
        return short_hash([self.version, key])


def read_side_rows(tables: Sequence[SideTable], stream: Stream) -> Iterator[Item]:
    """Each row as `stg_mapped__side_rows` reads it, so that it is accounted for."""
    own = [table for table in tables if takes(table.join, stream.source)]
    seen: set[tuple[str, bytes]] = set()
    for number, item, key in _keyed([table.join for table in own], stream):
        if not isinstance(item, Record):
            yield item
            continue
        table = own[number]
        entry, row_id, fault = _index(table).get(key), table.row_id(key), None
        content = _content(item.fields)
        if entry is None:
            fault = "unmatched_row"
        elif not table.look_up(key):
            fault = "conflicting_row"
        elif (row_id, content) in seen or entry[content].file != stream.source.name:
            fault = "repeated_row"
        seen.add((row_id, content))
        fields = {"row_id": row_id, "fault": fault, "excerpt": excerpt_of(item.fields)}
        yield item._replace(fields=fields | {"is_of_problem": table.join.is_of_problems})


def _keyed(joins: Sequence[Join], stream: Stream) -> Iterator[tuple[int, Item, Key]]:
    pickers = [Picker((match(join, stream.source) or ("", {}))[1]) for join in joins]
    keys = [list(join.values()) for join in joins]
    for number, item in read_logged(joins, stream):
        key: Key = ()
        if isinstance(item, Record):
            key = tuple(pickers[number].name(*part, item.fields) for part in keys[number])
        yield number, item, key


@lru_cache(maxsize=8)
def _index(table: SideTable) -> dict[Key, dict[bytes, _Row]]:
    """Each key's rows that differ, by their content."""
    entries: dict[Key, dict[bytes, _Row]] = {}
    for file in table.files:
        with Stream(file) as stream:
            for _, item, key in _keyed([table.join], stream):
                if isinstance(item, Record) and None not in key:
                    row = item.fields
                    if stream.remarks.get("delimiter") == ";":
                        row = {k: SemicolonCell(v) if type(v) is str else v for k, v in row.items()}
                    rows = entries.setdefault(key, {})
                    rows.setdefault(_content(item.fields), _Row(row, file.name))
    return entries


def _content(row: Fields) -> bytes:
    own = {key: value for key, value in row.items() if key not in CONTEXT}
    return md5(orjson.dumps(own, repr, orjson.OPT_SORT_KEYS), usedforsecurity=False).digest()


def _sha256(file: SourceFile) -> str:
    with Stream(file) as stream:
        return stream.digest().sha256
