"""The report's charts as files that stand alone, with their names, numbers and notes drawn in.

Text from logs goes in as data of a text mark, never as a field's name or an expression.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice, takewhile
from typing import Any

import vl_convert

from rolecall.common.terminal import visible
from rolecall.outputs.document.model import (
    Block,
    Column,
    Curves,
    Entry,
    Fold,
    Grid,
    Panel,
    Plot,
    Section,
)
from rolecall.outputs.names import words
from rolecall.outputs.report.charts import GRID, MUTED, RULE, STYLE, Spec
from rolecall.outputs.report.page import Report
from rolecall.warehouse.marts import SIMULATED

INK = "#1d1c1a"
LINE = 14  # Pixels.
STRIPS = 420  # Pixels that the charts of a plot share.
NAME_WIDTH, NOTE_WIDTH, MAX_NAME = 40, 110, 120  # Characters.


@dataclass(frozen=True)
class Figure:
    benchmark: str  # Empty if the logs name none.
    section: Section
    panel: Panel
    block: Plot | Curves | Grid
    is_main: bool  # The report shows it without being unfolded.

    @property
    def title(self) -> str:
        place = ", ".join(filter(None, (self.benchmark, self.panel.title)))
        return visible(": ".join(filter(None, (self.section.title, place))), MAX_NAME)

    @property
    def stem(self) -> str:
        own = self.block.columns[0].title if isinstance(self.block, Plot) else ""
        own = own or self.block.table.caption.partition(":")[0]
        name = " ".join([self.section.anchor, self.benchmark[:30], self.panel.title[:30], own])
        return "-".join(re.findall("[a-z0-9]+", name.lower()))[:90]

    def drawn(self, form: str) -> bytes:
        spec = self._spec()
        if form == "svg":
            return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
        if form == "pdf":
            return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
        return vl_convert.vegalite_to_png(spec, scale=2, allowed_base_urls=[])

    def _spec(self) -> Spec:
        match self.block:
            case Plot():
                body = _plot(self.block)
            case Curves():
                body = _curves(self.block)
            case Grid():
                body = _grid(self.block)
        table = self.block.table
        notes = [table.caption, *table.notes]
        notes += [f"({mark}) {caveat}" for caveat, mark in table.marks.items()]
        # The remarks that follow the chart are about it.
        after = dropwhile(lambda block: block is not self.block, self.panel.blocks)
        own = takewhile(lambda block: isinstance(block, str), islice(after, 1, None))
        notes += map(str, own)
        notes.append(self.section.lede)
        if self.panel.flags:
            notes.append(f"Flagged by the audit: {words(', '.join(self.panel.flags))}.")
        top = [(self.title, True)]
        top += [(visible(self.panel.subtitle, MAX_NAME), False)] if self.panel.subtitle else []
        top += [(SIMULATED, True)] if self.panel.is_simulated else []
        bottom = [
            (line, False)
            for note in notes
            for line in textwrap.wrap(visible(note.replace("`", "")), NOTE_WIDTH)
        ]
        return {
            "vconcat": [_paragraph(top), {"hconcat": body, "spacing": 16}, _paragraph(bottom)],
            "padding": 14,
            "config": STYLE | {"background": "white"},
        }


def figures(report: Report) -> Iterator[Figure]:
    """Every chart of the page, folded or not, in its order."""
    placed = [(chapter.benchmark, own) for chapter in report.chapters for own in chapter.sections]
    for benchmark, section in [*placed, *(("", section) for section in report.appendices)]:
        for panel, block, is_open in _charts(section.blocks, Panel("", "", False, [])):
            yield Figure(benchmark, section, panel, block, is_open and section.is_open)


def _charts(
    blocks: Sequence[Block], panel: Panel, is_open: bool = True
) -> Iterator[tuple[Panel, Plot | Curves | Grid, bool]]:
    for block in blocks:
        if isinstance(block, Panel):
            yield from _charts(block.blocks, block, is_open)
        elif isinstance(block, Fold):
            yield from _charts(block.blocks, panel, is_open=False)
        elif isinstance(block, Plot | Curves | Grid):
            yield panel, block, is_open


Lines = list[tuple[str, bool]]  # Each with whether it stands out.


def _plot(plot: Plot) -> list[Spec]:
    labels, marks = [_lines(label, {}) for label in plot.labels], plot.table.marks
    values = [[_lines(entry, marks) for entry in column.entries] for column in plot.columns]
    band = LINE * max(len(lines) for column in (labels, *values) for lines in column) + 8
    height, strip = band * len(labels), max(STRIPS // len(values), 190)
    parts = [_column(labels, band)]
    for column, entries in zip(plot.columns, values, strict=True):
        ticks = [_mark(t, strip * i / 2, height + 10, False) for i, t in enumerate(column.ticks)]
        heading = [_mark(visible(column.title, NAME_WIDTH), 0, -26, True)]
        heading.append(_mark(column.definition, 0, -12, False))
        layers = [_strips(column, strip, band), _text(ticks, align="center"), _text(heading)]
        numbers = _column(entries, band, left=strip + 14)
        parts.append({"layer": [*layers, *numbers["layer"]], "width": strip, "height": height})
    return parts


def _strips(column: Column, width: float, band: float) -> Spec:
    height = band * len(column.marks)
    boxes = [
        _box(width * i / 4, 0, 1, height, RULE if column.is_signed and i == 2 else GRID)
        for i in range(5)
    ]
    for i, mark in enumerate(column.marks):
        y = band * (i + 0.5)
        if mark and column.has_bars:
            boxes.append(_box(0, y - 6, width * mark.value, 12, mark.colour, 0.75))
        elif mark:
            if mark.low is not None and mark.high is not None:
                length = width * (mark.high - mark.low)
                boxes.append(_box(width * mark.low, y - 1.25, length, 2.5, mark.colour, 0.6))
            dot = _box(width * mark.value - 5, y - 5, 10, 10, mark.colour)
            boxes.append(dot | {"cornerRadius": 5})
    return _boxes(boxes)


def _grid(grid: Grid) -> list[Spec]:
    table, width, band = grid.table, 84, 2 * LINE
    boxes, texts = [], []
    for j, name in enumerate(table.header[1:]):
        x, lines = width * (j + 0.5), textwrap.wrap(visible(name, NAME_WIDTH), 12)
        texts += [_mark(line, x, LINE * (k - len(lines)), False) for k, line in enumerate(lines)]
        for i, (row, shades) in enumerate(zip(table.rows, grid.shades, strict=True)):
            boxes.append(_box(width * j, band * i, width - 2, band - 2, "#56b4e9", shades[j]))
            texts.append(_mark(row[j + 1].text, x, band * (i + 0.5), True))
    size = {"width": width * len(table.rows), "height": band * len(table.rows)}
    names = _column([_lines(row[0], {}) for row in table.rows], band)
    return [names, {"layer": [_boxes(boxes), _text(texts, align="center")], **size}]


def _curves(curves: Curves) -> list[Spec]:
    table, chart = curves.table, curves.chart
    columns = [
        [_lines(entry, table.marks) for entry in column] for column in zip(*table.rows, strict=True)
    ]
    band = LINE * max(len(lines) for column in columns for lines in column) + 8
    parts = [{part: chart[part] for part in ("data", "layer", "width", "height")}]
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


def _lines(entry: Entry, marks: dict[str, str]) -> Lines:
    mark = f" ({marks[entry.caveat]})" if entry.caveat else ""
    texts = [(f"{entry.text}{mark} {entry.counts}", True), *((d, False) for d in entry.details)]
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


def _box(
    x: float, y: float, width: float, height: float, colour: str, opacity: float = 1
) -> dict[str, Any]:
    corners = {"x": x, "y": y, "x2": x + width, "y2": y + height}
    return corners | {"fill": colour, "opacity": opacity, "cornerRadius": 0}


def _boxes(boxes: list[dict[str, Any]]) -> Spec:
    mark = {name: {"expr": f"datum.{name}"} for name in boxes[0]}
    return {"data": {"values": boxes}, "mark": {"type": "rect", "aria": False, **mark}}


def _text(marks: list[dict[str, Any]], align: str = "left") -> Spec:
    return {
        "data": {"values": marks},
        "mark": {"type": "text", "align": align, "fontSize": 12, "aria": False}
        | {"x": {"expr": "datum.x"}, "y": {"expr": "datum.y"}, "fill": {"expr": "datum.colour"}},
        "encoding": {"text": {"field": "text", "type": "nominal"}},
    }
