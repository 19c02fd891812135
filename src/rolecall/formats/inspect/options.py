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

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        if self.passes and self.at_least is not None:
            raise ValueError("give either `pass` or `at_least`, not both")
        return self


class Options(Config):
    inspect: InspectOptions = InspectOptions.model_validate({})
