"""What the fits read and give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rolecall.common.terminal import counted

Array = NDArray[Any]
Columns = Mapping[str, Any]  # Arrays of one length.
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


def take(columns: Columns, rows: Array) -> Columns:
    return {name: values[rows] for name, values in columns.items()}


def split(columns: Columns, by: str) -> Iterator[tuple[str, Columns]]:
    for key in dict.fromkeys(columns[by]):
        yield key, take(columns, columns[by] == key)


def codes(values: Array) -> Array:
    """Each value's place among the sorted distinct values, or each row's among the rows."""
    if values.dtype == object:
        values = values.astype(str)
    return np.unique(values, axis=0, return_inverse=True)[1].ravel()


def sigmoid(logits: Array) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def percentile_interval(draws: Array) -> Array:
    return np.asarray(np.quantile(draws, [0.025, 0.975]))
