"""Draws with Altair, to SVG, so that the page needs no script.

A chart is given numbers and colours only. Names from the logs are set beside it as HTML, where
they can wrap on a phone and are escaped like all other text.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import altair as alt

from rolecall.outputs.document.model import Chart

GRID, RULE, MUTED = "#e7e5e0", "#8a8780", "#63615b"
FONT = "Helvetica Neue, Helvetica, Arial, sans-serif"
ACCENT, FADED = "#0072b2", "#a8a59e"

Spec = dict[str, Any]  # Of Vega-Lite.


@dataclass(frozen=True)
class Estimate:
    position: float  # The row of an interval plot, or the x of a curve or a point.
    value: float
    low: float | None
    high: float | None
    colour: str
    series: int = 0


def intervals(
    estimates: Sequence[Estimate], n_rows: int, low: float, high: float, zero: float | None = 0
) -> Chart:
    """A dot and a bar in each of `n_rows` equal bands. It stretches to fit the rows beside it."""

    def x(value: float | None) -> float | None:
        return None if value is None else (value - low) / (high - low)

    rows: list[dict[str, Any]] = [{"rule": quarter / 4, "colour": GRID} for quarter in range(5)]
    if zero is not None and low <= zero <= high:
        rows.append({"rule": x(zero), "colour": RULE})
    rows += [
        {"value": x(it.value), "low": x(it.low), "high": x(it.high), "colour": it.colour}
        | {"y": (it.position + 0.5) / n_rows}
        for it in estimates
    ]
    return Chart(_interval_spec(), rows, stretches=True)


def curves(estimates: Sequence[Estimate], limit: float) -> Chart:
    """A rate by verdict number: one line for each series, in its interval."""
    return Chart(_curve_spec(limit), [asdict(estimate) for estimate in estimates])


def frontier(estimates: Sequence[Estimate], *, is_rate: bool, is_log: bool) -> Chart:
    """Means against cost. Those in `ACCENT` are joined, and each shows its `series` as a number."""
    return Chart(_frontier_spec(is_rate, is_log), [asdict(estimate) for estimate in estimates])


# Altair's validation costs more than the drawing, so each spec is made once and reused.
@cache
def _interval_spec() -> Spec:
    scale = alt.Scale(domain=[0, 1], nice=False, clamp=True)

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", scale=scale, axis=None)

    base = alt.Chart().encode(alt.Color("colour:N", scale=None))
    rows = base.encode(alt.Y("y:Q", scale=alt.Scale(domain=[1, 0]), axis=None))
    layers = [
        base.transform_filter("isValid(datum.rule)").mark_rule(aria=False).encode(x("rule")),
        rows.transform_filter("isValid(datum.low) && isValid(datum.high)")
        .mark_rule(strokeWidth=2.5, opacity=0.6, aria=False)
        .encode(x("low"), x2="high:Q"),
        # The dot is the round cap of a very short line, which stays round when it is stretched.
        rows.transform_filter("isValid(datum.value)")
        .mark_rule(strokeWidth=10, strokeCap="round", x2Offset=0.01, aria=False)
        .encode(x("value"), x2="value:Q"),
    ]
    return _styled(_layered(layers, width=200, height=200, padding=0, autosize="none"))


@cache
def _curve_spec(limit: float) -> Spec:
    scale = alt.Scale(domain=[0, limit])
    axis = alt.Axis(format="~%", tickCount=5, title=None, domain=False)
    base = alt.Chart().encode(
        alt.X("position:O", title="Verdict", scale=alt.Scale(type="point", padding=0.25)),
        alt.Color("colour:N", scale=None),
        alt.Detail("series:N"),
    )
    rate = alt.Y("value:Q", scale=scale, axis=axis)
    band = alt.Y("low:Q", scale=scale, axis=axis)
    layers = [
        base.mark_area(opacity=0.1, aria=False).encode(band, y2="high:Q"),
        base.mark_line(strokeWidth=2, aria=False).encode(rate),
        base.mark_circle(size=60, opacity=1, aria=False).encode(rate),
    ]
    return _styled(_layered(layers, width=290, height=200))


@cache
def _frontier_spec(is_rate: bool, is_log: bool) -> Spec:
    cost = alt.X(
        "position:Q",
        title="USD a run, on a log scale" if is_log else "USD a run",
        scale=alt.Scale(type="log" if is_log else "linear", nice=False, padding=16),
        axis=alt.Axis(format="$~g", tickCount=3, labelOverlap=True),
    )
    scale = alt.Scale(zero=False)
    axis = alt.Axis(format="~%" if is_rate else "~g", tickCount=5, title=None, domain=False)
    mean = alt.Y("value:Q", scale=scale, axis=axis)
    base = alt.Chart().encode(cost, alt.Color("colour:N", scale=None))
    best = base.transform_filter(f"datum.colour == '{ACCENT}'").encode(mean)
    layers = [
        base.mark_rule(opacity=0.3, aria=False).encode(
            alt.Y("low:Q", scale=scale, axis=axis), y2="high:Q"
        ),
        best.mark_line(interpolate="step-after", strokeWidth=1.5, aria=False),
        base.mark_circle(size=60, opacity=1, aria=False).encode(mean),
        best.mark_text(dx=-9, dy=-9, fontWeight="bold", aria=False).encode(text="series:Q"),
    ]
    return _styled(_layered(layers, width=380, height=300))


def _layered(layers: list[alt.Chart], **properties: Any) -> Any:
    return alt.layer(*layers, data=alt.NamedData("rows"), **properties)


def _styled(chart: Any) -> Spec:
    styled = (
        chart.configure(background="transparent", font=FONT)
        .configure_view(stroke=None)
        .configure_axis(
            gridColor=GRID,
            domainColor=RULE,
            ticks=False,
            labelAngle=0,
            labelPadding=6,
            labelColor=MUTED,
            labelFontSize=12,
            titleColor=MUTED,
            titleFontSize=12,
            titleFontWeight="normal",
        )
    )
    return dict(styled.to_dict())
