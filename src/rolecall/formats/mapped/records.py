"""Turns logged records into the rows that `stg_mapped__logged` reads, many at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, groupby
from typing import Any

from rolecall.common.groups import keyed
from rolecall.formats.config.files import is_closing_row, read_logged
from rolecall.formats.config.logs import Log
from rolecall.formats.config.picking import Many, excerpt_of
from rolecall.formats.mapped.columns import Columns, Table, repeated
from rolecall.formats.mapped.joins import Joiner, SideTables
from rolecall.formats.mapped.kinds import RUNS
from rolecall.formats.mapped.lists import read_list
from rolecall.intake.parts import list_block
from rolecall.intake.records import Batch, Block, Fields, Item, Record, Records
from rolecall.intake.streams import Stream


@dataclass(frozen=True, eq=False)
class MappedReader:
    logs: Sequence[Log]  # The entries that share the file. Each makes a run of every record.
    tables: SideTables

    def __call__(self, stream: Stream) -> Iterator[Item | Batch]:
        mappers = _mappers(self)
        columns = [mapper.columns.for_file(stream) for mapper in mappers]
        # Records that come singly are gathered for one read, so that they fit in memory together.
        for reads, group in groupby(
            read_logged(self.logs, stream), lambda pair: type(pair[1]) is Record and stream.n_reads
        ):
            if reads is not False:
                yield _gathered(list(group), mappers, columns)
                continue
            for entry, item in group:
                if isinstance(item, Records):
                    places = range(len(item.lines))
                    yield Batch(len(places), 0, mappers[entry].blocks(columns[entry], places, item))
                else:
                    yield item
        stream.remarks = {str(n): own.notes.as_json() for n, own in enumerate(columns)}


@lru_cache(maxsize=16)
def _mappers(reader: MappedReader) -> "list[_Mapper]":
    return [_Mapper(log, reader.tables) for log in reader.logs]


def _gathered(pairs: list[Any], mappers: "list[_Mapper]", columns: list[Columns]) -> Batch:
    """`pairs` are records, each behind the number of its entry."""
    blocks: list[Block] = []
    for entry, places in keyed(range(len(pairs)), lambda place: pairs[place][0]).items():
        own = [pairs[place][1] for place in places]
        records = Records([one.line for one in own], [one.fields for one in own])
        blocks += mappers[entry].blocks(columns[entry], places, records)
    return Batch(len(pairs), sum(record.repaired for _, record in pairs), blocks)


class _Mapper:
    """Maps records by one entry."""

    def __init__(self, log: Log, tables: SideTables) -> None:
        self.columns, self._joiner, self._lists = Columns(log), Joiner(log, tables), [*log.lists()]
        self._constants: Fields = {
            "score_field": log.graded_by.field or "outcome",
            "is_score_only": not (log.outcome or log.gold),
            "gold_grades": log.gold_grades,
            "parser": log.answers.parser if log.answers else None,
            "duplicates": log.duplicates,
            "pass_ends_run": log.pass_ends_run,
            "outcome": None,
            "logged_outcome": None,
            **{f"maps_{key}": bool(getattr(log, key)) for key in ("repeat", "attempt")},
            **{f"maps_{key}": True for key in ("retry", "answer", "answers") if getattr(log, key)},
        }

    def blocks(self, columns: Columns, places: Sequence[int], logged: Records) -> Iterator[Block]:
        """The rows that these records give each table."""
        columns.found.add("records")
        records: Many = logged.fields
        runs = repeated(self._constants, records) | {"source_line": list(logged.lines)}
        lists: Table = {}
        if self._joiner:
            records, runs["side_rows"], lists = self._joiner.join(columns, records)
        runs |= columns.of_keys("", records)
        runs |= {k: columns.identity(k, records) for k in ("collection", "arm") if k not in runs}
        runs["ungraded_cause"] = columns.ungraded_causes(records)
        for scores in columns.scores(records):
            runs.setdefault("primary_score", scores["value"])
            yield Block("mapped_runs_scores", places, scores)
        yield from (Block("mapped_runs_labels", places, one) for one in columns.labels(records))
        if columns.remarks.get("is_table"):
            is_sheet = bool(columns.remarks.get("delimiter"))
            runs["problem"] = [
                None if is_closing_row(one, is_sheet=is_sheet) else one for one in runs["problem"]
            ]
        if not all(runs["problem"]):
            named = zip(runs["problem"], records, strict=True)
            runs["excerpt"] = [None if name else excerpt_of(record) for name, record in named]
        for name, items in self._lists:
            lists |= read_list(columns, name, items, records)
        if "takes_turns" in lists:
            runs["takes_turns"] = lists.pop("takes_turns")
        for name, column in lists.items():
            runs[f"n_{name}"] = [None if listed is None else len(listed) for listed in column]
            if filled := list(compress(zip(places, column, strict=True), column)):
                yield list_block("mapped_runs", name, filled)
        columns.notes.take(runs)
        details = {key: runs.pop(key) for key in RUNS.tables["mapped_runs_details"].keys() & runs}
        if any(column.count(None) < len(column) for column in details.values()):
            yield Block("mapped_runs_details", places, details)
        yield Block("mapped_runs", places, runs)
