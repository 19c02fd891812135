"""Means and paired differences of any measure, as entries and as the columns of a plot."""

from collections.abc import Sequence
from math import ceil, floor, log10

from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Block, Column, Entry, Plot
from rolecall.outputs.names import title
from rolecall.outputs.report import charts
from rolecall.outputs.report.marts import Row

COLUMNS_PER_PLOT = 3


def mean_entry(row: Row | None) -> Entry:
    """A row of `measure_summary` or `leaderboard`."""
    if row is None or row["mean"] is None:
        return Entry(numbers.UNKNOWN, details=[f"0 of {row['n_runs']:,} runs"] if row else [])
    measure, counts = row["measure"], ""
    details = [numbers.span(numbers.mean, measure, row["interval_low"], row["interval_high"])]
    if measure == "pass":
        counts = numbers.ratio(row["mean"] * row["n_problems"], row["n_problems"])
    if not counts or row["n_runs"] != row["n_problems"]:
        details.append(f"{row['n_measured']:,} of {row['n_runs']:,} runs")
    return Entry(numbers.result(measure, row["mean"]), counts, details, caveat=row.get("caveat"))


def column(rows: Sequence[Row | None], colours: Sequence[str]) -> Column:
    """The means, or the differences, of one measure. At least one row must have it."""
    first = next(row for row in rows if row)
    name, is_delta = first["measure"], "delta" in first
    field = "delta" if is_delta else "mean"
    estimates = [
        charts.Estimate(i, row[field], row["interval_low"], row["interval_high"], colour)
        for i, (row, colour) in enumerate(zip(rows, colours, strict=True))
        if row and row[field] is not None
    ]
    values = [end for it in estimates for end in (it.value, it.low, it.high) if end is not None]
    if is_delta:
        high = _round_ends([0, *map(abs, values)])[1]
        low = -high
    elif first.get("range_low") is not None and first.get("range_high") is not None:
        low, high = first["range_low"], first["range_high"]
    else:
        low, high = (0, 1) if name == "pass" else _round_ends(values)
    unit = 100 if name == "pass" else 1
    ticks = [f"{unit * tick:,.10g}" for tick in (low, (low + high) / 2, high)]
    ticks[-1] = f"+{ticks[-1]}" if is_delta else ticks[-1]
    difference = "change" if "factor" in first else "second less first"
    notes = [difference if is_delta else "mean over problems"]
    notes += ["in points" if is_delta else "in percent"] if name == "pass" else []
    notes += ["lower is better"] if first["lower_is_better"] else []
    entries = [pairs.entry(row) if is_delta else mean_entry(row) for row in rows]
    chart = charts.intervals(estimates, len(rows), low, high)
    return Column(title(name), ", ".join(notes), chart, ticks, entries)


def plots(labels: Sequence[Entry], groups: Sequence[list[Row]], per_plot: int) -> list[Block]:
    """A row for each group, and a column for each measure that some group has a figure of."""
    known = (
        row for rows in groups for row in rows if row.get("mean", row.get("delta")) is not None
    )
    names = dict.fromkeys(
        row["measure"] for row in sorted(known, key=lambda it: it["measure_order"])
    )
    by_measure = [{row["measure"]: row for row in rows} for rows in groups]
    colours = [label.colour or charts.ACCENT for label in labels]
    columns = [column([rows.get(name) for rows in by_measure], colours) for name in names]
    return [
        Plot(labels, columns[at : at + per_plot], is_wordy=per_plot < COLUMNS_PER_PLOT)
        for at in range(0, len(columns), per_plot)
    ]


def _round_ends(values: Sequence[float]) -> tuple[float, float]:
    low, high = min(values), max(values)
    step = 10.0 ** floor(log10((high - low) / 2 or abs(high) or 1))
    start, end = floor(low / step), ceil(high / step)
    # An even number of steps, so that the middle is round too.
    return start * step, (start + 2 * max(ceil((end - start) / 2), 1)) * step
