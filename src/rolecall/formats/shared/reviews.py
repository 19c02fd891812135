"""Reads trusted grades and annotations out of a record, or out of a row of a side table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, islice
from typing import Any, NamedTuple

from rolecall.common.groups import each
from rolecall.common.terminal import listed
from rolecall.formats.config import Config
from rolecall.formats.config.cells import as_json
from rolecall.formats.config.fields import as_label, as_problem, as_score, as_text, comparable
from rolecall.formats.config.files import takes
from rolecall.formats.config.picking import Picker, SideRows, side_rows
from rolecall.formats.config.reviews import Reviewed, reviewed_sections
from rolecall.formats.config.sources import Join
from rolecall.formats.config.values import Score, Value, grader
from rolecall.formats.shared.quantities import (
    count_values,
    noted_values,
    scale_misfits,
)
from rolecall.intake.format import Format
from rolecall.intake.jobs import short_hash
from rolecall.intake.outcome import Landed, Misfit
from rolecall.intake.records import Fields, Item
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

Reviews = tuple[list[Fields], list[Fields]]

# People type these, so they need no rule. Each has its opposite.
_TYPED_BY_PEOPLE = Score.model_validate(
    {"field": "@", "pass": [True, "yes", "y", "pass", "passed", "correct"]}
)


def trusted_reader(value: Value) -> Callable[[Any], float | None]:
    """A function from what was logged to a grade or a score, or None if it is neither."""
    if isinstance(value, Score):
        return grader(value if value.has_rule else _TYPED_BY_PEOPLE)
    return as_score


class Reviewer:
    """Reads the reviews that a section takes from `tables`, where None is the record itself."""

    def __init__(self, section: Reviewed, tables: Sequence[str | None], *, is_row: bool) -> None:
        self._is_row = is_row
        self._trusted = [
            (key, score, value, trusted_reader(value))
            for key, score, value in section.trusted_values()
            if section.table_of(value) in tables
        ]
        self._annotations = {
            name: section.annotation_values(name)
            for name in section.annotations
            if section.table_of_annotation(name) in tables
        }

    def __bool__(self) -> bool:
        return bool(self._trusted or self._annotations)

    def read(self, picker: Picker, records: list[Fields]) -> Iterator[Reviews]:
        """Each record's trusted grades, and its annotations."""
        grades: list[list[Fields]] = [[] for _ in records]
        for key, score, value, read in self._trusted:
            logged = each(picker.as_number, picker.column(key, value, records))
            found = each(partial(_grade, read), logged)
            for own, grade in compress(zip(grades, found, strict=True), found):
                own.append({"score_name": score, **grade, "field": value.field})
        # A row shows that its run was looked at, unless it is still waiting for its grade.
        seen = [self._is_row and bool(own or not self._trusted) for own in grades]
        named = (self._annotate(name, picker, records, seen) for name in self._annotations)
        for own, *annotations in zip(grades, *named, strict=True):
            yield own, [*chain(*annotations)]

    def _annotate(
        self, name: str, picker: Picker, records: list[Fields], seen: list[bool]
    ) -> Iterator[list[Fields]]:
        """What was found; or, for a run that was looked at in vain, a row that says only that."""
        prefix = f"annotations.{name}"
        values = {key.rpartition(".")[2]: value for key, value in self._annotations[name].items()}
        lists: list[list[Any]] = [[record] for record in records]
        if source := values.pop("list", None):
            logged = list(map(as_json, picker.column(f"{prefix}.list", source, records)))
            seen = [was or isinstance(one, list) for was, one in zip(seen, logged, strict=True)]
            lists = [
                one if type(one) is list else [one] if comparable(one) else [] for one in logged
            ]
        by, items = values.get("by"), [*chain(*lists)]
        picker.found.update([prefix] if items else [])
        # The annotator may be named once, beside the list.
        named = picker.column(f"{prefix}.by", by, records) if by else [None] * len(records)
        columns = {key: picker.column(f"{prefix}.{key}", one, items) for key, one in values.items()}
        if source:
            columns.setdefault("label", [None if isinstance(one, dict) else one for one in items])
        logged_rows = zip(items, *columns.values(), strict=True)
        rows = (dict(zip(columns, row, strict=True)) for _, *row in logged_rows)
        read = {key for key, value in values.items() if value.field and key != "by"}
        for own, annotator, was_seen in zip(lists, each(as_label, named), seen, strict=True):
            was_seen = was_seen or bool(annotator and by and by.field)
            found = []
            for item, row in zip(own, islice(rows, len(own)), strict=True):
                parts = {key: part for key, one in row.items() if (part := _part(one))}
                labels = _labels(row.get("label"))
                # A sheet's `None` may be a gap, and there the row already shows who was looked at.
                was_seen |= labels is not None and not (self._is_row and row["label"] == "None")
                if source:
                    is_found = bool(parts.keys() - {"by"}) or (
                        labels is None and isinstance(item, dict)
                    )
                else:
                    is_found = not read.isdisjoint(parts) if read else was_seen
                if is_found:
                    one = {"name": name, "is_found": True, "by": annotator} | parts
                    found += [one | {"label": label} for label in labels or ()] or [one]
            yield found or (
                [{"name": name, "is_found": False, "by": annotator}] if was_seen else []
            )


def _part(logged: Any) -> str | None:
    held = as_json(logged)
    is_empty = held is None or (isinstance(held, list) and not any(map(_part, held)))
    return None if is_empty else as_problem(logged)


def _labels(logged: Any) -> list[str] | None:
    """Those of an answer that allows several, or that says there is none. None for any other."""
    if logged == "None":
        return []
    held = as_json(logged)
    is_list = isinstance(held, list) and (held is logged or all(type(one) is str for one in held))
    return [*filter(None, map(_part, held))] if is_list else None


def _grade(read: Callable[[Any], float | None], logged: Any) -> Fields | None:
    if comparable(logged) is None:
        return None
    return {"value": read(logged), "logged": f"{as_text(logged):.80}"}


class _Table(NamedTuple):
    place: str  # Of its section in rolecall.yml.
    source_format: str
    section: Reviewed
    name: str

    @property
    def path(self) -> str:
        return f"{self.place}.join.{self.name}"

    @property
    def join(self) -> Join:
        return self.section.join[self.name]

    @property
    def values(self) -> list[tuple[str, Value]]:
        return [(k, v) for k, v, table in self.section.review_values() if table == self.name]


def review_format(plain: Format, config: Config) -> Format | None:
    """The side tables that SQL matches to runs of any format."""
    sections = reviewed_sections(config)
    named = (_Table(*section, name) for section in sections for name in section[2].shared_tables())
    # Several entries of `logs` may read one table alike.
    tables = {repr((table.source_format, table.join, table.values)): table for table in named}
    if not tables:
        return None
    own = list(tables.values())
    claims = partial(_is_table, own)
    kind = replace(
        plain.kinds[0],
        claims=claims,
        read=partial(_read_rows, own),
        version=short_hash([plain.kinds[0].version, list(tables)]),
    )
    return Format((kind,), opens=claims, review=partial(_misfits, own))


def _is_table(tables: Sequence[_Table], file: SourceFile) -> bool:
    return any(takes(table.join, file) for table in tables)


def _read_rows(tables: Sequence[_Table], stream: Stream) -> Iterator[Item]:
    """Each row as `int_review_rows` reads it."""
    own = [table for table in tables if takes(table.join, stream.source)]
    reviewers = [Reviewer(table.section, [table.name], is_row=True) for table in own]
    columns: dict[str, None] = {}
    found: set[str] = set()
    values: dict[str, Counter[str]] = defaultdict(Counter)
    annotated, blank = Counter[str](), Counter[str]()  # Rows without a grade, by their table.
    for item in side_rows([table.join for table in own], stream):
        if not isinstance(item, SideRows):
            yield item._replace(excerpt="")
            continue
        table, rows = own[item.table], [record.fields for _, record in item.rows]
        columns |= dict.fromkeys(chain(*rows))
        of_table = {"source_format": table.source_format, "key_names": [*dict(table.join.values())]}
        reviews = reviewers[item.table].read(item.picker, [{table.name: row} for row in rows])
        for (key, record), (grades, annotations) in zip(item.rows, reviews, strict=True):
            of_outcome = (grade["logged"] for grade in grades if grade["score_name"] is None)
            count_values(values[table.place], of_outcome)
            if not grades:
                annotated[table.path] += any(one["is_found"] for one in annotations)
                blank[table.path] += not annotations
            fields = {"key_values": key, "trusted_grades": grades, "annotations": annotations}
            yield record._replace(fields=of_table | fields)
        found.update(f"{table.place}.{key}" for key in item.picker.found)
    stream.remarks |= {"found": sorted(found), "values": values, "columns": list(columns)[:20]}
    stream.remarks |= {"annotated": annotated, "blank": blank}


def _unclear_rows(table: _Table, read: Sequence[Fields]) -> Iterator[Misfit]:
    """A blank row counts as not looked at, which is in doubt if others lack only their grade."""
    n_annotated, n_blank = (
        sum(own.get(kind, {}).get(table.path, 0) for own in read) for kind in ("annotated", "blank")
    )
    if n_annotated > 2 and n_blank:
        yield Misfit(
            f"In `{table.name}`, {n_annotated:,} rows have an annotation but no grade, and "
            f"{n_blank:,} have neither and are left out of the annotations' rates. If those were "
            "looked at, the rates are too high: fill a column with who looked, and map it as `by`.",
            False,
        )


def _misfits(tables: Sequence[_Table], landed: Landed) -> Iterator[Misfit]:
    for table in tables:
        noted = {file.name: one.remarks for file, one in landed.items() if takes(table.join, file)}
        if not (read := list(noted.values())):
            files = ", ".join(table.join.files)
            yield Misfit(f"`{table.path}` finds no file {files}.", True)
        found = {key for remarks in read for key in remarks.get("found", ())}
        columns = ", ".join(next((remarks.get("columns", ()) for remarks in read), ()))
        for key, value in table.values if columns else ():
            if not table.section.table_of(value):
                continue
            path = f"{table.place}.{key}"
            opening = f"`{path}` reads `{value.field}`, which"
            lacking = [
                name
                for name, own in noted.items()
                if own.get("columns") and path not in own["found"]
                if key.endswith("trusted") or own.get("delimiter")  # JSON may leave faults out.
            ]
            if path not in found:
                yield Misfit(f"{opening} no row has: the columns are {columns}.", True)
            elif lacking:
                yield Misfit(f"{opening} is not in {listed(lacking, 3)}.", False)
        yield from _unclear_rows(table, read)
        trusted = [pair for pair in table.values if pair[0] == "trusted"]
        yield from scale_misfits(table.place, trusted, {"trusted": noted_values(read)[table.place]})
