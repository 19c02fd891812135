"""What every reader yields, the limits that it keeps, and text cut into lines within them."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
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


class Rows:
    """A table's records, kept by column. Each is made only for a reader that goes through them."""

    def __init__(self, columns: dict[str, list[Any]]) -> None:
        self.columns = columns

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def __iter__(self) -> Iterator[Fields]:
        return iter(self._records)

    @cached_property
    def _records(self) -> list[Fields]:
        rows = zip(*self.columns.values(), strict=True)
        return list(map(dict, map(zip, repeat(list(self.columns)), rows)))


class Records(NamedTuple):
    """Sound records that follow one another, and that fit in memory together."""

    lines: Sequence[int]
    fields: list[Fields] | Rows


def one_by_one(items: Iterable[Item | Records]) -> Iterator[Item]:
    for item in items:
        yield from map(Record, *item) if isinstance(item, Records) else [item]


def sound_fields(items: Iterable[Item | Records]) -> Iterator[Fields]:
    """The fields of each record that was not set aside."""
    for item in items:
        if not isinstance(item, SetAside):
            yield from item.fields if isinstance(item, Records) else [item.fields]


class Block(NamedTuple):
    """Rows for one landing table, by column."""

    table: str
    places: Sequence[int]  # Of each row's record, within its batch.
    values: Mapping[str, Sequence[Any]]


class Batch(NamedTuple):
    """Records that follow one another, from a reader that works by column."""

    n_records: int
    n_repaired: int
    blocks: Iterable[Block]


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
    is_too_long: bool = False  # Then `text` may lack a part.
    loaded: Fields | None = None  # What orjson made of it, if that is how its end was found.

    def under(self, key: str) -> "Piece":
        """As the one member of an object, since only an object can be a record."""
        return self._replace(text=b'{"%s":%s}' % (key.encode(), self.text), loaded=None)


def line_batches(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The lines that end in each chunk. Only a line feed ends one: U+2028 occurs inside records.

    Of a line that is too long, no more is kept than shows that.
    """
    started = io.BytesIO()
    for chunk in chunks:
        lines = io.BytesIO(chunk).readlines()
        unended = b"" if chunk.endswith(b"\n") or not chunk else lines.pop()
        if lines:
            started.write(lines[0])
            lines[0], started = started.getvalue(), io.BytesIO()
            yield lines
        if started.tell() <= MAX_RECORD_BYTES:
            started.write(unended)
    if started.tell():
        yield [started.getvalue()]


def as_piece(line: int, text: bytes) -> Piece:
    is_ended = text.endswith(b"\n")
    return Piece(line, text, is_ended, len(text) - is_ended > MAX_RECORD_BYTES)


def with_line_feeds(chunks: Iterator[bytes], sign: bytes) -> Iterator[bytes]:
    """Mend a file whose lines end in a bare carriage return, which `sign` gives away."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if b"\n" not in head and sign in head[:-1]:  # A line feed may follow the last byte.
        return (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return chunks
