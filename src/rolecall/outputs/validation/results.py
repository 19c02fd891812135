"""What became of one expectation in one collection."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["failed", "not_checkable", "passed"]


@dataclass(frozen=True)
class Result:
    collection: str
    suite: str
    expectation: str
    status: Status
    # The suite's rows in the collection, and those in batches that could decide the expectation.
    n_rows: int
    n_rows_checked: int
    # What the first failing batch showed.
    observed: str | None
