"""JSON lines, arrays and indented documents, read as records."""

import gc
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, compress, count, islice, repeat
from typing import Any

import orjson

from rolecall.intake import records
from rolecall.intake.json_values import split_values
from rolecall.intake.records import (
    MAX_DEPTH,
    Item,
    Piece,
    Reason,
    Record,
    Records,
    as_piece,
    line_batches,
    one_by_one,
    set_aside,
    too_long,
    with_line_feeds,
)
from rolecall.intake.streams import Stream

# A document of up to so many chunks is parsed whole. It is split only if that fails.
WHOLE_CHUNKS = 4

_ESCAPE = re.compile(r"\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f][0-9a-f]{2})|\\)", re.IGNORECASE)
_PADDED_NUMBER = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?<![\w.+-])(-?0[0-9][0-9.]*)')
_INDENTED_OBJECT = re.compile(rb'\{[ \t\r]*\n\s*"')
_ARRAY_OPENING = re.compile(rb"\[\s*(?:\{|$)")
_FIRST_ELEMENT = re.compile(rb"\s*\[\s*\n([ \t]*\{)")
_INT64_LIMIT = float(2**63)
_KINDS = {list: "an array", str: "a string", bool: "true or false", type(None): "null"}
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep"


class _Unreadable(Exception):
    def __init__(self, reason: Reason, detail: str) -> None:
        self.reason, self.detail = reason, detail


def read_json(stream: Stream, *, exact_numbers: bool = False) -> Iterator[Item]:
    """With `exact_numbers`, each number is an `orjson.Fragment` of its own spelling."""
    return one_by_one(json_records(stream, exact_numbers=exact_numbers))


def json_records(stream: Stream, *, exact_numbers: bool = False) -> Iterator[Item | Records]:
    chunks = with_line_feeds(stream.text(), b"}\r")
    head = next(chunks, b"")
    if _spans_lines(head):
        start = [head, *islice(chunks, WHOLE_CHUNKS)]
        is_small = len(start) <= WHOLE_CHUNKS and not exact_numbers
        pieces = split_values(chain(start, chunks), stream.source.name)
        yield from (is_small and _whole(b"".join(start))) or _parsed(pieces, exact_numbers)
        return
    first = stream.first_line
    for lines in line_batches(chain([head], chunks)):
        if not exact_numbers and _are_sound(objects := _load_all(lines)):
            yield Records(range(first, first + len(lines)), objects)
        else:
            yield from _parsed(map(as_piece, count(first), lines), exact_numbers)
        first += len(lines)


def _whole(text: bytes) -> list[Records]:
    """The records of a document; none unless all are sound, and its layout shows their lines."""
    values = _load_all([text])
    lines: Iterable[int] = repeat(1 + text.count(b"\n", 0, len(text) - len(text.lstrip())))
    if values and isinstance(values[0], list):
        values = values[0]
        if opening := _FIRST_ELEMENT.match(text):
            starts = map(bytes.startswith, io.BytesIO(text), repeat(opening[1]))
            if len(lines := list(compress(count(1), starts))) != len(values):
                return []
        elif b"\n" in text.strip():
            return []
    return [Records(list(islice(lines, len(values))), values)] if _are_sound(values) else []


def _load_all(texts: list[bytes]) -> list[Any]:
    """Empty if any of them needs a closer look."""
    with suppress(orjson.JSONDecodeError):
        if max(map(len, texts)) <= records.MAX_RECORD_BYTES:
            return list(map(orjson.loads, texts))
    return []


def _are_sound(values: list[Any]) -> bool:
    with suppress(_Unreadable):
        return set(map(type, values)) == {dict} and not _inspect(values)
    return False


def _parsed(pieces: Iterable[Piece], exact_numbers: bool) -> Iterator[Item]:
    for piece in pieces:
        if piece.is_too_long:
            yield too_long(piece.line, piece.text)
        elif not _is_blank(piece.text):
            yield parse_piece(piece, exact_numbers)


def _is_blank(text: bytes) -> bool:
    return text[0] != ord("{") and not text.removeprefix(b"\xef\xbb\xbf").strip()


def _spans_lines(head: bytes) -> bool:
    """Whether this is an array or an indented object, rather than lines with junk at the top."""
    head = head.lstrip()
    if not head.startswith(b"["):
        return bool(_INDENTED_OBJECT.match(head))
    first, _, rest = head.partition(b"\n")
    first = first.rstrip()
    if not rest.strip():
        return True
    if first.endswith(b"]"):
        return False
    return bool(_ARRAY_OPENING.match(first)) or rest.partition(b"\n")[0].rstrip().endswith(
        (b",", b"{", b"]")
    )


def parse_piece(piece: Piece, exact_numbers: bool = False) -> Item:
    try:
        value, repaired = _load(piece, exact_numbers)
    except _Unreadable as error:
        is_torn = not piece.is_ended and error.reason != "too_deep"
        return set_aside(
            piece.line, "torn_line" if is_torn else error.reason, error.detail, piece.text
        )
    if not isinstance(value, dict):
        kind = _KINDS.get(type(value), "a number")
        return set_aside(piece.line, "not_an_object", f"{kind}, not an object", piece.text)
    return Record(piece.line, value, repaired)


def is_too_deep(cell: str) -> bool:
    """Whether a table's cell holds JSON that is nested beyond the limit."""
    if len(cell) <= 2 * MAX_DEPTH or not cell.startswith(("{", "[")):
        return False
    try:
        _load(Piece(1, cell.encode()), exact_numbers=False)
    except _Unreadable as error:
        return error.reason == "too_deep"
    return False


def _load(piece: Piece, exact_numbers: bool) -> tuple[Any, bool]:
    if not exact_numbers:
        values = [piece.loaded] if piece.loaded else _load_all([piece.text])
        if values and not _inspect(values):
            return values[0], False
    return _load_slowly(piece.text, exact_numbers)


def _inspect(level: list[Any]) -> bool:
    """Check the depth, and say whether orjson may have rounded a huge integer to a float."""
    may_be_rounded = False
    for _ in range(MAX_DEPTH):
        # The collector lists the children of a whole level in one call to C.
        level = gc.get_referents(*level)
        if not level:
            return may_be_rounded
        for value in level:
            if type(value) is float and abs(value) >= _INT64_LIMIT:
                may_be_rounded = True
    if any(isinstance(child, dict | list) for child in level):
        raise _Unreadable("too_deep", _TOO_DEEP)
    return may_be_rounded


def _load_slowly(raw: bytes, exact_numbers: bool) -> tuple[Any, bool]:
    """Take what Python's own writer emits and orjson rejects, or name the fault."""
    try:
        logged = raw.decode().removeprefix("\ufeff")  # Joined files have marks in the middle.
    except UnicodeDecodeError as error:
        raise _Unreadable("invalid_encoding", f"not UTF-8 at byte {error.start + 1}") from error
    text = _ESCAPE.sub(lambda match: r"\ufffd" if match[1] else match[0], logged)
    repaired = text != logged
    if exact_numbers:
        text = _PADDED_NUMBER.sub(lambda match: f'"{match[1]}"' if match[1] else match[0], text)
    try:
        value = json.loads(
            text,
            parse_int=orjson.Fragment if exact_numbers else _integer,
            parse_float=orjson.Fragment if exact_numbers else float,
            parse_constant=lambda _: None,
        )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        if text.startswith(("//", "/*", "#"), error.pos):
            cause = "a comment, which JSON does not allow,"
        raise _Unreadable("invalid_json", f"{cause} at character {error.pos + 1}") from error
    except RecursionError as error:
        raise _Unreadable("too_deep", _TOO_DEEP) from error
    _inspect([value])
    return value, repaired


def _integer(text: str) -> int | orjson.Fragment:
    """One that may not fit in 64 bits keeps its spelling, as orjson could not write it."""
    return int(text) if len(text) < 19 else orjson.Fragment(text)
