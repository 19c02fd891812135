"""A query's result as NumPy columns, and the arithmetic that several fits share."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Columns = Mapping[str, Any]  # Arrays of one length.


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
