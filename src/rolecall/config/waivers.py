"""A finding or data test that the user accepts, and why."""

from pydantic import Field

from rolecall.config.base import Section


class Waiver(Section):
    check: str
    reason: str = Field(min_length=1)
