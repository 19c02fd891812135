"""Reading a tool's documents as outlines: flat records of only the fields that matter."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from rolecall.common.errors import RolecallError
from rolecall.intake.json_records import read_json
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import COMPRESSED_SUFFIXES, SourceFile, without_compression
from rolecall.intake.streams import Stream

# The tools show their keys early, and every JSON file of every build is searched for them.
SIGN_BYTES = 2**14

# Gives a document's outlines, each of which says what it is under `outline_of`.
Outliner = Callable[[Fields, PurePosixPath], Iterable[Fields]]


def read_outlines(outline: Outliner, stream: Stream) -> Iterator[Item]:
    """Nothing else of the file is kept, not even an excerpt: it may hold keys and private hosts."""
    path = path_of(stream.source.name)
    for item in read_json(stream):
        if not isinstance(item, Record):
            yield item._replace(excerpt="")
            continue
        # A stranger keeps its keys, by which the note on an unread file describes it.
        for fields in list(outline(item.fields, path)) or [dict.fromkeys(item.fields)]:
            yield Record(item.line, fields, item.repaired)


def is_outline(record: Fields) -> bool:
    return record.get("outline_of") is not None


@lru_cache(maxsize=256)  # Each format asks about each file.
def plain_name(name: str) -> str:
    """As the tool wrote it: without the suffix of a compression, and with its own in lower case."""
    stem, suffix = os.path.splitext(without_compression(name))  # noqa: PTH122 (far quicker)
    return stem + suffix.lower()


def path_of(name: str) -> PurePosixPath:
    return PurePosixPath(plain_name(name))


def name_of(file: SourceFile) -> str:
    return plain_name(file.path.name)


def folder_key(folder: PurePosixPath) -> str:
    """What the names of all files below a folder start with."""
    return "".join(f"{part}/" for part in folder.parts)


def find(folder: Path, name: str) -> Path | None:
    """The file of that name, compressed or not."""
    names = (name, *(name + end for end in COMPRESSED_SUFFIXES), name.replace(".json", ".JSON"))
    paths = (f"{folder}/{spelling}" for spelling in names)
    return next(map(Path, filter(os.path.isfile, paths)), None)


def mentions(path: Path | None, pattern: bytes) -> bool:
    """Whether a file's start has the pattern. One that cannot be read is reported when it lands."""
    with suppress(OSError):
        if path and (status := path.stat()):
            return _mentions(path, pattern, (status.st_ino, status.st_size, status.st_ctime_ns))
    return False


@lru_cache(maxsize=2**16)
def _mentions(path: Path, pattern: bytes, _version: tuple[int, ...]) -> bool:
    """A folder is known by a few of its files, which are asked about for each of the others."""
    with suppress(RolecallError), Stream(SourceFile(path, path.name)) as stream:
        return bool(re.search(pattern, next(stream.text(), b"")))
    return False
