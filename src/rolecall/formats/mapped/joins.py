"""Side tables: rows that add fields to the runs that they are keyed on.

A key is made of what identifies a run (its problem, arm, `run_id` and so on) and not of a log's
fields, so any format that can name those can look a row up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import md5
from typing import NamedTuple

import orjson

from rolecall.common.errors import RolecallError
from rolecall.formats.config.files import CONTEXT, takes
from rolecall.formats.config.logs import Log
from rolecall.formats.config.picking import Column, Many, SideRows, excerpt_of, side_rows
from rolecall.formats.config.sources import Join
from rolecall.formats.mapped.columns import Columns, Table
from rolecall.formats.shared.reviews import Reviewer
from rolecall.intake.jobs import short_hash
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Digest, Stream

Key = tuple[str | None, ...]


class _Entry(NamedTuple):
    """The rows of one key that differ, by their content."""

    row_id: str  # A run and its row both land it, and so SQL finds the rows that no run took.
    rows: dict[bytes, Fields]
    files: dict[bytes, str]  # The first that has each.


@dataclass(frozen=True)
class SideTable:
    join: Join
    files: dict[SourceFile, Digest] = field(compare=False)  # `version` stands for them.
    version: str  # Of the join and its files' content. Whatever reads the table lands under it.
    is_of_reviews: bool  # Then a run may have several rows.

    @classmethod
    def among(cls, files: Iterable[SourceFile], join: Join, is_of_reviews: bool) -> "SideTable":
        own = sorted((file for file in files if takes(join, file)), key=lambda file: file.name)
        digests = {file: _digest(file) for file in own}
        contents = [(file.name, digest.sha256) for file, digest in digests.items()]
        version = short_hash([join.model_dump_json(), contents, is_of_reviews])
        return cls(join, digests, version, is_of_reviews)

    def usable(self, entry: _Entry) -> bool:
        """Not where one row is wanted and they differ, as there is no telling which is meant."""
        return self.is_of_reviews or len(entry.rows) == 1

    def row_id(self, key: Key) -> str:
        return short_hash([self.version, key])


SideTables = Mapping[Join, SideTable]


class Joiner:
    """Adds an entry's side rows to its records, and reads the reviews in both."""

    def __init__(self, log: Log, tables: SideTables) -> None:
        self._tables = {name: tables[join] for name, join in log.own_tables().items()}
        of_reviews = [name for name, table in self._tables.items() if table.is_of_reviews]
        others = [None, *self._tables.keys() - of_reviews]
        self._reviewers = {None: Reviewer(log, others, is_row=False)} | {
            name: Reviewer(log, [name], is_row=True) for name in of_reviews
        }

    def __bool__(self) -> bool:
        return bool(self._tables or self._reviewers[None])

    def join(self, columns: Columns, logged: Many) -> tuple[Column, Column, Table]:
        """The records with their rows; those rows' ids, with spaces between; and the reviews."""
        records, row_ids = list(logged), [""] * len(logged)
        # By the table whose rows are read: the place of each row's record, the row and its origin.
        to_review: dict[str | None, list[tuple[int, Fields, Fields]]] = defaultdict(list)
        for name, table in self._tables.items():
            parts, index = dict(table.join.values()), _index(table)
            keys = zip(*(columns.identity(part, records) for part in parts), strict=True)
            for place, key in enumerate(keys):
                entry = index.get(key)
                rows = [*entry.rows.values()] if entry and table.usable(entry) else []
                records[place] = records[place] | {name: rows[0] if rows else {}}
                if entry and rows:
                    columns.found.add(f"join.{name}")
                    origin = {"origin": entry.row_id, "is_of_run": "attempt" not in parts}
                    row_ids[place] += f" {entry.row_id}"
                    if self._reviewers.get(name):
                        to_review[name] += [(place, {name: row}, origin) for row in rows]
                elif any(key):
                    columns.notes.unjoined[name] += 1
                    pairs = (f"{part} {label}" for part, label in zip(parts, key, strict=True))
                    columns.notes.examples.setdefault(f"join.{name}", f"{', '.join(pairs):.120}")
        if self._reviewers[None]:
            to_review[None] = [(place, {}, {}) for place in range(len(records))]
        reviews: Table = {name: [[] for _ in records] for name in ("trusted_grades", "annotations")}
        for of, own in to_review.items():
            found = self._reviewers[of].read(columns, [records[at] | row for at, row, _ in own])
            outcomes = []
            for (place, _, origin), (grades, annotations) in zip(own, found, strict=True):
                outcomes += [grade["logged"] for grade in grades if grade["score_name"] is None]
                reviews["trusted_grades"][place] += [grade | origin for grade in grades]
                reviews["annotations"][place] += [annotation | origin for annotation in annotations]
            columns.notes.count("trusted", outcomes)
        return records, row_ids, reviews


def read_side_rows(tables: Sequence[SideTable], stream: Stream) -> Iterator[Item]:
    """Each row as `stg_mapped__side_rows` reads it, so that it is accounted for."""
    own = [table for table in tables if takes(table.join, stream.source)]
    seen: set[tuple[str, bytes]] = set()
    for item in side_rows([table.join for table in own], stream):
        if not isinstance(item, SideRows):
            yield item
            continue
        table = own[item.table]
        index, of_table = _index(table), {"is_of_problem": table.join.is_of_problems}
        for key, (line, row, is_repaired) in item.rows:
            entry, content, fault = index.get(key), _content(row), None
            row_id = entry.row_id if entry else table.row_id(key)
            if entry is None:
                fault = "unmatched_row"
            elif not table.usable(entry):
                fault = "conflicting_row"
            elif (row_id, content) in seen or entry.files[content] != stream.source.name:
                fault = "repeated_row"
            seen.add((row_id, content))
            fields = {"row_id": row_id, "fault": fault, "excerpt": excerpt_of(row)}
            yield Record(line, fields | of_table, is_repaired)


@lru_cache(maxsize=8)
def _index(table: SideTable) -> dict[Key, _Entry]:
    entries: dict[Key, _Entry] = {}
    for file, hashed in table.files.items():
        with Stream(file) as stream:
            batches = (one for one in side_rows([table.join], stream) if isinstance(one, SideRows))
            for key, row in (pair for batch in batches for pair in batch.rows):
                if None not in key:
                    entry = entries[key] = entries.get(key) or _Entry(table.row_id(key), {}, {})
                    entry.rows.setdefault(content := _content(row.fields), row.fields)
                    entry.files.setdefault(content, file.name)
            # Runs would be kept under the version of other rows. A file that grew gets a new one.
            if (read := stream.digest()) != hashed and read.n_bytes <= hashed.n_bytes:
                raise RolecallError(f"{file.name} was rewritten while it was read; build again.")
    return entries


def _content(row: Fields) -> bytes:
    own = {key: value for key, value in row.items() if key not in CONTEXT}
    return md5(orjson.dumps(own, repr, orjson.OPT_SORT_KEYS), usedforsecurity=False).digest()


def _digest(file: SourceFile) -> Digest:
    with Stream(file) as stream:
        return stream.digest()
