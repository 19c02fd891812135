"""What every reader yields, the limits that it keeps, and text cut into lines within them."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, Literal, NamedTuple

MAX_RECORD_BYTES = 128 * 2**20
MAX_DEPTH = 200
EXCERPT_CHARS = 200

Fields = dict[str, Any]
Reason = Literal[
    "invalid_json", "invalid_encoding", "not_an_object", "too_long", "too_deep", "torn_line"
]


class Record(NamedTuple):
    line: int
    fields: Fields
    repaired: bool = False


class SetAside(NamedTuple):
    line: int
    reason: Reason
    detail: str
    excerpt: str


Item = Record | SetAside


def set_aside(line: int, reason: Reason, detail: str, raw: bytes) -> SetAside:
    start = raw[: 4 * EXCERPT_CHARS].decode(errors="replace")
    return SetAside(line, reason, detail, start.strip()[:EXCERPT_CHARS])


def too_deep(line: int, raw: bytes) -> SetAside:
    return set_aside(line, "too_deep", f"nested more than {MAX_DEPTH} deep", raw)


def too_long(line: int, raw: bytes) -> SetAside:
    return set_aside(line, "too_long", f"longer than {MAX_RECORD_BYTES // 2**20} MB", raw)


class Piece(NamedTuple):
    """The text of what should be one record."""

    line: int
    text: bytes
    is_ended: bool = True  # False when the file stopped before the piece did.
    is_too_long: bool = False  # Then `text` is only its start.


def split_lines(chunks: Iterator[bytes], first: int = 1) -> Iterator[Piece]:
    """Every line, blank ones too. Only a line feed ends one: U+2028 occurs inside records."""
    number, size = first, 0
    parts: list[bytes] = []
    for chunk in chunks:
        start = 0
        while end := chunk.find(b"\n", start) + 1:
            if parts or end - start > MAX_RECORD_BYTES:
                parts.append(chunk[start:end])
                yield _take(number, parts, size + end - start - 1, is_ended=True)
            else:
                yield Piece(number, chunk[start:end])
            number, size, start = number + 1, 0, end
        size += len(chunk) - start
        if start < len(chunk) and (size <= MAX_RECORD_BYTES or not parts):
            parts.append(chunk[start:])
    if parts:
        yield _take(number, parts, size, is_ended=False)


def _take(number: int, parts: list[bytes], size: int, *, is_ended: bool) -> Piece:
    is_too_long = size > MAX_RECORD_BYTES
    text = b"".join(parts[:2] if is_too_long else parts)
    parts.clear()
    return Piece(number, text, is_ended, is_too_long)


def with_line_feeds(chunks: Iterator[bytes], sign: bytes) -> Iterator[bytes]:
    """Mend a file whose lines end in a bare carriage return, which `sign` gives away."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if sign in head and b"\n" not in head:
        return (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return chunks
