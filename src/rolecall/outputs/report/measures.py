"""The one way to draw a column of estimates, and the means and differences of any measure."""

from collections.abc import Sequence
from math import ceil, floor, log10
from operator import itemgetter
from typing import Any

from rolecall.common.terminal import counted
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Block, Column, Entry, Mark, Plot
from rolecall.outputs.names import EFFORT, title
from rolecall.outputs.report.charts import ACCENT
from rolecall.warehouse.rows import Row

COLUMNS_PER_PLOT = 3

Interval = tuple[float | None, float | None, float | None]  # An estimate, its low and its high.


def strip(
    heading: tuple[str, str],
    entries: Sequence[Entry],
    intervals: Sequence[Interval | None],
    colours: Sequence[str],
    ends: tuple[float, float],
    unit: int = 100,
) -> Column:
    """A column of a plot, on an axis between `ends`. An interval that runs past them is cut."""
    start, end = ends

    def along(value: float | None) -> float | None:
        return None if value is None else min(max((value - start) / (end - start), 0), 1)

    marks = [
        Mark(along(own[0]) or 0, along(own[1]), along(own[2]), colour)
        if own and own[0] is not None
        else None
        for own, colour in zip(intervals, colours, strict=True)
    ]
    ticks = [f"{unit * tick:z,.10g}" for tick in (start, (start + end) / 2, end)]
    if is_signed := start == -end:
        ticks[-1] = f"+{ticks[-1]}"
    elif unit == 100:
        ticks[-1] += "%"
    return Column(*heading, ticks, marks, entries, is_signed)


def interval(row: Row) -> Interval:
    return row["delta" if "delta" in row else "mean"], row["interval_low"], row["interval_high"]


def axis(rows: Sequence[Row], *, zooms: bool = False) -> tuple[float, float]:
    """Round ends that hold these means or differences, within what their measure can be."""
    first = rows[-1]
    values = [value for row in rows for value in interval(row) if value is not None] or [0]
    least: Any = first.get("range_low")
    most: Any = first.get("range_high")
    if first["measure"] in ("pass", "loops"):
        least, most = 0, 1
    elif first["measure"] in EFFORT:
        least = 0
    is_bounded = least is not None and most is not None and least < most
    if "delta" in first:
        reach = round_ends([0, *map(abs, values)])[1]
        if is_bounded:  # An interaction is a difference of differences.
            reach = min(reach, (most - least) * (2 if first.get("with_factor") else 1))
        return -reach, reach
    if is_bounded and not zooms:
        return least, most
    low, high = round_ends(values if least is None else [max(value, least) for value in values])
    if not is_bounded:
        return low, high
    return (max(low, least), min(high, most)) if low < most else (least, most)


def span(row: Row) -> str:
    """The interval of a mean."""
    return numbers.span(_spell(row), row["measure"], row["interval_low"], row["interval_high"])


def _spell(row: Row) -> numbers.Spell:
    return numbers.apart(row["measure"], row["mean"], row["interval_low"], row["interval_high"])


def mean_entry(row: Row | None) -> Entry:
    """A row of `measure_summary` or `leaderboard`."""
    if row is None or row["mean"] is None:
        return Entry(numbers.UNKNOWN, details=[f"0 of {row['n_runs']:,} runs"] if row else [])
    measure, counts, details = row["measure"], "", [span(row)]
    if measure == "pass" and row["n_runs"] == row["n_problems"]:
        counts = numbers.ratio(row["mean"] * row["n_problems"], row["n_problems"])
    else:
        # With repeats, a problem counts by a share, so there is no count of passes to show.
        counts = counted(row["n_problems"], "problem") if measure == "pass" else ""
        details.append(f"{row['n_measured']:,} of {row['n_runs']:,} runs")
    text = numbers.rate(row["mean"]) if measure == "pass" else _spell(row)(measure, row["mean"])
    return Entry(text, counts, details, caveat=row.get("caveat"))


def column(
    rows: Sequence[Row | None], colours: Sequence[str], ends: tuple[float, float] | None = None
) -> Column:
    """The means, or the differences, of one measure. At least one row must have it."""
    known = [row for row in rows if row]
    first = known[-1]
    name, is_delta = first["measure"], "delta" in first
    difference = "change" if "factor" in first else "second less first"
    notes = [difference if is_delta else "mean over problems"]
    notes += ["in points"] if name == "pass" and is_delta else []
    notes += ["lower is better"] if first["lower_is_better"] else []
    entries = [pairs.entry(row) if is_delta else mean_entry(row) for row in rows]
    intervals = [interval(row) if row else None for row in rows]
    heading, unit = (title(name), ", ".join(notes)), 100 if name == "pass" else 1
    return strip(heading, entries, intervals, colours, ends or axis(known), unit)


def plots(labels: Sequence[Entry], groups: Sequence[list[Row]], per_plot: int) -> list[Block]:
    """A row for each group, and a column for each measure that some group has a figure of."""
    known = (
        row for rows in groups for row in rows if row.get("mean", row.get("delta")) is not None
    )
    names = dict.fromkeys(row["measure"] for row in sorted(known, key=itemgetter("measure_order")))
    by_measure = [{row["measure"]: row for row in rows} for rows in groups]
    colours = [label.colour or ACCENT for label in labels]
    columns = [column([rows.get(name) for rows in by_measure], colours) for name in names]
    return [
        Plot(labels, columns[at : at + per_plot], is_wordy=per_plot < COLUMNS_PER_PLOT)
        for at in range(0, len(columns), per_plot)
    ]


def round_ends(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    step = 10.0 ** floor(log10((high - low) / 2 or abs(high) or 1))
    start, end = floor(low / step), ceil(high / step)
    # An even number of steps, so that the middle is round too.
    return start * step, (start + 2 * max(ceil((end - start) / 2), 1)) * step
