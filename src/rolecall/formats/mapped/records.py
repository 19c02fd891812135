"""Turns a logged record into the record that `stg_mapped__logged` reads."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

from rolecall.formats.config.fields import as_text, comparable, finder
from rolecall.formats.config.files import collection_of, is_closing_row, match, read_logged
from rolecall.formats.config.logs import LABELS, Items, Log, Messages
from rolecall.formats.config.picking import Picker, excerpt_of, spelled, speller
from rolecall.formats.config.sources import CELL, COUNTERS, EFFORT, Join, Mapped
from rolecall.formats.config.values import Measure, Score, Value, grader, tester
from rolecall.formats.mapped import rounds
from rolecall.formats.mapped.joins import SideTable
from rolecall.formats.mapped.messages import mapped_transcript
from rolecall.formats.mapped.notes import MAX_VALUES, Notes
from rolecall.formats.mapped.quantities import (
    AMOUNTS,
    COUNTS,
    TIMES,
    SemicolonCell,
    as_time,
    beside_semicolons,
    is_no_amount,
)
from rolecall.formats.shared.reviews import Reviewer
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

NUMBERS = frozenset((*AMOUNTS, *COUNTS))

SideTables = Mapping[Join, SideTable]


@dataclass(frozen=True, eq=False)
class MappedReader:
    logs: Sequence[Log]  # The entries that share the file. Each makes a run of every record.
    tables: SideTables

    def __call__(self, stream: Stream) -> Iterator[Item]:
        mappers = [mapper.for_file(stream.source) for mapper in _mappers(self)]
        for number, item in read_logged(self.logs, stream):
            mapper = mappers[number]
            mapper.delimiter = stream.remarks.get("delimiter")
            if isinstance(item, Record):
                item = Record(item.line, mapper.run(item.fields), item.repaired)
            yield item
        stream.remarks = {"notes": {str(n): it.notes.as_json() for n, it in enumerate(mappers)}}


@lru_cache(maxsize=16)
def _mappers(reader: MappedReader) -> "list[_Mapper]":
    """Setting one up takes far longer than reading a small file."""
    return [_Mapper(log, reader.tables) for log in reader.logs]


class _Mapper(Picker):
    """Maps records by one entry."""

    def __init__(self, log: Log, tables: SideTables) -> None:
        super().__init__({})
        self.log, self.notes = log, Notes(self.found)
        self.delimiter: str | None = None
        sections: dict[str, Mapped] = {"": log} | {f"{k}.": items for k, items in log.lists()}
        self._lists = list(log.lists())
        self._joins = [
            (name, tables[join], dict(join.values())) for name, join in log.own_tables().items()
        ]
        of_reviews = [name for name, table, _ in self._joins if table.is_of_reviews]
        self._row_reviewers = {name: Reviewer(log, [name], is_row=True) for name in of_reviews}
        self._reviewer = Reviewer(log, [None, *log.own_tables().keys() - of_reviews], is_row=False)
        self._graders = {k: grader(v) for k, v in log.all_values() if isinstance(v, Score)}
        self._conditions = [(condition, tester(condition)) for condition in log.ungraded]
        self._measures = log.measures()
        self._thresholded = log.outcome.as_measure() if log.outcome else None
        for measure in self._measures.values():
            if log.outcome and self._decides_pass(measure) and not log.outcome.range:
                self._graders["outcome"] = grader(
                    log.outcome.model_copy(update={"range": measure.range})
                )
        # A log has few spellings of a grade.
        self._recall_grade = lru_cache(MAX_VALUES, typed=True)(self._read_grade)
        self._values = {
            prefix: [
                (name, prefix + name, value, self._plain_speller(prefix, name))
                for name, value in section.values()
            ]
            for prefix, section in sections.items()
        }
        self._labels = [(k, name, v) for k in LABELS for name, v in getattr(log, k).items()]
        self._effort = [key for key in EFFORT if getattr(log, key)]
        self._constants: Fields = {
            "arm": "default",
            "score_field": log.graded_by.field or "outcome",
            "outcome": None,
            "is_score_only": not (log.outcome or log.gold),
            "gold_grades": log.gold_grades,
            "parser": log.answers.parser if log.answers else None,
            "duplicates": log.duplicates,
            "pass_ends_run": log.pass_ends_run,
            **{f"maps_{key}": bool(getattr(log, key)) for key in (*COUNTERS, "answer", "answers")},
        }

    def for_file(self, file: SourceFile) -> "_Mapper":
        mapper = copy(self)
        Picker.__init__(mapper, (match(self.log, file) or ("", {}))[1])
        mapper.notes = Notes(mapper.found)
        mapper._constants = {"collection": collection_of(self.log, file)} | self._constants
        return mapper

    def run(self, record: Fields) -> Fields:
        self.found.add("records")
        run = self._constants.copy()
        if self._joins:
            record = self._with_side_rows(record, run)
        if self._reviewer:
            self._add_reviews(self._reviewer, record, run)
        self._pick_all("", record, run)
        if self.log.gold and comparable(run["gold"]) is None:
            run["gold"] = None
        run["ungraded_cause"] = self._ungraded_cause(record) if self._conditions else None
        if self._measures:
            run["scores"] = [self._score(*named, record) for named in self._measures.items()]
            run["primary_score"] = run["scores"][0]["value"]
        if self._labels:
            run["labels"] = [self._label(*label, record) for label in self._labels]
            run["arm"] = self._identity("arm", record)
        if self.delimiter and is_closing_row(run["problem"]):
            run["problem"] = None
        if run["problem"] is None:
            run["excerpt"] = excerpt_of(record)
        else:
            for key in CELL:
                if key in run and run[key] is None:
                    self.notes.blanks[key] += 1
            if self._effort:
                self.notes.effort[run["arm"] or "unknown"].update(filter(run.get, self._effort))
        for name, items in self._lists:
            run |= self._items(name, items, record)
        self.notes.grades[reading(run)] += 1
        return run

    def _identity(self, key: str, record: Fields) -> str | None:
        if value := getattr(self.log, key):
            return self.name(key, value, record)
        if key != "arm" or not (factors := self.log.factors):
            return self._constants.get(key)
        # `cot` for one factor, and `prompt=cot, agents=3` for several.
        levels = {k: self.name(f"factors.{k}", v, record) for k, v in factors.items()}
        if len(levels) == 1:
            return next(iter(levels.values()))
        return ", ".join(f"{name}={level or 'unknown'}" for name, level in levels.items())

    def _with_side_rows(self, record: Fields, run: Fields) -> Fields:
        row_ids = run["side_rows"] = []
        reviews = []
        for name, table, keys in self._joins:
            key = tuple(self._identity(part, record) for part in keys)
            rows = table.look_up(key)
            record = record | {name: rows[0] if rows else {}}
            if table.is_of_reviews:
                reviews += [(name, row, table.row_id(key), "attempt" in keys) for row in rows]
            if rows:
                row_ids.append(table.row_id(key))
                self.found.add(f"join.{name}")
            elif any(key):
                self.notes.unjoined[name] += 1
                pairs = (f"{part} {label}" for part, label in zip(keys, key, strict=True))
                self.notes.examples.setdefault(f"join.{name}", f"{', '.join(pairs):.120}")
        for name, row, row_id, is_of_attempt in reviews:
            origin = {"origin": row_id, "is_of_run": not is_of_attempt}
            self._add_reviews(self._row_reviewers[name], record | {name: row}, run, origin)
        return record

    def _add_reviews(
        self, reviewer: Reviewer, record: Fields, run: Fields, origin: Fields | None = None
    ) -> None:
        grades, annotations = reviewer.read(self, record)
        for grade in grades:
            if grade["score_name"] is None:
                self.notes.count_value("trusted", grade["logged"])
        for name, items in (("trusted_grades", grades), ("annotations", annotations)):
            run[name] = [*run.get(name, ()), *(item | (origin or {}) for item in items)]

    def _as_number(self, found: Any, may_be_large: bool, is_count: bool = False) -> Any:
        if isinstance(found, SemicolonCell) or (self.delimiter == ";" and isinstance(found, str)):
            return beside_semicolons(found, may_be_large=may_be_large, is_count=is_count)
        return found

    def _plain_speller(self, prefix: str, name: str) -> Callable[[Any], Any] | None:
        """None for a value that has to be checked as well."""
        if prefix + name in self._graders or name in NUMBERS or name in TIMES:
            return None
        return (lambda found: found) if name in ("text", "tool_calls") else speller(name)

    def _pick_all(self, prefix: str, record: Any, picked: Fields) -> Fields:
        for name, key, value, spell in self._values[prefix]:
            found = self.pick(key, value, record)
            if found is None:
                picked[name] = None
            elif spell:
                picked[name] = spell(found)
            elif key in self._graders:
                self._pick_grade(name, key, found, picked)
            elif name in TIMES:
                picked[name] = as_time(found)
                if picked[name] is None and comparable(found) is not None:
                    self.notes.examples.setdefault(key, f"{as_text(found):.40}")
            else:
                found = self._as_number(found, True, name in COUNTS)
                if value.value is None and is_no_amount(found, is_count=name in COUNTS):
                    self.notes.examples.setdefault(key, f"{as_text(found):.40}")
                else:
                    picked[name] = spelled(name, found)
        return picked

    def _pick_grade(self, name: str, key: str, found: Any, picked: Fields) -> None:
        if isinstance(found, str):
            found = self._as_number(found, found != "1.000")  # A score of 1.000 is full marks.
        read = self._recall_grade if type(found) in (bool, int, str) else self._read_grade
        picked[name], text = read(key, found)
        if text is not None:
            picked["logged_" + name] = text
            if name == "outcome":  # If it is unreadable, it is reported with its run.
                self.notes.count_value(key, text)
            elif picked[name] is None:
                self.notes.examples.setdefault(key, text[:40])

    def _read_grade(self, key: str, found: Any) -> tuple[int | None, str | None]:
        """The grade, and how it was logged unless it was blank."""
        text = None if comparable(found) is None else as_text(found) or ""
        return self._graders[key](found), text

    def _score(self, name: str, measure: Measure, record: Fields) -> Fields:
        may_be_large = not measure.range or max(map(abs, measure.range)) >= 1000
        found = self._as_number(self.pick(f"scores.{name}", measure, record), may_be_large)
        logged, value, unreadable = comparable(found), None, None
        if isinstance(logged, Decimal) and math.isfinite(logged):
            value = float(logged)
            self.notes.numbers.add(name)
        elif logged is not None:
            unreadable = f"{as_text(found):.80}"
            self.notes.count_value(f"scores.{name}", unreadable)
        return {
            "name": name,
            "value": value,
            "unreadable": unreadable,
            "range": measure.range,
            "lower_is_better": measure.lower_is_better,
            "decides_pass": self._decides_pass(measure),
        }

    def _decides_pass(self, measure: Measure) -> bool:
        return self._thresholded is not None and measure.reads_as(self._thresholded)

    def _label(self, key: str, name: str, value: Value, record: Fields) -> Fields:
        label = self.name(f"{key}.{name}", value, record)
        return {"kind": LABELS[key], "name": name, "value": label}

    def _ungraded_cause(self, record: Fields) -> str | None:
        causes = []
        for number, (condition, holds) in enumerate(self._conditions):
            found = self.pick(f"ungraded[{number}]", condition, record)
            if holds(found):
                name = condition.field or "ungraded"
                if comparable(found) is None:
                    name = f"no {name}"
                elif condition.one_of:
                    name = f"{name} = {as_text(found)}"
                causes.append(condition.cause or name)
        return causes[0] if causes else None

    def _items(self, name: str, items: Items, record: Fields) -> Fields:
        logged = unpacked(finder(items.source)(record))
        owners = None
        if isinstance(items, Messages) and items.chats:
            if (chats := rounds.chats_in(logged)) is None:
                return {name: None}
            logged = [message for chat in chats.values() for message in chat]
            owners = [agent for agent, chat in chats.items() for _ in chat]
        if not isinstance(logged, list):
            return {name: None}
        self.found.add(name)
        picked = [self._pick_all(f"{name}.", item, {}) for item in logged]
        if name == "answers":
            if not all(isinstance(item, dict) for item in logged):
                self.found.add("answers.answer")
            return {name: rounds.listed_answers(logged, picked)}
        if name != "messages":
            return {name: picked}
        if any(isinstance(item, str) for item in logged):
            self.found.add("messages.text")
        return mapped_transcript(self.log, logged, picked, owners)


def reading(run: Fields) -> str:
    """How a mapped record's score was read."""
    if run["ungraded_cause"]:
        return "ungraded"
    if run.get("is_score_only"):
        return "no score" if run.get("primary_score") is None else "scored"
    if run.get("gold_grades"):
        return "no gold" if run["gold"] is None else "graded by gold"
    if run["outcome"] is None:
        return "unreadable" if "logged_outcome" in run else "no score"
    return "pass" if run["outcome"] else "fail"
