"""What a format tells intake about itself."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from rolecall.intake.json_records import read_json
from rolecall.intake.records import Fields, Item
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream

Reader = Callable[[Stream], Iterator[Item]]


def is_json(file: SourceFile) -> bool:
    return file.container == "json"


@dataclass(frozen=True, eq=False)
class Bulk:
    """How to land a table too large to pass through Python a record at a time."""

    # The columns of each landing table, from name to Arrow type.
    tables: Mapping[str, dict[str, str]]
    # Writes the file's rows at some of the tables' paths. Returns why it could not, or None.
    write: Callable[[SourceFile, Mapping[str, Path]], str | None]


@dataclass(frozen=True)
class Format:
    """Formats are sent to worker processes, so their functions cannot be lambdas or closures."""

    name: str
    table: str
    # Whether one record shows that its file is of this format.
    matches: Callable[[Fields], bool]
    # Whether a file is worth opening, going by its path.
    may_hold: Callable[[SourceFile], bool] = is_json
    read: Reader = read_json
    reshape: Callable[[Fields], Fields] | None = None
    # Lists that land in `<table>_<list>`, a row an element, so that SQL parses each byte once.
    lists: tuple[str, ...] = ()
    # False for reference data, which belongs to no collection and is nothing to build on alone.
    has_collection: bool = True
    # True if the records name their collection, which leaves that of the file null.
    collection_in_records: bool = False
    # The file's collection, in place of the folder rule.
    collection_of: Callable[[SourceFile], str] | None = None
    # Whether the format takes a file by its name alone, even one that is empty or shows no shape.
    claims: Callable[[SourceFile], bool] | None = None
    # Why a file that comes with this format is not data, or None.
    skips: Callable[[SourceFile], str | None] | None = None
    # Whether a folder that comes with this format is not to be walked.
    prunes: Callable[[Path], bool] | None = None
    # In place of `read`. Such a file has no records to account for.
    bulk: Bulk | None = None
    # Changing this lands the format's files again. One built from settings puts their hash here.
    version: str = "1"

    def list_table(self, name: str) -> str:
        return f"{self.table}_{name}"
