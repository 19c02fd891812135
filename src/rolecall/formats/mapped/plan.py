"""The plan as a table: a row for each problem, or each run, that should have been logged."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from rolecall.common.errors import RolecallError
from rolecall.formats.config.fields import as_label, as_problem
from rolecall.formats.config.files import read_records
from rolecall.formats.config.sources import CELL
from rolecall.intake.records import Item, Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name

COLUMNS = ("problem", *CELL, "repeat")


def is_plan(name: str, file: SourceFile) -> bool:
    return PurePosixPath(name) == PurePosixPath(file.name)


def read_plan(encoding: str | None, stream: Stream) -> Iterator[Item]:
    for item in read_records(stream, columns=["problem"], encoding=encoding):
        cells = {}
        if isinstance(item, Record):
            cells = {column_name(name): as_label(cell) for name, cell in item.fields.items()}
        # A row that was passed over would hide the very run that the plan is there to miss.
        if not cells.get("problem"):
            raise RolecallError(
                f"The plan {stream.source.name} names no `problem` on line {item.line}: "
                "complete the row or remove it."
            )
        cells["problem"] = as_problem(cells["problem"])
        yield Record(item.line, {name: cells.get(name) for name in COLUMNS})
