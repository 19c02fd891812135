"""The registry of formats. A new format is a module in this folder and an entry below."""

from rolecall.intake.formats import (
    debate,
    gold,
    inspect_logs,
    mapped,
    release_tables,
    roles,
    roles_adjudication,
    routing,
)
from rolecall.intake.formats.base import Format

# The first match wins, so narrow shapes come first: an adjudication key also looks like a trace.
FORMATS: tuple[Format, ...] = (
    gold.ANSWERS,
    *release_tables.FORMATS,
    *inspect_logs.FORMATS,
    *routing.FORMATS,
    *debate.FORMATS,
    roles_adjudication.VOTES,
    roles_adjudication.KEYS,
    roles_adjudication.ITEMS,
    roles.TRACES,
    mapped.RUNS,
    mapped.PLAN,
)
# What a file is taken for when a trace manifest lists it and its records show no format.
LISTED_FORMAT = roles.TRACES
LOOKED_FOR = (
    "Inspect AI logs, DebateLedger files, RoleRouteBench runs, and "
    "JSON or JSON Lines files, plain or compressed, whose records have a problem_uid and "
    "fields of a run such as arm, correct or messages"
)

__all__ = ["FORMATS", "LISTED_FORMAT", "LOOKED_FOR", "Format"]
