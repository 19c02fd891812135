"""The charts that have two axes, drawn with Altair to SVG, so that the page needs no script.

A chart is given numbers and colours only. Names from the logs are set beside it as HTML, where
they can wrap on a phone and are escaped like all other text.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import altair as alt

from rolecall.outputs.document.model import Chart

GRID, RULE, MUTED = "#e7e5e0", "#8a8780", "#63615b"
FONT = "Helvetica Neue, Helvetica, Arial, sans-serif"
ACCENT, FADED = "#0072b2", "#a8a59e"

Spec = dict[str, Any]  # Of Vega-Lite.


STYLE: Spec = {
    "background": "transparent",
    "font": FONT,
    "view": {"stroke": None},
    "axis": {"gridColor": GRID, "domainColor": RULE, "ticks": False}
    | {"labelAngle": 0, "labelPadding": 6, "labelColor": MUTED, "labelFontSize": 12}
    | {"titleColor": MUTED, "titleFontSize": 12, "titleFontWeight": "normal"},
}


@dataclass(frozen=True)
class Estimate:
    position: float
    value: float
    low: float | None
    high: float | None
    colour: str
    series: int = 0


def curves(estimates: Sequence[Estimate], x_title: str, ends: tuple[float, float]) -> Chart:
    """A rate by a whole number: one line for each series, in its interval."""
    steps = sorted({estimate.position for estimate in estimates})
    axis = alt.Axis(values=steps, format="d", grid=False, labelOverlap=True)
    scale = alt.Scale(zero=False, nice=False, padding=16)
    x = alt.X("position:Q", title=x_title, axis=axis, scale=scale)
    base = alt.Chart().encode(x, alt.Color("colour:N", scale=None), alt.Detail("series:N"))
    layers = [
        base.mark_area(opacity=0.1, aria=False).encode(_y("low", ends), y2="high:Q"),
        base.mark_line(strokeWidth=2, aria=False).encode(_y("value", ends)),
        base.mark_circle(size=60, opacity=1, aria=False).encode(_y("value", ends)),
    ]
    return _chart(layers, estimates, width=290, height=200)


def frontier(
    estimates: Sequence[Estimate], ends: tuple[float, float], *, is_rate: bool, is_log: bool
) -> Chart:
    """Means against cost. Those in `ACCENT` are joined, and each shows its `series` as a number."""
    cost = alt.X(
        "position:Q",
        title="USD a run, on a log scale" if is_log else "USD a run",
        scale=alt.Scale(type="log" if is_log else "linear", nice=False, padding=16),
        axis=alt.Axis(format="$~g", tickCount=3, labelOverlap=True),
    )
    mean, low = (_y(field, ends, is_rate=is_rate) for field in ("value", "low"))
    base = alt.Chart().encode(cost, alt.Color("colour:N", scale=None))
    best = base.transform_filter(f"datum.colour == '{ACCENT}'").encode(mean)
    layers = [
        base.mark_rule(opacity=0.3, aria=False).encode(low, y2="high:Q"),
        best.mark_line(interpolate="step-after", strokeWidth=1.5, aria=False),
        base.mark_circle(size=60, opacity=1, aria=False).encode(mean),
        best.mark_text(dx=-9, dy=-9, fontWeight="bold", aria=False).encode(text="series:Q"),
    ]
    return _chart(layers, estimates, width=380, height=300)


def _y(field: str, ends: tuple[float, float], *, is_rate: bool = True) -> alt.Y:
    axis = alt.Axis(format="~%" if is_rate else "~g", tickCount=5, title=None, domain=False)
    return alt.Y(f"{field}:Q", scale=alt.Scale(domain=ends, nice=False, clamp=True), axis=axis)


def _chart(layers: list[alt.Chart], estimates: Sequence[Estimate], **size: Any) -> Chart:
    # Altair's validation costs more than the drawing.
    spec = alt.layer(*layers, data=alt.NamedData("rows"), **size).to_dict(validate=False)
    return Chart(spec | {"config": STYLE}, [asdict(estimate) for estimate in estimates])
