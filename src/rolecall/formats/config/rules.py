"""Applies the rule for a pass, and the conditions that leave a run ungraded."""

import operator
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from rolecall.formats.config.fields import comparable
from rolecall.formats.config.values import Condition, Score

# Numbers other than 0 and 1 are strays, and leave their runs ungraded, until there are more.
MAX_STRAY_SHARE = 0.2
MAX_STRAY_VALUES = 4

_COMPARISONS = {
    "at_least": operator.ge,
    "above": operator.gt,
    "at_most": operator.le,
    "below": operator.lt,
}


def grader(score: Score) -> Callable[[Any], int | None]:
    """A function from a logged score to 1, 0, or None if it is neither a pass nor a fail."""
    grades = dict.fromkeys(map(comparable, score.fail_values), 0)
    grades |= dict.fromkeys(map(comparable, score.pass_values), 1)
    otherwise = 0 if score.otherwise == "fail" else None
    limits = [
        (compare, Decimal(str(limit)))
        for name, compare in _COMPARISONS.items()
        if (limit := getattr(score, name)) is not None
    ]

    def grade(logged: Any) -> int | None:
        value = comparable(logged)
        if value is None:
            return None
        if not limits:
            return grades.get(value, otherwise)
        if not isinstance(value, Decimal):
            return otherwise
        if score.range and not score.range[0] <= float(value) <= score.range[1]:
            return None
        return int(all(compare(value, limit) for compare, limit in limits))

    return grade


def tester(condition: Condition) -> Callable[[Any], bool]:
    if condition.one_of:
        wanted = set(map(comparable, condition.one_of))
        return lambda logged: comparable(logged) in wanted
    unwanted = set(map(comparable, condition.none_of or (None, False, [], {})))
    return lambda logged: comparable(logged) not in unwanted


def scale_of(logged: Counter[str]) -> tuple[Decimal, Decimal] | None:
    """The lowest and the highest score, if there is more to them than 0, 1 and a few strays."""
    counts: Counter[Decimal] = Counter()
    for text, count in logged.items():
        if isinstance(value := comparable(text), Decimal):
            counts[value] += count
    others = {value for value in counts if value not in (0, 1)}
    if len(negatives := {value for value in others if value < 0}) == 1:
        others -= negatives  # The mark of a grader that failed, and ungraded is right for that.
    n_others = sum(counts[value] for value in others)
    is_common = n_others > MAX_STRAY_SHARE * counts.total() and n_others > (2 if 0 in counts else 1)
    return (min(counts), max(counts)) if is_common or len(others) > MAX_STRAY_VALUES else None
