"""Random draws that repeat on every Python version."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A stream of draws named by its key, so that drawing more from one never shifts another.

    Python promises a stable sequence for `Random.random` alone, so all else is built on it.
    """

    def __init__(self, *key: object) -> None:
        self.unit = random.Random("|".join(map(str, key))).random

    def chance(self, probability: float) -> bool:
        return self.unit() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.unit()

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int((high - low + 1) * self.unit())

    def pick(self, options: Sequence[T]) -> T:
        return options[int(len(options) * self.unit())]
