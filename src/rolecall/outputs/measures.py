"""A measure's name and numbers as text: `pass` in percent, any other in its own units."""

from rolecall.common.values import percent

EFFORT = {
    "cost_usd": "Cost (USD a run)",
    "input_tokens": "Input tokens a run",
    "output_tokens": "Output tokens a run",
    "wall_time_s": "Seconds a run",
}


def title(measure: str) -> str:
    return "Accuracy" if measure == "pass" else EFFORT.get(measure, measure)


def amount(value: float, sign: str = "") -> str:
    """Three significant digits, or the whole number if that has more."""
    if not value:
        return "0"
    return format(value, f"{sign},.0f" if 99.95 <= abs(value) < 1e15 else f"{sign}#.3g")


def mean(measure: str, value: float) -> str:
    return f"{percent(value):z.1f}" if measure == "pass" else amount(value)


def delta(measure: str, value: float) -> str:
    if measure != "pass":
        return amount(value, "+")
    return f"{percent(value):+.1f}" if value else "0.0"


def rate(share: float) -> str:
    """Rounding never turns "some" into none, or "most" into all."""
    text = f"{percent(share)}%"
    if text == "0.0%" and share > 0:
        return "<0.1%"
    return ">99.9%" if text == "100.0%" and share < 1 else text


def result(measure: str, value: float) -> str:
    """A mean that stands alone, so that a rate needs its sign."""
    return rate(value) if measure == "pass" else amount(value)


def p_value(p: float | None) -> str:
    if p is None:
        return "no test"
    if p < 0.001:
        return "p < 0.001"
    return f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"
