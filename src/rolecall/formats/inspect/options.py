"""How Inspect AI logs become cells, and their scores passes."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from rolecall.formats.config import Config
from rolecall.formats.config.model import one_or_more
from rolecall.formats.config.naming import Naming


class InspectOptions(Naming):
    # Each log is graded by the first of these that it has.
    scorer: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    passes: Annotated[tuple[bool | float | str, ...], BeforeValidator(one_or_more)] = Field(
        (), validation_alias="pass"
    )
    at_least: FiniteFloat | None = None

    @property
    def reads_folders(self) -> bool:
        """Then a log's folder is not also taken for one of its settings."""
        by_path = any(rule and rule.path is not None for rule in (self.benchmark, self.actor))
        return bool(self.collection or self.arm or by_path)

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        if self.passes and self.at_least is not None:
            raise ValueError("give either `pass` or `at_least`, not both")
        return self


class Options(Config):
    inspect: InspectOptions | None = None
