"""The report's charts as files that stand alone, with their names, numbers and notes drawn in.

Text from logs goes in as data of a text mark, never as a field's name or an expression.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import vl_convert

from rolecall.common.terminal import visible
from rolecall.outputs.document.model import (
    Block,
    Chart,
    Curves,
    Entry,
    Flags,
    Fold,
    Panel,
    Plot,
    Section,
)
from rolecall.outputs.report.charts import MUTED, Spec
from rolecall.warehouse.marts import SIMULATED

INK = "#1d1c1a"
LINE = 14  # Pixels.
STRIPS = 420  # Pixels that the charts of a plot share.
NAME_WIDTH, NOTE_WIDTH, MAX_NAME = 40, 110, 120  # Characters.


@dataclass(frozen=True)
class Figure:
    section: Section
    panel: Panel
    block: Plot | Curves

    @property
    def title(self) -> str:
        return visible(f"{self.section.title}: {self.panel.title}", MAX_NAME)

    @property
    def stem(self) -> str:
        columns = self.block.columns[:1] if isinstance(self.block, Plot) else []
        words = " ".join(
            [self.section.anchor, self.panel.title[:50], *(it.title for it in columns)]
        )
        return "-".join(re.findall("[a-z0-9]+", words.lower()))[:90]

    def drawn(self, form: str) -> bytes:
        spec = self._spec()
        if form == "svg":
            return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
        if form == "pdf":
            return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])

    def _spec(self) -> Spec:
        if isinstance(self.block, Plot):
            chart, body = self.block.columns[0].chart, _plot(self.block)
        else:
            chart, body = self.block.chart, _curves(self.block)
        notes = [f"({mark}) {caveat}" for caveat, mark in self.block.table.marks.items()]
        notes += [block for block in self.panel.blocks if isinstance(block, str)]
        notes.append(self.section.lede)
        if self.panel.flags:
            notes.append(Flags(self.panel.flags).text)
        top = [(self.title, True), (visible(self.panel.subtitle, MAX_NAME), False)]
        top += [(SIMULATED, True)] if self.panel.is_simulated else []
        bottom = [
            (line, False)
            for it in notes
            for line in textwrap.wrap(visible(it.replace("`", "")), NOTE_WIDTH)
        ]
        return {
            "vconcat": [_paragraph(top), {"hconcat": body, "spacing": 16}, _paragraph(bottom)],
            "padding": 14,
            "config": chart.spec["config"] | {"background": "white"},
        }


def figures(sections: Sequence[Section]) -> Iterator[Figure]:
    """Every chart of the page, folded or not, in its order."""

    def within(section: Section, blocks: Sequence[Block], panel: Panel | None) -> Iterator[Figure]:
        for block in blocks:
            if isinstance(block, Panel | Fold):
                yield from within(
                    section, block.blocks, block if isinstance(block, Panel) else panel
                )
            elif isinstance(block, Plot | Curves):
                yield Figure(section, panel or Panel("", "", False, []), block)

    for section in sections:
        yield from within(section, section.blocks, None)


Lines = list[tuple[str, bool]]  # Each with whether it stands out.


def _plot(plot: Plot) -> list[Spec]:
    labels = [_lines(it, {}) for it in plot.labels]
    values = [[_lines(it, plot.table.marks) for it in column.entries] for column in plot.columns]
    band = LINE * max(len(it) for column in (labels, *values) for it in column) + 8
    height, strip = band * len(labels), max(STRIPS // len(values), 190)
    parts = [_column(labels, band)]
    for column, entries in zip(plot.columns, values, strict=True):
        ticks = [_mark(it, strip * i / 2, height + 10, False) for i, it in enumerate(column.ticks)]
        heading = [_mark(visible(column.title, NAME_WIDTH), 0, -26, True)]
        heading.append(_mark(column.definition, 0, -12, False))
        layers = [_layers(column.chart), _text(ticks, align="center"), _text(heading)]
        numbers = _column(entries, band, left=strip + 14)
        parts.append({"layer": [*layers, *numbers["layer"]], "width": strip, "height": height})
    return parts


def _curves(curves: Curves) -> list[Spec]:
    table, chart = curves.table, curves.chart
    columns = [
        [_lines(it, table.marks) for it in column] for column in zip(*table.rows, strict=True)
    ]
    band = LINE * max(len(it) for column in columns for it in column) + 8
    parts = [_layers(chart) | {size: chart.spec[size] for size in ("width", "height")}]
    for name, column in zip(table.header, columns, strict=True):
        parts.append(_column([[(visible(name, NAME_WIDTH), False)], *column], band))
    keys = [
        _mark("\N{BLACK CIRCLE}", -14, band * (i + 1.5) - LINE * (len(lines) - 1) / 2, True)
        | {"colour": row[0].colour}
        for i, (row, lines) in enumerate(zip(table.rows, columns[0], strict=True))
        if row[0].colour
    ]
    parts[1]["layer"].append(_text(keys))
    return parts


def _layers(chart: Chart) -> Spec:
    return {part: chart.filled[part] for part in ("data", "layer")}


def _lines(entry: Entry, marks: dict[str, str]) -> Lines:
    mark = f" ({marks[entry.caveat]})" if entry.caveat else ""
    texts = [(f"{entry.text}{mark} {entry.counts}", True), *((it, False) for it in entry.details)]
    return [
        (line, is_main)
        for text, is_main in texts
        for line in textwrap.wrap(visible(text, MAX_NAME), NAME_WIDTH)
    ]


def _column(rows: Sequence[Lines], band: float, left: float = 0) -> Spec:
    marks = [
        _mark(line, left, band * (i + 0.5) + LINE * (j - (len(lines) - 1) / 2), is_main)
        for i, lines in enumerate(rows)
        for j, (line, is_main) in enumerate(lines)
    ]
    # Vega makes room for text that reaches beyond the width.
    return {"layer": [_text(marks)], "width": 1, "height": band * len(rows)}


def _paragraph(lines: Lines) -> Spec:
    return _column([[line] for line in lines], LINE + 2)


def _mark(text: str, x: float, y: float, is_main: bool) -> dict[str, Any]:
    return {"text": text, "x": x, "y": y, "colour": INK if is_main else MUTED}


def _text(marks: list[dict[str, Any]], align: str = "left") -> Spec:
    return {
        "data": {"values": marks},
        "mark": {"type": "text", "align": align, "fontSize": 12, "aria": False}
        | {"x": {"expr": "datum.x"}, "y": {"expr": "datum.y"}, "fill": {"expr": "datum.colour"}},
        "encoding": {"text": {"field": "text", "type": "nominal"}},
    }
