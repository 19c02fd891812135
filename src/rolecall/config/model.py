"""The keys of `rolecall.yml`."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rolecall.config.base import Section, one_or_more
from rolecall.config.design import Arms, Plan
from rolecall.config.inspect_logs import InspectOptions
from rolecall.config.logs import Log
from rolecall.config.settings import Value, check_settings
from rolecall.config.waivers import Waiver


class Config(Section):
    logs: Annotated[tuple[Log, ...], BeforeValidator(one_or_more)] = ()
    arms: Arms = ()
    plan: Plan | None = None
    settings: Annotated[dict[str, Value], AfterValidator(check_settings)] = Field(
        default_factory=dict
    )
    waivers: tuple[Waiver, ...] = ()
    inspect: InspectOptions = InspectOptions.model_validate({})

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_sections(cls, given: Any) -> Any:
        """A heading whose lines are all commented out."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}

    @model_validator(mode="after")
    def _plans_mapped_runs(self) -> Self:
        if self.plan and not self.logs:
            raise ValueError("`plan` applies to the runs that `logs` maps; add `logs` or remove it")
        return self
