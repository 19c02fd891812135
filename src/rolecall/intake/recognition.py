"""Decides what a file is, in a way that does not depend on the order of the formats.

The stronger evidence wins: a user's mapping; then a file's name and place; a container that takes
a reader of its own; the shape of a JSON record; and last a fallback shape. A file for which two
formats have equal evidence is not read, and its note names both.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from rolecall.intake.format import FileKind, Format, Reader
from rolecall.intake.gold import GOLD
from rolecall.intake.json_records import read_json
from rolecall.intake.json_values import Unsplittable
from rolecall.intake.records import Item, Record, SetAside
from rolecall.intake.schema import SHARED_TABLES, Columns
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

# How far into a file a record of a known shape is looked for.
SNIFFED_RECORDS = 10_000

Candidate = tuple[str, FileKind]  # With the key of its format.
Verdict = tuple[FileKind | None, str | None]


@dataclass(frozen=True)
class Candidates:
    """What a file may be, going by its path."""

    kinds: tuple[Candidate, ...] = ()
    is_claimed: bool = False  # Then its content has no say.
    is_listed: bool = False  # By a manifest, which says that it holds runs.
    skip: str | None = None  # Why the file is only to be hashed.


class Catalogue:
    """The formats that a folder may hold, by their keys, and the gold answers that all share."""

    def __init__(self, formats: Mapping[str, Format]) -> None:
        self.formats = dict(sorted({"": GOLD, **formats}.items()))
        self.kinds = [(key, kind) for key, one in self.formats.items() for kind in one.kinds]
        self.key_of = {kind.name: key for key, kind in self.kinds}
        self._mapped = [(key, kind) for key, kind in self.kinds if self.formats[key].is_mapped]

    @cached_property
    def tables(self) -> dict[str, Columns]:
        own = {name: table for _, kind in self.kinds for name, table in kind.tables.items()}
        assemblies = filter(None, (format.assembly for format in self.formats.values()))
        assembled = {name: table for one in assemblies for name, table in one.tables.items()}
        return SHARED_TABLES | own | assembled

    @property
    def looked_for(self) -> str:
        *names, last = sorted(filter(None, (one.looked_for for one in self.formats.values())))
        return ", ".join([*names, f"and {last}"]) if names else last

    def given(self, files: Sequence[SourceFile]) -> "Catalogue":
        bound = {key: bind(files) for key, one in self.formats.items() if (bind := one.given_files)}
        return Catalogue(self.formats | bound) if bound else self

    def opens(self, file: SourceFile) -> bool:
        return any(kind.claims(file) for _, kind in self._mapped) or any(
            format.opens(file) for format in self.formats.values()
        )

    def skip(self, file: SourceFile) -> str | None:
        return next(filter(None, (format.skips(file) for format in self.formats.values())), None)

    def candidates(self, file: SourceFile, *, is_listed: bool = False) -> Candidates:
        for kinds in (self._mapped, self.kinds):
            if claimants := tuple((key, kind) for key, kind in kinds if kind.claims(file)):
                return Candidates(claimants, is_claimed=True)
        if skip := self.skip(file):
            return Candidates(skip=skip)
        shapes = tuple((key, one) for key, one in self.kinds if one.matches and one.may_hold(file))
        return Candidates(shapes, is_listed=is_listed)

    def kind_of(self, file: SourceFile, name: str | None) -> FileKind | None:
        """Kinds may share a name, as the entries of a mapping do, and differ in their claims."""
        named = [kind for _, kind in self.kinds if kind.name == name]
        if any(kind.collection_of for kind in named):
            named = [kind for kind in named if kind.claims(file)] or named
        return named[0] if named else None


class Passes(ExitStack):
    """The passes over one file. Landing goes on with the one that recognised it, if that got no
    further than the first record, so that a document is parsed only once."""

    def __init__(self, file: SourceFile, on_read: Callable[[int], None] | None = None) -> None:
        super().__init__()
        self.file, self._on_read = file, on_read
        self._paused: dict[Reader, tuple[Stream, Iterator[Any]]] = {}

    def stream(self) -> Stream:
        return self.enter_context(Stream(self.file, self._on_read))

    def by(self, read: Reader) -> tuple[Stream, Iterator[Any]]:
        return self._paused.pop(read, None) or (stream := self.stream(), read(stream))

    def sniff(self, kinds: list[Candidate], depth: int) -> tuple[list[Candidate], Item | None]:
        """Those of one reader's kinds that fit the earliest record that any fits, and the file's
        first item."""
        read, first = kinds[0][1].read, None
        stream, items = self.by(read)
        for item in _leading(items, depth):
            first = first or item
            if not isinstance(item, Record):
                continue
            fields = item.fields
            if found := [(key, one) for key, one in kinds if one.matches and one.matches(fields)]:
                if item is first:
                    self._paused[read] = stream, chain([item], items)
                return found, first
        return [], first


def recognise(
    file: SourceFile, size: int, candidates: Candidates, depth: int = SNIFFED_RECORDS
) -> Verdict:
    """The file's kind, or else why it has none, or neither if it holds nothing."""
    with Passes(file) as passes:
        return recognise_in(passes, size, candidates, depth)


def recognise_in(
    passes: Passes, size: int, candidates: Candidates, depth: int = SNIFFED_RECORDS
) -> Verdict:
    if candidates.is_claimed:
        return _choose(candidates.kinds)
    if candidates.skip or not size:
        return None, candidates.skip
    if not candidates.kinds:
        return None, "no known format comes in a file of this kind and place"
    has_signs = any(kind.sign for _, kind in candidates.kinds)
    head = next(passes.stream().text(), b"") if has_signs else b""
    kinds = [
        (key, kind)
        for key, kind in candidates.kinds
        if not kind.sign or re.search(kind.sign, head[: kind.sign_bytes])
    ]
    own_readers = dict.fromkeys(kind.read for _, kind in kinds if kind.read is not read_json)
    first: Item | None = None
    signed: list[Candidate] = []
    for readers in (own_readers, [read_json]):
        found: list[Candidate] = []
        for read in readers:
            if sharing := [(key, kind) for key, kind in kinds if kind.read == read]:
                matched, item = passes.sniff(sharing, depth)
                is_as_logged = read is read_json and isinstance(item, Record)
                found, first = found + matched, item if is_as_logged else first or item
                if isinstance(item, SetAside):
                    signed += [(key, kind) for key, kind in sharing if kind.sign]
        if found:
            return _choose(filter(found.__contains__, kinds))
    # Then its sign is all that shows whose it is, and its runs must not go missing quietly.
    if signed and _is_one_broken_record(passes.stream()):
        return _choose(filter(signed.__contains__, kinds))
    if first is None:
        return None, None
    if isinstance(first, SetAside):
        seen = f"line {first.line}: {first.detail}"
    else:
        seen = f"the first has {', '.join(islice(first.fields, 8))[:200] or 'no keys'}"
    fallbacks = [(key, kind) for key, kind in kinds if kind.is_fallback and candidates.is_listed]
    return _choose(fallbacks) if fallbacks else (None, f"no record of a known format ({seen})")


def _is_one_broken_record(stream: Stream) -> bool:
    with suppress(Unsplittable):
        return [type(item) for item in islice(read_json(stream), 2)] == [SetAside]
    return False


def _leading(items: Iterator[Any], depth: int) -> Iterator[Item]:
    try:
        yield from islice(items, depth)
    except Unsplittable as error:
        # Somebody's huge or broken JSON document is no reason to refuse the traces beside it.
        yield SetAside(error.line, "invalid_json", "too large, or its brackets do not pair", "")


def _choose(found: Iterable[Candidate]) -> Verdict:
    by_format: dict[str, FileKind] = {}
    for key, kind in found:
        by_format.setdefault(key, kind)
    kinds = [kind for kind in by_format.values() if not kind.is_fallback] or [*by_format.values()]
    if len(kinds) > 1:
        names = " and ".join(kind.name for kind in kinds)
        return None, f"it fits the formats {names} alike: map it in rolecall.yml"
    return kinds[0], None
