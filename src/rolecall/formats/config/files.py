"""Which files a mapping takes, and their records as they were logged, at any depth."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import repeat
from pathlib import PurePosixPath
from typing import Any

from rolecall.common.errors import RolecallError
from rolecall.formats.config.fields import ABSENT, as_text, finder
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import Source, compile_pattern, placeholders
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.json_records import json_records, parse_piece
from rolecall.intake.json_values import split_values
from rolecall.intake.parquet_rows import parquet_records
from rolecall.intake.records import (
    EXCERPT_CHARS,
    Fields,
    Item,
    Record,
    Records,
    SetAside,
    one_by_one,
    too_long,
)
from rolecall.intake.source import SourceFile, without_compression
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name, csv_records, top_rows

READABLE = ("json", "csv", "parquet")
# What a record is given beside its own fields. `_parts` holds the levels that `records` names.
CONTEXT = ("_key", "_parent", "_parts")
ITSELF = "@"

Level = tuple[str, str | None]  # The field that holds it, and the name of its keys.


def match(log: Source, file: SourceFile) -> tuple[str, dict[str, str]] | None:
    """The pattern that takes the file, and the parts of the path that it names."""
    names = dict.fromkeys((without_compression(file.name), file.name))
    if any(compile_pattern(glob).fullmatch(name) for glob in log.exclude for name in names):
        return None
    for pattern in log.files:
        # A wildcard alone takes neither notes and images nor the gold answers.
        if file.container not in READABLE and not PurePosixPath(pattern).suffix[1:].isalnum():
            continue
        if "gold" in map(str.lower, file.folders) and "gold/" not in pattern.lower():
            continue
        for name in names:
            if found := compile_pattern(pattern).fullmatch(name):
                return pattern, found.groupdict()
    return None


def takes(log: Source, file: SourceFile) -> bool:
    found = match(log, file)
    if found and file.is_workbook and not PurePosixPath(found[0]).suffix[1:].isalnum():
        # People keep their own sums beside their logs, and a wildcard does not mean those.
        wanted = set(map(column_name, log.required_columns()))
        return bool(wanted) and any(map(wanted.issubset, top_rows(file)))
    return found is not None


def collection_of(log: Log, file: SourceFile) -> str:
    if not log.collection:
        return folder_collection(log, file)
    _, parts = match(log, file) or ("", {})
    return parts.get(log.collection.path or "") or str(log.collection.value)


def folder_collection(source: Source, file: SourceFile) -> str:
    """The top-level folder, unless that means something else."""
    pattern, _ = match(source, file) or ("", {})
    is_spoken_for = placeholders(pattern.removeprefix("./").partition("/")[0])
    return file.folders[0] if file.folders and not is_spoken_for else "default"


def read_logged(sources: Sequence[Source], stream: Stream) -> Iterator[tuple[int, Item | Records]]:
    """One pass over a file for all that read it: its records, with the number of their source."""
    first = sources[0]
    steps = [levels(source.records or "") for source in sources]
    counts_places = [source.reads_position and not source.records for source in sources]
    starts_at_top = any(own and own[0][0] == ITSELF for own in steps)
    is_array = starts_at_top and _is_array(first, stream.source)
    has_header = (first.format or stream.source.container) == "csv" and not first.records
    columns = first.required_columns() if has_header else []
    documents = (
        _elements(stream)
        if is_array
        else read_records(stream, first.format, columns, first.encoding)
    )
    if steps == [()] and not any(counts_places):
        yield from zip(repeat(0), documents)
        return
    for position, document in enumerate(one_by_one(documents)):
        if isinstance(document, SetAside):
            yield 0, document
            continue
        for number, source in enumerate(sources):
            record, below = document, steps[number]
            if is_array:
                element = document.fields["_value"]
                is_level = below and below[0][0] == ITSELF and not _holds_records(source, element)
                name, below = (below[0][1], below[1:]) if is_level else (None, below)
                record = document._replace(fields=placed(element, position, name, {}))
            elif counts_places[number]:
                record = document._replace(fields={"_key": position} | document.fields)
            if below:
                yield from ((number, item) for item in within(below, record))
            else:
                yield number, record


@cache
def levels(records: str) -> tuple[Level, ...]:
    """`runs.{arm}.{problem}` has two: one at `runs`, and one that each of its values is."""
    *pairs, rest = re.split(r"\.?\{(\w+)\}\.?", records)
    named = zip(pairs[::2], pairs[1::2], strict=True)
    found: list[Level] = [(field or ITSELF, name) for field, name in named]
    return (*found, (rest, None)) if rest else tuple(found)


def within(steps: tuple[Level, ...], document: Item) -> Iterator[Item]:
    """The records that a document holds, as a list or by name at each level."""
    if not steps or isinstance(document, SetAside):
        yield document
        return
    (field, name), outer = steps[0], document.fields
    if field == ITSELF:
        own = {key: value for key, value in outer.items() if key not in CONTEXT}
        found, parent = unpacked(own.get("_value", own)), outer.get("_parent", {})
    else:
        found = unpacked(finder(field)(outer))
        parent = {key: value for key, value in outer.items() if value is not found}
    if not isinstance(found, list | dict):
        excerpt = (as_text(outer) or "")[:EXCERPT_CHARS]
        yield SetAside(document.line, "not_an_object", f"no list at `{field}`", excerpt)
        return
    for key, entry in found.items() if isinstance(found, dict) else enumerate(found):
        fields = placed(entry, key, name, outer.get("_parts", {})) | {"_parent": parent}
        yield from within(steps[1:], Record(document.line, fields, document.repaired))


def placed(entry: Any, key: str | int, name: str | None, parts: Fields) -> Fields:
    """An entry of a list or an object as a record, which knows its place."""
    fields = entry if isinstance(entry, dict) else {"_value": entry}
    parts = parts | {name: key} if name else parts
    return fields | {"_key": key} | ({"_parts": parts} if parts else {})


def _is_array(source: Source, file: SourceFile) -> bool:
    if (source.format or file.container or "json") != "json":
        return False
    with Stream(file) as stream:
        return next(stream.text(), b"").lstrip().startswith(b"[")


def _elements(stream: Stream) -> Iterator[Item]:
    """Each element of an array under `_value`, since it need not be an object."""
    for piece in split_values(stream.text(), stream.source.name):
        if piece.is_too_long:
            yield too_long(piece.line, piece.text)
        else:
            yield parse_piece(piece.under("_value"))


def _holds_records(source: Source, element: object) -> bool:
    """Whether an element of an array is no record, but a document that has its records by name."""
    if not (isinstance(source, Log) and source.records == ITSELF and isinstance(element, dict)):
        return False
    field = source.graded_by.field or ITSELF
    is_of_objects = all(isinstance(value, dict) for value in element.values())
    return "_value" in field or (is_of_objects and finder(field)(element) is ABSENT)


def read_records(
    stream: Stream,
    container: str | None = None,
    columns: Collection[str] = (),
    encoding: str | None = None,
) -> Iterator[Item | Records]:
    """`columns` are those by which a CSV file's header is known."""
    container = container or stream.source.container
    if container in ("csv", "parquet"):
        stream.remarks["is_table"] = True
    if container == "parquet":
        return parquet_records(stream)
    if container == "csv":
        stream.encoding = encoding
        return _read_table(stream, columns)
    return json_records(stream)


def _read_table(stream: Stream, columns: Collection[str]) -> Iterator[Item | Records]:
    for item in csv_records(stream, list(map(column_name, columns))):
        if isinstance(item, SetAside) and item.detail.startswith("no header"):
            widest: list[str] = max(top_rows(stream.source), key=len, default=[])
            if not (headings := ", ".join(widest)):
                return  # The file is blank.
            if FILL_IN in columns:
                raise RolecallError(
                    f"In the mapping, replace {FILL_IN} with a column of {stream.source.name} "
                    f"({headings:.200}). If each system has a column, give each an entry of `logs`."
                )
            raise RolecallError(
                f"{stream.source.name} has no header with the columns {' and '.join(columns)} "
                f"(it has {headings:.200}): correct the mapping, or `exclude` the file."
            )
        yield item


def is_closing_row(label: object, *, is_sheet: bool) -> bool:
    """Whether a table's row with this label sums up the others. A frame's margin has a capital."""
    is_total = isinstance(label, str) and label.strip().lower() in ("total", "grand total")
    return label == "All" or (is_total and (is_sheet or label != "total"))
