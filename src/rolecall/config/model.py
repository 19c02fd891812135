"""The keys of `rolecall.yml`."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rolecall.config.base import Section
from rolecall.config.inspect_logs import InspectOptions
from rolecall.config.settings import Value, check_settings
from rolecall.config.waivers import Waiver


class Config(Section):
    settings: Annotated[dict[str, Value], AfterValidator(check_settings)] = Field(
        default_factory=dict
    )
    waivers: tuple[Waiver, ...] = ()
    inspect: InspectOptions = InspectOptions()
