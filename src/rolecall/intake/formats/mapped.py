"""A user's own logs, and their plan. These formats take no file until rolecall.yml names some."""

import hashlib
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rolecall.intake.formats.base import Format

if TYPE_CHECKING:
    from rolecall.config import Config


def _never(_: object) -> bool:
    return False


RUNS = Format(
    "mapped", "mapped_runs", _never, may_hold=_never, lists=("messages", "verdicts", "events")
)
PLAN = Format("plan", "mapped_plan", _never, may_hold=_never, has_collection=False)


def formats_of(config: "Config") -> tuple[Format, ...]:
    # A folder without a mapping is spared these imports.
    from rolecall.mapping.files import collection_of, takes
    from rolecall.mapping.plan import is_plan, read_plan
    from rolecall.mapping.records import read_mapped

    formats = [
        replace(
            RUNS,
            claims=partial(takes, log),
            read=partial(read_mapped, log),
            collection_of=partial(collection_of, log),
            collection_in_records=bool(log.collection and log.collection.field),
            version=f"{RUNS.version}-{hashlib.sha256(log.model_dump_json().encode()).hexdigest()}",
        )
        for log in config.logs
    ]
    if config.plan and config.plan.file:
        formats.insert(0, replace(PLAN, claims=partial(is_plan, config.plan.file), read=read_plan))
    return tuple(formats)
