"""Records cut out of a JSON array, or out of indented objects, without loading the whole file."""

import re
from collections.abc import Iterator

from rolecall.errors import RolecallError
from rolecall.intake import records
from rolecall.intake.lines import Piece

# A string also ends at a line feed, so that one lost quote does not turn the file inside out.
_STRING = rb'"(?:[^"\\\n]++|\\.?)*+"?'
_TO_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|' + _STRING + rb")*+")
_SCALAR = re.compile(rb"(?:" + _STRING + rb"|.)[^,\]\n{]*+")
_GAP = re.compile(rb"[\s,]*+")
_CLOSER = {ord("{"): ord("}"), ord("["): ord("]")}
_HOPELESS_DEPTH = 100_000
_UNPAIRED = "has a bracket or quote that is never closed"


class Unsplittable(RolecallError):
    """Where a record's end cannot be found, neither can the number of records after it."""

    line = 0


class Window:
    """The part of the file that is in memory, and the line that its position is on."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self.data, self.at, self.line = b"", 0, 1

    def grow(self) -> bool:
        # Doubling keeps the cost of scanning a long value again and again linear.
        kept = min(self.at, 256)  # Enough to see how the next value is indented.
        pending = len(self.data) - self.at
        wanted = min(pending, records.MAX_RECORD_BYTES - pending)
        parts, added = [self.data[self.at - kept :]], 0
        for chunk in self._chunks:
            parts.append(chunk)
            added += len(chunk)
            if added > max(wanted, 0):
                break
        self.data, self.at = b"".join(parts), kept
        return added > 0

    def take(self, end: int) -> bytes:
        text = self.data[self.at : end]
        self.at, self.line = end, self.line + text.count(b"\n")
        return text

    def skip_gap(self) -> bool:
        while True:
            self.take(_end_of(_GAP, self.data, self.at))
            if self.at < len(self.data):
                return True
            if not self.grow():
                return False

    def sibling_mark(self) -> bytes | None:
        """How a line starts that opens the next record, if this one starts its own line."""
        before = self.data[max(0, self.at - 256) : self.at].rpartition(b"\n")[2]
        return None if before.strip() else b"\n" + before + b"{"


def split_values(chunks: Iterator[bytes], name: str) -> Iterator[Piece]:
    window = Window(chunks)
    in_array = False
    while window.skip_gap():
        if window.data[window.at] == ord("]" if in_array else "["):
            in_array = not in_array
            window.take(window.at + 1)
        else:
            yield next_value(window, name)


def next_value(window: Window, name: str) -> Piece:
    line, mark = window.line, window.sibling_mark()
    try:
        while (end := _end_of_value(window.data, window.at, mark)) is None:
            if len(window.data) - window.at > records.MAX_RECORD_BYTES:
                raise ValueError(f"is over {records.MAX_RECORD_BYTES // 2**20} MB")
            if not window.grow():
                return _last_value(line, window.take(len(window.data)), mark)
    except ValueError as cause:
        error = Unsplittable(
            f"{name} cannot be split into records: the one that starts on line {line} {cause}."
        )
        error.line = line
        raise error from cause
    text = window.take(end)
    return Piece(line, text, is_too_long=len(text) > records.MAX_RECORD_BYTES)


def _last_value(line: int, rest: bytes, mark: bytes | None) -> Piece:
    """A value that runs to the end of the file is torn, unless it has swallowed others."""
    if mark in rest if mark else rest.rstrip().endswith(b"]"):
        raise ValueError(_UNPAIRED)
    return Piece(line, rest, is_ended=False)


def _end_of_value(data: bytes, start: int, mark: bytes | None) -> int | None:
    """Where the value at `start` ends, or None if that is beyond the data."""
    if data[start] not in _CLOSER:
        end = _end_of(_SCALAR, data, start)
        return end if end < len(data) else None
    awaited = bytearray()
    at = start
    while at < len(data):
        bracket = data[at]
        if bracket in _CLOSER:
            if mark and data.endswith(mark, start, at + 1):
                line_before = data.rfind(b"\n", start, at + 1 - len(mark)) + 1 or start
                if not _may_open(data[line_before:at], awaited[-1]):
                    return at  # This record was torn, and here is the next one.
            awaited.append(_CLOSER[bracket])
            if len(awaited) > _HOPELESS_DEPTH:
                raise ValueError(f"is nested over {_HOPELESS_DEPTH:,} deep")
        elif awaited.pop() != bracket:
            if mark is None:
                raise ValueError(_UNPAIRED)
            sibling = data.find(mark, start)
            return sibling if sibling >= 0 else None
        elif not awaited:
            return at + 1
        at = _end_of(_TO_BRACKET, data, at + 1)
    return None


def _may_open(line_before: bytes, awaited: int) -> bool:
    """Whether JSON allows an object to open after this line, as far as the line can tell."""
    ending = re.sub(_STRING, b'""', line_before).rstrip()
    return not ending or ending.endswith((b"[", b",") if awaited == ord("]") else b":")


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    match = pattern.match(data, start)
    assert match is not None
    return match.end()
