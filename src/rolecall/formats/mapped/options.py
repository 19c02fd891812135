"""The keys of rolecall.yml that map a user's own logs, and say which runs were planned."""

from typing import Annotated, Self

from pydantic import BeforeValidator, PositiveInt, model_validator

from rolecall.formats.config import Config
from rolecall.formats.config.logs import Log
from rolecall.formats.config.model import Section, one_or_more
from rolecall.formats.config.sources import Encoding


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
