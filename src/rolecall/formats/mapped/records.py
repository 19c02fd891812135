"""Turns logged records into the columns that `stg_mapped__logged` reads, many at a time."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, compress, groupby, islice
from operator import itemgetter
from typing import Any

from rolecall.common.groups import keyed
from rolecall.formats.config.fields import as_logged, as_score, as_text, finder
from rolecall.formats.config.files import collection_of, is_closing_row, match, read_logged
from rolecall.formats.config.logs import LABELS, Items, Log, Messages
from rolecall.formats.config.picking import Picker, each, excerpt_of, speller
from rolecall.formats.config.sources import CELL, COUNTERS, EFFORT, Join, Mapped
from rolecall.formats.config.values import Measure, Score, cause_finder, grader
from rolecall.formats.mapped.joins import SideTable
from rolecall.formats.mapped.messages import mapped_transcript
from rolecall.formats.mapped.notes import Notes
from rolecall.formats.mapped.quantities import (
    COUNTS,
    NUMBERS,
    TIMES,
    SemicolonCell,
    as_time,
    beside_semicolons,
    is_no_amount,
)
from rolecall.formats.mapped.rounds import chats_in, listed_answers
from rolecall.formats.shared.reviews import Reviewer
from rolecall.formats.shared.shapes import impossible_amounts, unpacked
from rolecall.intake.parts import list_block
from rolecall.intake.records import Batch, Block, Fields, Item, Record
from rolecall.intake.streams import Stream

SideTables = Mapping[Join, SideTable]
Column = list[Any]  # A value for each record.
Table = dict[str, Column]


@dataclass(frozen=True, eq=False)
class MappedReader:
    logs: Sequence[Log]  # The entries that share the file. Each makes a run of every record.
    tables: SideTables

    def __call__(self, stream: Stream) -> Iterator[Item | Batch]:
        mappers = [mapper.for_file(stream) for mapper in _mappers(self)]
        # A batch is what one read gave, so it is small in memory however long its records are.
        for reads, group in groupby(
            read_logged(self.logs, stream), lambda pair: type(pair[1]) is Record and stream.n_reads
        ):
            entries, items = _unzipped(list(group), 2)
            if reads is False:
                yield from items
                continue
            lines, records, repairs = _unzipped(items, 3)
            blocks: list[Block] = []
            for entry, places in keyed(range(len(items)), entries.__getitem__).items():
                own = (list(map(column.__getitem__, places)) for column in (lines, records))
                blocks += mappers[entry].blocks(places, *own)
            yield Batch(len(items), sum(repairs), blocks)
        stream.remarks = {str(n): mapper.notes.as_json() for n, mapper in enumerate(mappers)}


@lru_cache(maxsize=16)
def _mappers(reader: MappedReader) -> "list[_Mapper]":
    """Setting one up takes far longer than reading a small file."""
    return [_Mapper(log, reader.tables) for log in reader.logs]


class _Mapper(Picker):
    """Maps records by one entry."""

    notes: Notes
    _remarks: Fields

    def __init__(self, log: Log, tables: SideTables) -> None:
        self.log, self._lists, self._measures = log, dict(log.lists()), log.measures()
        sections: dict[str, Mapped] = {"": log} | {f"{k}.": v for k, v in self._lists.items()}
        self._values = {prefix: list(section.values()) for prefix, section in sections.items()}
        self._joins = [
            (name, tables[join], dict(join.values())) for name, join in log.own_tables().items()
        ]
        of_reviews = [name for name, table, _ in self._joins if table.is_of_reviews]
        self._row_reviewers = {name: Reviewer(log, [name], is_row=True) for name in of_reviews}
        self._reviewer = Reviewer(log, [None, *log.own_tables().keys() - of_reviews], is_row=False)
        self._graders = {k: grader(v) for k, v in log.all_values() if isinstance(v, Score)}
        self._conditions = [(condition, cause_finder(condition)) for condition in log.ungraded]
        self._thresholded = log.outcome.as_measure() if log.outcome else None
        for measure in filter(self._decides_pass, self._measures.values()):
            if log.outcome and not log.outcome.range:
                ranged = log.outcome.model_copy(update={"range": measure.range})
                self._graders["outcome"] = grader(ranged)
        self._labels = [(k, name, v) for k in LABELS for name, v in getattr(log, k).items()]
        self._constants: Fields = {
            "arm": "default",
            "score_field": log.graded_by.field or "outcome",
            "is_score_only": not (log.outcome or log.gold),
            "gold_grades": log.gold_grades,
            "parser": log.answers.parser if log.answers else None,
            "duplicates": log.duplicates,
            "pass_ends_run": log.pass_ends_run,
            **dict.fromkeys(("outcome", "logged_outcome", "ungraded_cause")),
            **{f"maps_{key}": bool(getattr(log, key)) for key in (*COUNTERS, "answer", "answers")},
        }

    def for_file(self, stream: Stream) -> "_Mapper":
        mapper = copy(self)
        Picker.__init__(mapper, (match(self.log, stream.source) or ("", {}))[1])
        mapper.notes, mapper._remarks = Notes(mapper.found), stream.remarks
        collection = unicodedata.normalize("NFC", collection_of(self.log, stream.source))
        mapper._constants = {"collection": collection} | self._constants
        return mapper

    def blocks(self, places: list[int], lines: Column, records: Column) -> Iterator[Block]:
        """The rows that these records give each table."""
        self.found.add("records")
        runs = _repeated(self._constants, len(records)) | {"source_line": lines}
        lists: Table = {}
        if self._joins or self._reviewer:
            lists = {name: [[] for _ in records] for name in ("trusted_grades", "annotations")}
            records, runs["side_rows"] = self._with_side_rows(records, lists)
            for place, record in enumerate(records if self._reviewer else ()):
                self._add_reviews(self._reviewer, record, lists, place, {})
        runs |= self._columns("", records)
        if self.log.gold:
            runs["gold"] = each(as_logged, runs["gold"])
        if self._conditions:
            runs["ungraded_cause"] = self._ungraded_causes(records)
        for position, (name, measure) in enumerate(self._measures.items()):
            scores = self._scores(position, name, measure, records)
            runs.setdefault("primary_score", scores["value"])
            yield Block("mapped_runs_scores", places, scores)
        for position, (key, name, value) in enumerate(self._labels):
            label = _repeated({"position": position, "kind": LABELS[key], "name": name}, len(lines))
            label["value"] = self.names(f"{key}.{name}", value, records)
            yield Block("mapped_runs_labels", places, label)
        if self.log.factors:
            runs["arm"] = self._identity("arm", records)
        if self._remarks.get("delimiter"):
            runs["problem"] = [None if is_closing_row(name) else name for name in runs["problem"]]
        if None in runs["problem"]:
            named = zip(runs["problem"], records, strict=True)
            runs["excerpt"] = [None if name else excerpt_of(record) for name, record in named]
        for name, items in self._lists.items():
            lists |= self._items(name, items, records, runs)
        for name, column in lists.items():
            runs[f"n_{name}"] = [None if listed is None else len(listed) for listed in column]
            if filled := list(compress(zip(places, column, strict=True), column)):
                yield list_block("mapped_runs", name, filled)
        self._take_notes(runs)
        yield Block("mapped_runs", places, runs)

    def _take_notes(self, runs: Table) -> None:
        named = runs["problem"]
        for key in filter(runs.__contains__, CELL):
            if None in runs[key] and (n_blank := list(compress(runs[key], named)).count(None)):
                self.notes.blanks[key] += n_blank
        for key in filter(runs.__contains__, EFFORT):
            logged = zip(runs["arm"], map(bool, runs[key]), strict=True)
            for arm, is_logged in set(compress(logged, named)):
                self.notes.effort[arm or "unknown"].update([key] if is_logged else [])
        graded = zip(runs["ungraded_cause"], runs["outcome"], runs["logged_outcome"], strict=True)
        for (cause, outcome, text), count in Counter(graded).items():
            run = {"ungraded_cause": cause, "outcome": outcome, "logged_outcome": text}
            self.notes.grades[reading(run)] += count

    def _identity(self, key: str, records: Column) -> Column:
        if value := getattr(self.log, key):
            return self.names(key, value, records)
        if key != "arm" or not (factors := self.log.factors):
            return [self._constants.get(key)] * len(records)
        # `cot` for one factor, and `prompt=cot, agents=3` for several.
        levels = [self.names(f"factors.{name}", value, records) for name, value in factors.items()]
        if len(levels) == 1:
            return levels[0]
        names = [unicodedata.normalize("NFC", name) for name in factors]
        return [
            ", ".join(
                f"{name}={level or 'unknown'}" for name, level in zip(names, row, strict=True)
            )
            for row in zip(*levels, strict=True)
        ]

    def _with_side_rows(self, records: Column, reviews: Table) -> tuple[Column, Column]:
        """The records with their rows, and the ids of those rows, with spaces between them."""
        records, row_ids, reviewed = list(records), [""] * len(records), []
        for name, table, parts in self._joins:
            keys = zip(*(self._identity(part, records) for part in parts), strict=True)
            for place, key in enumerate(keys):
                rows = table.look_up(key)
                records[place] = records[place] | {name: rows[0] if rows else {}}
                if rows:
                    self.found.add(f"join.{name}")
                    origin = {"origin": table.row_id(key), "is_of_run": "attempt" not in parts}
                    row_ids[place] += f" {origin['origin']}"
                    reviewed += [(name, place, row, origin) for row in rows if table.is_of_reviews]
                elif any(key):
                    self.notes.unjoined[name] += 1
                    pairs = (f"{part} {label}" for part, label in zip(parts, key, strict=True))
                    self.notes.examples.setdefault(f"join.{name}", f"{', '.join(pairs):.120}")
        for name, place, row, origin in reviewed:
            record = records[place] | {name: row}
            self._add_reviews(self._row_reviewers[name], record, reviews, place, origin)
        return records, row_ids

    def _add_reviews(
        self, reviewer: Reviewer, record: Fields, reviews: Table, place: int, origin: Fields
    ) -> None:
        grades, annotations = reviewer.read(self, record)
        self.notes.count("trusted", [one["logged"] for one in grades if one["score_name"] is None])
        for name, items in (("trusted_grades", grades), ("annotations", annotations)):
            reviews[name][place] += [item | origin for item in items]

    def _columns(self, prefix: str, records: Column) -> Table:
        """What each key of the entry, or of one of its lists, finds."""
        table = {}
        for name, value in self._values[prefix]:
            key = prefix + name
            found = self.column(key, value, records)
            if key in self._graders:
                table[f"logged_{name}"] = logged = each(self._logged_grade, found)
                table[name] = each(partial(self._checked, key, self._graders[key]), logged)
                if name == "outcome":
                    self.notes.count(key, logged)
            elif name in TIMES:
                table[name] = each(partial(self._checked, key, as_time), found)
            elif name in NUMBERS and value.value is None:
                table[name] = each(partial(self._amount, key, name), found)
            else:
                table[name] = (
                    found if name in ("text", "tool_calls") else each(speller(name), found)
                )
        return table

    def _checked(self, key: str, read: Callable[[Any], Any], found: Any) -> Any:
        """Notes a value that cannot be read. An outcome of that kind is reported with its run."""
        value = read(found)
        if value is None and not key.endswith("outcome") and (text := as_logged(found)):
            self.notes.examples.setdefault(key, text[:40])
        return value

    def _as_number(self, found: Any, *, may_be_large: bool, is_count: bool = False) -> Any:
        is_cell = self._remarks.get("delimiter") == ";" and isinstance(found, str)
        if is_cell or isinstance(found, SemicolonCell):
            return beside_semicolons(found, may_be_large=may_be_large, is_count=is_count)
        return found

    def _logged_grade(self, found: Any) -> str | None:
        # A score of 1.000 is full marks.
        return as_logged(self._as_number(found, may_be_large=found != "1.000"))

    def _amount(self, key: str, name: str, found: Any) -> str | None:
        found = self._as_number(found, may_be_large=True, is_count=name in COUNTS)
        if not is_no_amount(found, is_count=name in COUNTS):
            return speller(name)(found)
        self.notes.examples.setdefault(key, f"{as_text(found):.40}")
        return None

    def _scores(self, position: int, name: str, measure: Measure, records: Column) -> Table:
        low, high = measure.range or (None, None)
        may_be_large = not measure.range or max(map(abs, measure.range)) >= 1000
        found = self.column(f"scores.{name}", measure, records)
        found = [self._as_number(value, may_be_large=may_be_large) for value in found]
        values = each(as_score, found)
        if values.count(None) < len(values):
            self.notes.numbers.add(name)
        unreadable = [
            text[:80] if value is None and (text := as_logged(logged)) else None
            for logged, value in zip(found, values, strict=True)
        ]
        self.notes.count(f"scores.{name}", unreadable)
        described = {
            "position": position,
            "name": name,
            "range_low": low,
            "range_high": high,
            "lower_is_better": measure.lower_is_better,
            "decides_pass": self._decides_pass(measure),
        }
        return _repeated(described, len(records)) | {"value": values, "unreadable": unreadable}

    def _decides_pass(self, measure: Measure) -> bool:
        return self._thresholded is not None and measure.reads_as(self._thresholded)

    def _ungraded_causes(self, records: Column) -> Column:
        """Of each record, the cause of the first condition that holds."""
        causes = [
            each(cause_of, self.column(f"ungraded[{number}]", condition, records))
            for number, (condition, cause_of) in enumerate(self._conditions)
        ]
        return [next(filter(None, found), None) for found in zip(*causes, strict=True)]

    def _items(self, name: str, items: Items, records: Column, runs: Table) -> Table:
        """The list `name` of each record, or None; and the lists that a transcript implies."""
        lists = list(map(unpacked, map(finder(items.source), records)))
        owners: Column = [None] * len(records)
        if isinstance(items, Messages) and items.chats:
            lists, owners = _unzipped(list(map(chats_in, lists)), 2)
        lists = [listed if isinstance(listed, list) else None for listed in lists]
        if lists.count(None) < len(lists):
            self.found.add(name)
        logged = list(chain.from_iterable(filter(None, lists)))
        table = self._columns(f"{name}.", logged)
        rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
        picked = [listed and list(islice(rows, len(listed))) for listed in lists]
        if name == "answers":
            if not all(isinstance(item, dict) for item in logged):
                self.found.add("answers.answer")
            pairs = zip(lists, picked, strict=True)
            return {name: [listed and listed_answers(listed, own) for listed, own in pairs]}
        if name != "messages":
            return {name: picked}
        if any(isinstance(item, str) for item in logged):
            self.found.add("messages.text")
        transcripts = [
            {} if listed is None else mapped_transcript(self.log, listed, own, agents)
            for listed, own, agents in zip(lists, picked, owners, strict=True)
        ]
        calls = (call for transcript in transcripts for call in transcript.get("model_calls", ()))
        for key, amount in impossible_amounts(calls):
            self.notes.examples.setdefault(f"messages.{key}", amount)
        runs["takes_turns"] = [transcript.get("takes_turns") for transcript in transcripts]
        names = ("messages", "model_calls", "tool_calls", "answers")
        return {key: [transcript.get(key) for transcript in transcripts] for key in names}


def _unzipped(rows: Column, width: int) -> list[Column]:
    return [list(map(itemgetter(place), rows)) for place in range(width)]


def _repeated(values: Fields, n_records: int) -> Table:
    return {name: [value] * n_records for name, value in values.items()}


def reading(run: Fields) -> str:
    """How a mapped record's score was read."""
    if run.get("ungraded_cause"):
        return "ungraded"
    if run.get("is_score_only"):
        return "no score" if run["primary_score"] is None else "scored"
    if run.get("gold_grades"):
        return "no gold" if run["gold"] is None else "graded by gold"
    if run["outcome"] is None:
        return "no score" if run["logged_outcome"] is None else "unreadable"
    return "pass" if run["outcome"] else "fail"
