"""A finding or data test that the user accepts, and why."""

from typing import Annotated

from pydantic import StringConstraints

from rolecall.config.base import Section

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Waiver(Section):
    check: Words
    reason: Words
    # Columns of `findings`. Each one given narrows the waiver; a data test is waived only whole.
    collection: str | None = None
    benchmark_id: str | None = None
    actor_model: str | None = None
    arm: str | None = None
    vs_collection: str | None = None
    vs_arm: str | None = None
    vs_actor_model: str | None = None
