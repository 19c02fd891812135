"""The charts that have two axes, in Vega-Lite. They are drawn to SVG, so the page needs no script.

A chart is given numbers and colours only. Names from the logs are set beside it as HTML, where
they can wrap on a phone and are escaped like all other text.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

GRID, RULE, MUTED = "#e7e5e0", "#8a8780", "#63615b"
FONT = "Helvetica Neue, Helvetica, Arial, sans-serif"
ACCENT, FADED = "#0072b2", "#a8a59e"

Spec = dict[str, Any]  # Of Vega-Lite.

_UP_TO_HIGH: Spec = {"y2": {"field": "high"}}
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


def curves(estimates: Sequence[Estimate], x_title: str, ends: tuple[float, float]) -> Spec:
    """A rate by a whole number: one line for each series, in its interval."""
    steps = sorted({estimate.position for estimate in estimates})
    x = _x(x_title, {"zero": False}, {"values": steps, "format": "d", "grid": False})
    shared = {"x": x, "detail": {"field": "series", "type": "nominal"}}
    layers = [
        _layer("area", shared | _y("low", ends) | _UP_TO_HIGH, opacity=0.1),
        _layer("line", shared | _y("value", ends), strokeWidth=2),
        _layer("circle", shared | _y("value", ends), size=60, opacity=1),
    ]
    return _chart(layers, estimates, width=290, height=200)


def frontier(
    estimates: Sequence[Estimate], ends: tuple[float, float], *, is_rate: bool, is_log: bool
) -> Spec:
    """Means against cost. Those in `ACCENT` are joined, and each shows its `series` as a number."""
    title = "USD a run, on a log scale" if is_log else "USD a run"
    cost = _x(title, {"type": "log" if is_log else "linear"}, {"format": "$~g", "tickCount": 3})
    mean, low = ({"x": cost} | _y(field, ends, is_rate=is_rate) for field in ("value", "low"))
    rank = {"text": _field("series")}
    best = {"transform": [{"filter": f"datum.colour == '{ACCENT}'"}]}
    layers = [
        _layer("rule", low | _UP_TO_HIGH, opacity=0.3),
        _layer("line", mean, interpolate="step-after", strokeWidth=1.5) | best,
        _layer("circle", mean, size=60, opacity=1),
        _layer("text", mean | rank, dx=-9, dy=-9, fontWeight="bold") | best,
    ]
    return _chart(layers, estimates, width=380, height=300)


def _field(name: str, **properties: Any) -> Spec:
    return {"field": name, "type": "quantitative", **properties}


def _x(title: str, scale: Spec, axis: Spec) -> Spec:
    scale, axis = scale | {"nice": False, "padding": 16}, axis | {"labelOverlap": True}
    return _field("position", title=title, scale=scale, axis=axis)


def _y(field: str, ends: tuple[float, float], *, is_rate: bool = True) -> Spec:
    axis = {"format": "~%" if is_rate else "~g", "tickCount": 5, "title": None, "domain": False}
    return {"y": _field(field, scale={"domain": [*ends], "nice": False, "clamp": True}, axis=axis)}


def _layer(mark: str, encoding: Spec, **style: Any) -> Spec:
    colour = {"color": {"field": "colour", "type": "nominal", "scale": None}}
    return {"mark": {"type": mark, "aria": False, **style}, "encoding": colour | encoding}


def _chart(layers: list[Spec], estimates: Sequence[Estimate], **size: int) -> Spec:
    rows = [asdict(estimate) for estimate in estimates]
    return {"data": {"values": rows}, "layer": layers, "config": STYLE, **size}
