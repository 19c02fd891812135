"""The one spelling of numbers, in ASCII. A test holds macros/engine/wording.sql to the same.

The measure `pass` is in percent and its differences in points; any other is in its own units.
"""

import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from rolecall.common.values import six_digits

Spell = Callable[[str, float], str]  # Such as `mean` and `delta`.

UNKNOWN = "-"
MINUS = re.compile(r"(?<![^\s(\[])-(?=\d)")  # Finds the sign, for the forms that have a better one.


def count(value: float | None) -> str:
    """With repeats a problem counts by a share, so a count need not be whole."""
    return UNKNOWN if value is None else f"{value:,.2f}".rstrip("0").rstrip(".")


def signed(value: int) -> str:
    return f"+{count(value)}" if value > 0 else count(value)


def ratio(k: float | None, n: float | None) -> str:
    return UNKNOWN if k is None or not n else f"{count(k)}/{count(n)}"


def amount(value: float | None, sign: str = "") -> str:
    """Three significant digits, or the whole number if that has more."""
    if not value:
        return UNKNOWN if value is None else "0"
    return format(value, f"{sign},.0f" if 99.95 <= abs(value) < 1e15 else f"{sign}#.3g")


def fine(value: float) -> str:
    return six_digits(value, ",")


def percent(share: float | None) -> str:
    """Such as 33.3. Rounding never turns "some" into none, or "most" into all."""
    if share is None:
        return UNKNOWN
    text = f"{_tenths(share):z.1f}"
    if text == "0.0" and share > 0:
        return "<0.1"
    return ">99.9" if text == "100.0" and share < 1 else text


def rate(share: float) -> str:
    return f"{percent(share)}%"


def points(difference: float) -> str:
    return f"{_tenths(difference):+.1f}" if difference else "0.0"


def p(value: float | None) -> str:
    """Three significant digits, so that 0.0496 is seen to be under 0.05."""
    if value is None:
        return UNKNOWN
    if value < 1e-300:  # A double holds nothing much smaller, so this may be a 0 that is not one.
        return "<1e-300"
    return f"{value:.1e}" if value < 0.001 else amount(value)


def p_value(value: float | None) -> str:
    return "no test" if value is None else f"p = {p(value)}".replace("= <", "< ")


def mean(measure: str, value: float | None) -> str:
    return percent(value) if measure == "pass" else amount(value)


def apart(measure: str, *values: float | None) -> Spell:
    """`mean`, with more digits if it would spell two of these alike, though they differ."""
    known = [value for value in values if value is not None]
    if measure == "pass" or len(set(map(amount, known))) >= len(set(map(fine, known))):
        return mean
    return lambda _, value: fine(value)


def result(measure: str, value: float) -> str:
    """A mean that stands alone, so that a rate needs its sign."""
    return rate(value) if measure == "pass" else amount(value)


def delta(measure: str, value: float) -> str:
    return points(value) if measure == "pass" else amount(value, "+")


def margin(measure: str, value: float) -> str:
    """A size that somebody chose, so it is not rounded."""
    return f"{100 * value:.6g} points" if measure == "pass" else fine(value)


def span(spell: Spell, measure: str, low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "no interval"
    return f"{spell(measure, low)} to {spell(measure, high)}"


def _tenths(share: float) -> Decimal:
    """Halves go away from zero, as a reader would work it out: 133/400 is 33.3."""
    return Decimal(f"{1000 * share:.6f}").quantize(1, ROUND_HALF_UP).scaleb(-1)
