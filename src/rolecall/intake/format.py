"""What a format tells intake about itself.

Jobs are sent to other processes, so the functions of a `FileKind` cannot be lambdas or closures.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rolecall.intake.assembly import Assembly
from rolecall.intake.json_records import read_json
from rolecall.intake.outcome import Landed, Misfit
from rolecall.intake.records import Batch, Fields, Item
from rolecall.intake.schema import ELEMENT_COLUMNS, MESSAGE_COLUMNS, RECORD_COLUMNS, Columns
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

Folders = tuple[str, ...]


class Place(NamedTuple):
    release: Folders  # Where the release starts, below the user's folder.
    collection: str


def name_collections(places: Mapping[SourceFile, Place | None]) -> dict[str, str]:
    """Each file's collection. Files of different origins never get the same name."""
    releases = {place.release for place in places.values() if place}
    names = {
        file.name: "/".join([*(place.release if len(releases) > 1 else ()), place.collection])
        for file, place in places.items()
        if place
    }
    names |= {file.name: "default" for file in places if not (places[file] or file.folders)}
    taken = set(names.values())
    for file in places:
        if file.name not in names:
            where = file.folders
            depth = max((len(top) for top in releases if where[: len(top)] == top), default=0)
            name = "/".join(where[: depth + 1])
            names[file.name] = f"./{name}" if name in taken else name
    return names


Reader = Callable[[Stream], Iterator[Item | Batch]]


def is_json(file: SourceFile) -> bool:
    return file.container == "json"


def nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, eq=False)
class Bulk:
    """How to land a table too large to pass through Python a record at a time."""

    tables: Mapping[str, Columns]
    # Writes the file's rows at some of the tables' paths. Returns why it could not, or None.
    write: Callable[[SourceFile, Mapping[str, Path]], str | None]


@dataclass(frozen=True)
class FileKind:
    """One kind of file of a format. `recognition.py` says how the evidence is weighed."""

    name: str  # The `source_format` of its files.
    table: str
    # Whether one record shows that its file is of this kind.
    matches: Callable[[Fields], bool] | None = None
    # Whether a file is worth opening to look for such a record, going by its path.
    may_hold: Callable[[SourceFile], bool] = is_json
    # A pattern without which, in its first `sign_bytes`, a file is not worth parsing.
    sign: bytes | None = None
    sign_bytes: int = 2**20
    # Whether it takes a file by name and place alone, even one that is empty or shows no shape.
    claims: Callable[[SourceFile], bool | None] = nothing
    # A loose shape, which gives way to any other. It also takes strangers that a manifest lists.
    is_fallback: bool = False
    read: Reader = read_json
    # True if `read` makes one item of each JSON line or Parquet row, whatever the others hold, so
    # that a large file can be read in spans. `read_json` and `read_parquet` are known to.
    reads_spans: bool = False
    reshape: Callable[[Fields], Fields] | None = None
    # Lists that land in `<table>_<list>`, a row an element, so that SQL parses each byte once.
    lists: tuple[str, ...] = ()
    # The tables that `read` fills by column, a `Batch` at a time. They hold no JSON.
    typed: Mapping[str, Columns] = field(default_factory=dict, hash=False)
    # In place of `read`. Such a file has no records to account for.
    bulk: Bulk | None = None
    # False for reference data, which belongs to no collection and is nothing to build on alone.
    has_collection: bool = True
    # True if the records name their collection, which leaves that of the file null.
    collection_in_records: bool = False
    # The file's collection, in place of the folder rule.
    collection_of: Callable[[SourceFile], str] | None = None
    # Changing this lands the files again. A kind built from settings puts their hash here.
    version: str = "1"

    @cached_property
    def tables(self) -> Mapping[str, Columns]:
        if self.bulk:
            return self.bulk.tables
        lists = {
            f"{self.table}_{name}": MESSAGE_COLUMNS if name == "messages" else ELEMENT_COLUMNS
            for name in self.lists
        }
        return {self.table: RECORD_COLUMNS, **lists, **self.typed}


@dataclass(frozen=True)
class Format:
    """Everything that one tool or study writes. Among its own kinds, the first that fits wins."""

    kinds: tuple[FileKind, ...]
    # What to call it when a folder holds nothing recognisable.
    looked_for: str | None = None
    # Why a file that comes with it is bookkeeping and not data, or None.
    skips: Callable[[SourceFile], str | None] = nothing
    # Whether a file is one of its own, though the name does not promise data.
    opens: Callable[[SourceFile], bool | None] = nothing
    # Whether a folder that comes with it is not to be walked.
    prunes: Callable[[Path], bool | None] = nothing
    # What belongs with a file that is named on its own: files and folders in or below its folder.
    companions: Callable[[Path], Iterable[Path] | None] = nothing
    # Where a release with a layout of its own puts these folders, below the user's.
    place_of: Callable[[Path, Folders], Place | None] = nothing
    # The format as rolecall.yml sets it up, or None if that changes nothing.
    configured: "Callable[[Any], Format | None]" = nothing
    # The format once the folder's files are known, if how one lands depends on another.
    given_files: "Callable[[Sequence[SourceFile]], Format] | None" = None
    # True if rolecall.yml names its files. Its claims then beat every other format's.
    is_mapped: bool = False
    # Puts runs together from the records that its files landed.
    assembly: Assembly | None = None
    # How the settings fail to fit the files, once they have landed.
    review: Callable[[Landed], Iterable[Misfit]] | None = None
