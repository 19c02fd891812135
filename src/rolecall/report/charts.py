"""Draws with Altair, to SVG, so that the page needs no script.

A chart is given numbers and colours only. Names from the logs are set beside it as HTML, where
they can wrap on a phone and are escaped like all other text.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup

GRID, RULE, MUTED = "#e7e5e0", "#8a8780", "#63615b"
FONT = "Helvetica Neue, Helvetica, Arial, sans-serif"


@dataclass(frozen=True)
class Estimate:
    position: int  # The row of an interval plot, or the x of a curve.
    value: float
    low: float | None
    high: float | None
    colour: str
    series: int = 0


def intervals(estimates: Sequence[Estimate], n_rows: int, low: float, high: float) -> Markup:
    """A dot and a bar in each of `n_rows` equal bands. It stretches to fit the rows beside it."""
    rows = [asdict(estimate) | {"y": (estimate.position + 0.5) / n_rows} for estimate in estimates]
    svg = _draw(_interval_spec(low, high), rows)
    return svg.replace(Markup("<svg "), Markup('<svg preserveAspectRatio="none" '), 1)


def curves(estimates: Sequence[Estimate], limit: float) -> Markup:
    """A rate by verdict number: one line for each series, in its interval."""
    return _draw(_curve_spec(limit), [asdict(estimate) for estimate in estimates])


def _draw(spec: dict[str, Any], rows: list[dict[str, Any]]) -> Markup:
    # Altair's validation costs more than the drawing, so each spec is made once and reused.
    filled = spec | {"datasets": spec.get("datasets", {}) | {"estimates": rows}}
    return Markup(vl_convert.vegalite_to_svg(filled, allowed_base_urls=[]))


@cache
def _interval_spec(low: float, high: float) -> dict[str, Any]:
    scale = alt.Scale(domain=[low, high], nice=False, clamp=True)

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", scale=scale, axis=None)

    def rules(places: list[float], colour: str) -> alt.Chart:
        chart = alt.Chart(alt.InlineData(values=[{"at": at} for at in places]))
        rule: alt.Chart = chart.mark_rule(color=colour, aria=False).encode(x("at"))
        return rule

    rows = alt.Chart(alt.NamedData("estimates")).encode(
        alt.Y("y:Q", scale=alt.Scale(domain=[1, 0]), axis=None), alt.Color("colour:N", scale=None)
    )
    layers = [
        rules([low + (high - low) * quarter / 4 for quarter in range(5)], GRID),
        rules([0], RULE),
        rows.transform_filter("isValid(datum.low) && isValid(datum.high)")
        .mark_rule(strokeWidth=2.5, opacity=0.6, aria=False)
        .encode(x("low"), x2="high:Q"),
        # The dot is the round cap of a very short line, which stays round when it is stretched.
        rows.mark_rule(strokeWidth=10, strokeCap="round", x2Offset=0.01, aria=False).encode(
            x("value"), x2="value:Q"
        ),
    ]
    chart = alt.layer(*layers, width=200, height=200, padding=0, autosize="none")
    return dict(chart.configure(background="transparent").configure_view(stroke=None).to_dict())


@cache
def _curve_spec(limit: float) -> dict[str, Any]:
    scale = alt.Scale(domain=[0, limit])
    axis = alt.Axis(format="~%", tickCount=5, title=None, domain=False)
    base = alt.Chart(alt.NamedData("estimates")).encode(
        alt.X("position:O", title="Verdict", scale=alt.Scale(type="point", padding=0.25)),
        alt.Color("colour:N", scale=None),
        alt.Detail("series:N"),
    )
    rate = alt.Y("value:Q", scale=scale, axis=axis)
    band = alt.Y("low:Q", scale=scale, axis=axis)
    chart = alt.layer(
        base.mark_area(opacity=0.1, aria=False).encode(band, y2="high:Q"),
        base.mark_line(strokeWidth=2, aria=False).encode(rate),
        base.mark_circle(size=60, opacity=1, aria=False).encode(rate),
        width=290,
        height=200,
    )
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
