"""The keys of rolecall.yml that map a user's own logs, and the plan: the runs that were due."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Self

from pydantic import BeforeValidator, PositiveInt, model_validator

from rolecall.common.errors import RolecallError
from rolecall.formats.config import Config
from rolecall.formats.config.fields import as_label, as_problem
from rolecall.formats.config.files import read_records
from rolecall.formats.config.logs import Log
from rolecall.formats.config.model import Section, one_or_more
from rolecall.formats.config.sources import CELL, Encoding
from rolecall.intake.records import Item, Record, one_by_one
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name

COLUMNS = ("problem", *CELL, "repeat")


class Plan(Section):
    problems: PositiveInt | None = None
    file: str | None = None
    encoding: Encoding | None = None
    repeats: PositiveInt = 1

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.problems is None) == (self.file is None):
            raise ValueError("give either `problems` (how many a cell has) or `file` (a table)")
        return self


class Options(Config):
    logs: Annotated[tuple[Log, ...], BeforeValidator(one_or_more)] = ()
    plan: Plan | None = None

    @model_validator(mode="after")
    def _plans_mapped_runs(self) -> Self:
        if self.plan and not self.logs:
            raise ValueError("`plan` applies to the runs that `logs` maps; add `logs` or remove it")
        return self


def is_plan(name: str, file: SourceFile) -> bool:
    return PurePosixPath(name) == PurePosixPath(file.name)


def read_plan(encoding: str | None, stream: Stream) -> Iterator[Item]:
    """A row for each problem, or each run, that should have been logged."""
    for item in one_by_one(read_records(stream, columns=["problem"], encoding=encoding)):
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
