"""Side tables: rows that add fields to the runs that they are keyed on.

A key is made of what identifies a run (its problem, arm, `run_id` and so on) and not of a log's
fields, so any format that can name those can look a row up.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import md5
from typing import NamedTuple

import orjson

from rolecall.formats.config.files import CONTEXT, takes
from rolecall.formats.config.logs import Log
from rolecall.formats.config.picking import Column, Many, SideRow, excerpt_of, side_rows
from rolecall.formats.config.sources import Join
from rolecall.formats.mapped.columns import Columns, Table
from rolecall.formats.shared.reviews import Reviewer
from rolecall.intake.jobs import short_hash
from rolecall.intake.records import Fields, Item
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


SideTables = Mapping[Join, SideTable]


class Joiner:
    """Adds an entry's side rows to its records, and reads the reviews in both."""

    def __init__(self, log: Log, tables: SideTables) -> None:
        self._tables = {name: tables[join] for name, join in log.own_tables().items()}
        of_reviews = [name for name, table in self._tables.items() if table.is_of_reviews]
        self._row_reviewers = {name: Reviewer(log, [name], is_row=True) for name in of_reviews}
        self._reviewer = Reviewer(log, [None, *self._tables.keys() - of_reviews], is_row=False)

    def __bool__(self) -> bool:
        return bool(self._tables or self._reviewer)

    def join(self, columns: Columns, logged: Many) -> tuple[Column, Column, Table]:
        """The records with their rows; those rows' ids, with spaces between; and the reviews."""
        records, row_ids = list(logged), [""] * len(logged)
        to_review: list[tuple[Reviewer, int, Fields, Fields]] = []
        for name, table in self._tables.items():
            parts = dict(table.join.values())
            keys = zip(*(columns.identity(part, records) for part in parts), strict=True)
            for place, key in enumerate(keys):
                rows = table.look_up(key)
                records[place] = records[place] | {name: rows[0] if rows else {}}
                if rows:
                    columns.found.add(f"join.{name}")
                    origin = {"origin": table.row_id(key), "is_of_run": "attempt" not in parts}
                    row_ids[place] += f" {origin['origin']}"
                    if reviewer := self._row_reviewers.get(name):
                        to_review += [(reviewer, place, {name: row}, origin) for row in rows]
                elif any(key):
                    columns.notes.unjoined[name] += 1
                    pairs = (f"{part} {label}" for part, label in zip(parts, key, strict=True))
                    columns.notes.examples.setdefault(f"join.{name}", f"{', '.join(pairs):.120}")
        if self._reviewer:
            to_review += [(self._reviewer, place, {}, {}) for place in range(len(records))]
        reviews: Table = {name: [[] for _ in records] for name in ("trusted_grades", "annotations")}
        for reviewer, place, row, origin in to_review:
            grades, annotations = reviewer.read(columns, records[place] | row)
            columns.notes.count("trusted", [g["logged"] for g in grades if g["score_name"] is None])
            reviews["trusted_grades"][place] += [grade | origin for grade in grades]
            reviews["annotations"][place] += [annotation | origin for annotation in annotations]
        return records, row_ids, reviews


def read_side_rows(tables: Sequence[SideTable], stream: Stream) -> Iterator[Item]:
    """Each row as `stg_mapped__side_rows` reads it, so that it is accounted for."""
    own = [table for table in tables if takes(table.join, stream.source)]
    of_problems = [table.join.is_of_problems for table in own]
    seen: set[tuple[str, bytes]] = set()
    for row in side_rows([table.join for table in own], stream):
        if not isinstance(row, SideRow):
            yield row
            continue
        table, key, item = own[row.table], tuple(row.key.values()), row.record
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
        yield item._replace(fields=fields | {"is_of_problem": of_problems[row.table]})


@lru_cache(maxsize=8)
def _index(table: SideTable) -> dict[Key, dict[bytes, _Row]]:
    """Each key's rows that differ, by their content."""
    entries: dict[Key, dict[bytes, _Row]] = {}
    for file in table.files:
        with Stream(file) as stream:
            for row in side_rows([table.join], stream):
                if isinstance(row, SideRow) and None not in row.key.values():
                    rows = entries.setdefault(tuple(row.key.values()), {})
                    rows.setdefault(_content(row.record.fields), _Row(row.record.fields, file.name))
    return entries


def _content(row: Fields) -> bytes:
    own = {key: value for key, value in row.items() if key not in CONTEXT}
    return md5(orjson.dumps(own, repr, orjson.OPT_SORT_KEYS), usedforsecurity=False).digest()


def _sha256(file: SourceFile) -> str:
    with Stream(file) as stream:
        return stream.digest().sha256
