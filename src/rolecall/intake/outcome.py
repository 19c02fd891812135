"""What became of a file."""

from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Digest

EMPTY = "empty: it holds no records"


@dataclass(frozen=True)
class Tally:
    """What became of one span of a file."""

    n_records: int
    n_repaired: int
    parts: dict[str, int]
    remarks: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    digest: Digest
    status: str
    note: str | None = None
    kind: str | None = None
    inflated: Digest | None = None
    n_records: int | None = None
    n_repaired: int | None = None
    # The size of each landing file, by its path in the landing folder. Small files share some.
    parts: dict[str, int] = field(default_factory=dict)
    remarks: dict[str, Any] = field(default_factory=dict)
    spans: dict[str, Tally] = field(default_factory=dict)  # By key, if it was landed in spans.


def joined(digest: Digest, kind: str, spans: dict[str, Tally]) -> Outcome:
    return Outcome(
        digest,
        "read",
        kind=kind,
        n_records=sum(span.n_records for span in spans.values()),
        n_repaired=sum(span.n_repaired for span in spans.values()),
        parts={part: size for span in spans.values() for part, size in span.parts.items()},
        remarks=reduce(_merged, (span.remarks for span in spans.values()), {}),
        spans=spans,
    )


def _merged(first: Any, second: Any) -> Any:
    """Remarks on two spans as one: counts add up, lists unite, and the earlier example stands."""
    if isinstance(first, dict):
        both = {key: _merged(value, second[key]) for key, value in first.items() if key in second}
        return first | second | both
    if isinstance(first, list):
        return first + [item for item in second if item not in first]
    if type(first) is int:
        return first + second
    return first or second


Landed = dict[SourceFile, Outcome]


@dataclass(frozen=True)
class Misfit:
    """A way in which rolecall.yml does not fit the files."""

    message: str
    is_fatal: bool  # Otherwise it becomes a finding.
