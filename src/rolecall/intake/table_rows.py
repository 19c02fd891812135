"""The rows of CSV files and workbooks, read as records."""

import codecs
import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from operator import itemgetter

from rolecall.common.errors import RolecallError
from rolecall.intake.json_records import is_too_deep
from rolecall.intake.records import (
    MAX_RECORD_BYTES,
    Item,
    Piece,
    Reason,
    Record,
    Records,
    Rows,
    as_piece,
    line_batches,
    one_by_one,
    set_aside,
    too_deep,
    too_long,
    with_line_feeds,
)
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.workbooks import read_sheets

DELIMITERS = ",;\t|"
HEADER_SEARCH_LINES = 100
_MAX_HEADING_CHARS = 100
_UNQUOTED = re.compile(r'[^"]+')
_NUMBER = re.compile(r"-?[\d.,]+|true|false", re.IGNORECASE)


def column_name(heading: str) -> str:
    """`Problem UID` and `problem_uid` name the same column."""
    return re.sub(r"[\s_-]+", "_", heading.strip().lstrip("\ufeff").lower())


def column_keys(headings: Sequence[str]) -> list[str]:
    """What a record calls each column. No column hides its namesake: `Correct` beside `correct`
    keeps its spelling, and equal headings are numbered."""
    names = list(map(column_name, headings))
    n_named, n_spelt = Counter(names), Counter(headings)
    return [
        f"{name} #{number}" if n_spelt[heading] > 1 else heading if n_named[name] > 1 else name
        for number, (heading, name) in enumerate(zip(headings, names, strict=True), 1)
    ]


def _names(cells: list[str]) -> list[str]:
    names = list(map(column_name, cells))
    while names and not names[-1]:
        names.pop()
    return names


def _is_header(cells: list[str], required: Collection[str]) -> bool:
    names = _names(cells)
    return bool(names) and set(required) <= set(names)


@dataclass
class _Table:
    """Puts rows under their header, which changes where two files were joined."""

    file: str
    required: Collection[str]

    def head(self, cells: list[str]) -> "_Table":
        self.names = _names(cells)
        if twice := [name for name in self.required if self.names.count(name) > 1]:
            raise RolecallError(f"{self.file} has two columns named {twice[0]}.")
        self._keys = column_keys([cell.strip() for cell in cells[: len(self.names)]])
        self._spellings = {*self.names, *(cell.strip().lower() for cell in cells)} - {""}
        self._width = len(cells)
        self._is_first = True
        return self

    def row(self, line: int, cells: list[str], raw: bytes, is_ended: bool = True) -> Iterator[Item]:
        names = self.names
        if not any(cell.strip() for cell in cells):
            return
        if self._is_header_again(line, cells):
            self.head(cells)
            return
        is_overfull = any(cell.strip() for cell in cells[len(names) :])
        if self._is_first and not is_overfull:  # Some writers end every row with a delimiter.
            self._width = max(self._width, len(cells))
        self._is_first = False
        if len(cells) < len(names) and not is_ended:
            yield set_aside(line, "torn_line", f"the file ends after {len(cells)} cells", raw)
        # Nothing shows which cell is missing or was split, so every later one may be shifted.
        elif is_overfull or not len(names) <= len(cells) <= self._width:
            detail = f"{len(cells)} cells under {len(names)} headings"
            yield set_aside(line, "not_an_object", detail, raw)
        elif any(map(is_too_deep, cells)):
            yield too_deep(line, raw)
        else:
            yield Record(line, dict(zip(self._keys, cells, strict=False)))

    def all_at_once(self, rows: list[list[str]]) -> Rows | None:
        """None if any of the rows needs a closer look."""
        if set(map(len, rows)) != {len(self.names)} or not all(map(str.strip, map("".join, rows))):
            return None
        columns = [list(map(itemgetter(place), rows)) for place in range(len(self.names))]
        cells = set(chain(*columns))
        has_heading = not self._spellings.isdisjoint(map(str.lower, map(str.strip, cells)))
        if has_heading or any(map(is_too_deep, cells)):
            return None
        self._is_first = False
        return Rows(dict(zip(self._keys, columns, strict=True)))

    def _is_header_again(self, line: int, cells: list[str]) -> bool:
        short = {cell.strip().lower() for cell in cells if len(cell) < _MAX_HEADING_CHARS}
        if self._spellings.isdisjoint(short):
            return False
        found, known = set(_names(cells)) - {""}, set(self.names) - {""}
        is_alike = len(found & known) > max(1, len(known) / 2) or found == known
        if set(self.required) <= found:
            return is_alike or len(self.required) > 1
        if is_alike:
            raise RolecallError(
                f"{self.file} has a second header on line {line}, which lacks "
                f"{min(set(self.required) - found)}: save each table as a file of its own."
            )
        return False


def read_csv(stream: Stream, required: Collection[str]) -> Iterator[Item]:
    """The rows below the first line that names every required column. Cells stay text."""
    return one_by_one(csv_records(stream, required))


def csv_records(stream: Stream, required: Collection[str]) -> Iterator[Item | Records]:
    table = _Table(stream.source.name, required)
    rows = (_sheet_rows if stream.source.is_workbook else _csv_rows)(stream, table)
    if rows is None:  # Still yield something, or the file would pass for an empty one.
        yield set_aside(1, "not_an_object", f"no header names {' and '.join(required)}", b"")
    else:
        yield from rows


def top_rows(file: SourceFile) -> list[list[str]]:
    """The rows that may be a table's header, as column names, in CSV under each delimiter."""
    with Stream(file) as stream:
        if file.is_workbook:
            rows = [row for _, sheet in read_sheets(stream) for row in sheet[:HEADER_SEARCH_LINES]]
        else:
            lines = next(stream.text(), b"").decode(errors="replace").splitlines()
            readings = chain.from_iterable(map(_readings, lines[:HEADER_SEARCH_LINES]))
            rows = [cells for _, cells in readings]
    return [list(filter(None, _names(cells))) for cells in rows]


def _sheet_rows(stream: Stream, table: _Table) -> Iterator[Item] | None:
    fitting = {}
    for name, rows in read_sheets(stream):
        for line, cells in enumerate(rows[:HEADER_SEARCH_LINES], 1):
            if _is_header(cells, table.required):
                fitting[name] = (line, rows)
                break
    if len(fitting) > 1:
        raise RolecallError(
            f"{table.file} has such a table on several sheets ({', '.join(fitting)}): hide all "
            "but one, or save each as a file of its own."
        )
    if not fitting:
        return None
    ((top, rows),) = fitting.values()
    table.head(rows[top - 1])
    stream.remarks["delimiter"] = ","
    numbered = enumerate(rows[top:], top + 1)
    return chain.from_iterable(table.row(n, row, ",".join(row).encode()) for n, row in numbered)


def _csv_rows(stream: Stream, table: _Table) -> Iterator[Item | Records] | None:
    csv.field_size_limit(MAX_RECORD_BYTES)
    lines = _Lines(stream)
    for line in islice(iter(lines.take, None), HEADER_SEARCH_LINES):
        text = _decoded(line, stream)
        for delimiter, cells in _readings(text):
            if _is_header(cells, table.required):
                stream.remarks["delimiter"] = delimiter
                return _rows(lines, table.head(cells), delimiter, f"{delimiter} " in text)
    return None


def _readings(line: str) -> Iterator[tuple[str, list[str]]]:
    """The header is known by its names, and so gives the delimiter away. csv.Sniffer would
    guess from the rows, and is misled by a title or by decimal commas."""
    readings = []
    for delimiter in DELIMITERS:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            readings.append((delimiter, cells))
    return iter(sorted(readings, key=lambda reading: len(reading[1]) < 2))


def _decoded(line: Piece, stream: Stream) -> str:
    """Another encoding would cost just the rows with accents, and so is refused."""
    try:
        # A line that breaks off may do so within a character.
        is_whole = line.is_ended and not line.is_too_long
        return codecs.utf_8_decode(line.text, "strict", is_whole)[0].removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise RolecallError(
            f"{stream.source.name} is not {stream.encoding or 'UTF-8'} (line {line.line}): save "
            "it as CSV UTF-8, or name its `encoding` in the mapping, such as `encoding: cp1252`."
        ) from error


class _Lines:
    """Feeds the CSV parser, and remembers the lines of the current row so it can start over."""

    def __init__(self, stream: Stream) -> None:
        self._stream, self._batches = stream, line_batches(with_line_feeds(stream.text(), b"\r"))
        self.waiting: deque[bytes] = deque()
        self.number = 1  # Of the first that waits.
        self._size = 0
        self.row: list[Piece] = []

    def has_more(self) -> bool:
        if not self.waiting:
            self.waiting += next(self._batches, ())
        return bool(self.waiting)

    def take(self) -> Piece | None:
        if not self.has_more():
            return None
        self.number += 1
        return as_piece(self.number - 1, self.waiting.popleft())

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if not (line := self.take()):
            raise StopIteration
        self._size = len(line.text) + (self._size if self.row else 0)
        self.row.append(line)
        if line.is_too_long or self._size > MAX_RECORD_BYTES:
            raise csv.Error("a quoted cell never ends")
        text = _decoded(line, self._stream)
        if not line.is_ended and not line.text.endswith(text.encode()):
            raise csv.Error("it ends within a character")
        return text

    def give_back_all_but_first(self) -> None:
        self.waiting.extendleft(line.text for line in reversed(self.row[1:]))
        self.number = self.row[0].line + 1

    def plain(self) -> list[str]:
        """The text of those that wait, unless any needs a closer look."""
        text = b"".join(self.waiting)
        if not text.endswith(b"\n") or len(text) > MAX_RECORD_BYTES or codecs.BOM_UTF8 in text:
            return []
        return list(map(bytes.decode, self.waiting))


def _rows(
    lines: _Lines, table: _Table, delimiter: str, is_padded: bool
) -> Iterator[Item | Records]:
    """A batch in which each line is a sound row is taken whole."""
    parse = partial(csv.reader, delimiter=delimiter, strict=True, skipinitialspace=is_padded)
    reader = parse(lines)
    while lines.has_more():
        batch, rows = range(lines.number, lines.number + len(lines.waiting)), []
        with suppress(csv.Error, UnicodeDecodeError):
            rows = list(parse(lines.plain()))
        if len(rows) == len(batch) and (whole := table.all_at_once(rows)):
            lines.waiting.clear()
            lines.number = batch.stop
            yield Records(batch, whole)
        while lines.number in batch:
            yield from _next_row(reader, lines, table, delimiter)


def _next_row(
    reader: Iterator[list[str]], lines: _Lines, table: _Table, delimiter: str
) -> Iterator[Item]:
    lines.row = []
    try:
        cells = next(reader)
    except csv.Error as error:
        # An unclosed quote swallows the lines below it, which may well be good rows.
        lines.give_back_all_but_first()
        first = lines.row[0]
        if first.is_too_long:
            yield too_long(first.line, first.text)
        else:
            reason: Reason = "not_an_object" if first.is_ended else "torn_line"
            yield set_aside(first.line, reason, f"not a CSV row: {error}", first.text)
        return
    if swallowed := _swallowed_rows(lines.row, delimiter, len(table.names)):
        for line, cells in swallowed:
            if delimiter == "\t":  # Such files are often written without any quoting.
                yield from table.row(line.line, cells, line.text)
            else:
                detail = "stray quotes may have joined this row to its neighbours"
                yield set_aside(line.line, "not_an_object", detail, line.text)
    else:
        raw = b"".join(line.text for line in lines.row)
        yield from table.row(lines.row[0].line, cells, raw, lines.row[-1].is_ended)


def _swallowed_rows(
    lines: list[Piece], delimiter: str, width: int
) -> list[tuple[Piece, list[str]]]:
    """The lines of one quoted row, if each looks like a row: as wide, with a column of numbers.

    Between tabs, any column that is filled and has no quotes will do.
    """
    if len(lines) < 2 or width < 2:
        return []
    lines = [line for line in lines if line.text.strip()]
    rows = [line.text.decode(errors="replace").rstrip("\r\n").split(delimiter) for line in lines]
    if any(len(row) != width for row in rows):
        return []
    cell = _UNQUOTED if delimiter == "\t" else _NUMBER
    are_rows = any(all(map(cell.fullmatch, column)) for column in zip(*rows, strict=True))
    return list(zip(lines, rows, strict=True)) if are_rows else []
