"""Records cut out of a JSON array or document, without loading the whole file.

Where the indentation does not show a value's end, Python's own decoder finds it. Streaming parsers
such as ijson give no line numbers, reject Python's `NaN`, and cannot go on after a bad record.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import orjson

from rolecall.common.errors import RolecallError
from rolecall.intake import records
from rolecall.intake.records import Piece

_DECODER = json.JSONDecoder(parse_int=len, parse_float=len)
_TOKEN = re.compile(rb"[^\0- ,:]")
_BRACKET = re.compile(r'"[^"\n]*"?|([\[\]{}])')
_SCALAR = re.compile(r"[^,\]\[{}]+")
_ELEMENT_END = re.compile(r"\s*(?:[,\]]|\Z)")
# A stray control character, or a number such as 007, does not hide where a record ends.
_BLANKED = bytes(range(32)).replace(b"\n", b"")
_HARMLESS = bytes.maketrans(b"0" + _BLANKED, b"1" + b" " * len(_BLANKED))


class Unsplittable(RolecallError):
    """Where a record's end cannot be found, neither can the number of records after it."""

    line = 0


def split_values(chunks: Iterator[bytes], name: str) -> Iterator[Piece]:
    """The elements of each array at the top, and any other value there."""
    window = _Window(chunks, name)
    while window.peek():
        yield from window.elements() if window.enter("[") else [window.value()]


def split_members(chunks: Iterator[bytes], name: str, long: str) -> Iterator[tuple[str, Piece]]:
    """The keys and values of one object, with the list called `long` an element at a time.

    Whatever follows comes under an empty key, so that it need not be passed over in silence.
    """
    window = _Window(chunks, name)
    if not window.enter("{"):
        return
    while window.peek() == '"':
        key = window.value().text.strip(b'"').decode(errors="replace")
        if key == long and window.enter("["):
            yield from ((key, piece) for piece in window.elements())
        elif window.peek():
            yield key, window.value()
    window.enter("}")
    if window.peek():
        yield "", Piece(window.line, window.data[window.at :])


class _Window:
    """The part of the file that is in memory, and the line that its position is on."""

    def __init__(self, chunks: Iterator[bytes], name: str) -> None:
        self._chunks, self._name = chunks, name
        self.data, self.at, self.line = b"", 0, 1

    @cached_property
    def _shape(self) -> str:
        """A character for each byte of `data`, with no escapes to go wrong."""
        plain = self.data.replace(b"\\\\", b"__").replace(b'\\"', b"__").replace(b"\\", b"_")
        return plain.translate(_HARMLESS).decode("latin-1")

    def peek(self) -> str:
        """Moves to the next bracket or value, and gives its first character."""
        while not (token := _TOKEN.search(self.data, self.at)):
            self._take(len(self.data))
            if not self._grow():
                return ""
        self._take(token.start())
        return token[0].decode("latin-1")

    def enter(self, bracket: str) -> bool:
        return self.peek() == bracket and bool(self._take(self.at + 1))

    def elements(self) -> Iterator[Piece]:
        while self.peek() and not self.enter("]"):
            yield self.value()

    def value(self) -> Piece:
        return self._indented() or self._decoded()

    def _indented(self) -> Piece | None:
        """An object that ends where its indentation does. That orjson takes it is the proof."""
        indent = self.data[max(0, self.at - 256) : self.at].rpartition(b"\n")[2]
        if indent.strip() or not self.data.startswith((b"{\n", b"{\r\n"), self.at):
            return None
        outdent = re.compile(rb"\n(?!%s[ \t])[ \t]*[^ \t]" % indent)
        while not (found := outdent.search(self.data, self.at)):
            if len(self.data) - self.at > records.MAX_RECORD_BYTES or not self._grow():
                return None
        with suppress(orjson.JSONDecodeError):
            if found[0].endswith(b"}") and found.end() - self.at <= records.MAX_RECORD_BYTES:
                loaded = orjson.loads(memoryview(self.data)[self.at : found.end()])
                return Piece(self.line, self._take(found.end()), loaded=loaded)
        return None

    def _decoded(self) -> Piece:
        line, is_last = self.line, False
        while True:
            try:
                end, is_cut_off = _DECODER.raw_decode(self._shape, self.at)[1], False
            except (json.JSONDecodeError, RecursionError) as error:
                is_cut_off = _ran_out(error)
                end = (
                    len(self.data)
                    if is_cut_off and not is_last
                    else self._skip(is_cut_off, is_last)
                )
            if end + len("e-") < len(self.data) or is_last:  # Or else a number may go on.
                text = self._take(end)
                is_torn = is_cut_off and end == len(self.data)
                return Piece(line, text, not is_torn, len(text) > records.MAX_RECORD_BYTES)
            if len(self.data) - self.at > records.MAX_RECORD_BYTES:
                raise self._unsplittable(f"is over {records.MAX_RECORD_BYTES // 2**20} MB")
            is_last = not self._grow()

    def _skip(self, is_cut_off: bool, is_last: bool) -> int:
        """A bad record that starts a line ends at the next line that is indented no deeper."""
        shape = self._shape
        indent = shape[max(0, self.at - 256) : self.at].rpartition("\n")[2]
        after = re.compile(rf"\n {{0,{len(indent)}}}([^ \n])").search(shape, self.at)
        if not indent.strip(" ") and not (after and after[1] == '"'):
            is_its_closer = after and after[0] == f"\n{indent}}}"
            return after.start(1) + bool(is_its_closer) if after else len(shape)
        end = self._closer()
        if end and _ELEMENT_END.match(shape, end):
            return end
        if end is None and not is_last:
            return len(shape)  # Its closer may be yet to come.
        # One that runs to the end of the file is torn, unless it has swallowed others.
        if is_cut_off and not shape.rstrip().endswith("]"):
            return len(shape)
        raise self._unsplittable("is not valid JSON, and has no lines of its own")

    def _closer(self) -> int | None:
        """Where the value's brackets pair off: 0 if they cannot, None if they are still open."""
        if scalar := _SCALAR.match(self._shape, self.at):
            return scalar.end()
        opened: list[str] = []
        for token in _BRACKET.finditer(self._shape, self.at):
            if token[1] in ("[", "{"):
                opened.append(token[1])
            elif token[1]:
                if not opened or opened.pop() + token[1] not in ("[]", "{}"):
                    return 0
                if not opened:
                    return token.end()
        return None

    def _grow(self) -> bool:
        # Doubling keeps the cost of decoding a long value again and again linear.
        kept = min(self.at, 256)  # Enough to see how the next value is indented.
        pending = len(self.data) - self.at
        wanted = min(pending, records.MAX_RECORD_BYTES - pending)
        parts, added = [self.data[self.at - kept :]], 0
        while added <= max(wanted, 0) and (chunk := next(self._chunks, None)) is not None:
            parts.append(chunk)
            added += len(chunk)
        self.data, self.at = b"".join(parts), kept
        vars(self).pop("_shape", None)
        return added > 0

    def _take(self, end: int) -> bytes:
        text = self.data[self.at : end]
        self.at, self.line = end, self.line + text.count(b"\n")
        return text

    def _unsplittable(self, cause: str) -> Unsplittable:
        where = f"the one that starts on line {self.line}"
        error = Unsplittable(f"{self._name} cannot be split into records: {where} {cause}.")
        error.line = self.line
        return error


def _ran_out(error: Exception) -> bool:
    """Whether the value may be sound, and only lack its end."""
    return isinstance(error, json.JSONDecodeError) and (
        error.msg.startswith("Unterminated") or error.pos > len(error.doc) - len("-Infinity")
    )
