"""What a fit gives: estimates, or the reason for which it was skipped."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from rolecall.common.terminal import counted
from rolecall.studies.debate.fits.arrays import Columns

Progress = Callable[[int, int], None]  # The work done, and the work in all.


@dataclass(frozen=True)
class Estimate:
    scope: str
    metric: str
    value: float | None
    n: int | None = None
    note: str | None = None


def estimates(scope: str, n: int, note: str | None = None, /, **values: Any) -> Iterator[Estimate]:
    for metric, value in values.items():
        yield Estimate(scope, metric, float(value) if np.isfinite(value) else None, n, note)


def skipped(scope: str, reason: str) -> Iterator[Estimate]:
    yield Estimate(scope, "skipped", None, note=reason)


def basis(debates: Columns) -> str:
    """What a prediction of collapse from round 1 rests on."""
    n, n_runs = len(debates["collapsed"]), len(set(debates["run_name"]))
    said = f"It rests on {counted(debates['collapsed'].sum(), 'collapse')} in {n:,} debates"
    said += f", pooled over {n_runs:,} runs." if n_runs > 1 else "."
    if n_short := (debates["last_round"] <= 1).sum():
        said += f" In {n_short:,} of them round 1 is the last, so it is the outcome, not a sign."
    return said
