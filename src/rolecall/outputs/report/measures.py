"""Means and paired differences of any measure, as entries and as the columns of a plot."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

from rolecall.outputs import measures
from rolecall.outputs.report import charts, wording
from rolecall.outputs.report.blocks import Block, Column, Entry, Plot
from rolecall.outputs.report.marts import Row

COLUMNS_PER_PLOT = 3


def minus(text: str) -> str:
    return text.replace("-", wording.MINUS)


def mean(measure: str, value: float) -> str:
    return minus(measures.result(measure, value))


def delta(row: Row) -> str:
    return minus(measures.delta(row["measure"], row["delta"]))


def interval(row: Row, word: Callable[[str, float], str] = measures.delta) -> str:
    ends = row["interval_low"], row["interval_high"]
    if None in ends:
        return "no interval"
    return minus(" to ".join(word(row["measure"], end) for end in ends))


def mean_entry(row: Row | None) -> Entry:
    """A row of `measure_summary` or `leaderboard`."""
    if row is None or row["mean"] is None:
        return Entry(wording.UNKNOWN, details=[f"0 of {row['n_runs']:,} runs"] if row else [])
    details, counts = [interval(row, measures.mean)], ""
    if row["measure"] == "pass":
        counts = wording.ratio(row["mean"] * row["n_problems"], row["n_problems"])
    if not counts or row["n_runs"] != row["n_problems"]:
        details.append(f"{row['n_measured']:,} of {row['n_runs']:,} runs")
    return Entry(mean(row["measure"], row["mean"]), counts, details, caveat=row.get("caveat"))


def sides(row: Row) -> list[str]:
    """The results of X and Y on the problems that they share."""
    means = row["x_mean"], row["y_mean"]
    if row["measure"] == "pass":
        return [wording.ratio(it * row["n"], row["n"]) for it in means]
    return [mean(row["measure"], it) for it in means]


def delta_entry(row: Row | None) -> Entry:
    """A row of `comparisons`, `slice_comparisons` or `factor_effects`."""
    if row is None or row["delta"] is None:
        return Entry(wording.UNKNOWN, details=["no shared problems"])
    details = [interval(row)]
    if "verdict" not in row:
        return Entry(delta(row), wording.p_value(row["p"]), [*details, _problems(row)])
    n, p = (
        it.replace(" ", "\N{NO-BREAK SPACE}")
        for it in (f"n = {row['n']:,}", wording.p_value(row["p_holm"]))
    )
    details.append(" vs ".join(sides(row)) + f", {n}" * (row["measure"] != "pass"))
    return Entry(
        delta(row), row["verdict"], [f"{details[0]}, {p}", details[1]], None, row.get("caveat")
    )


def _problems(row: Row) -> str:
    return wording.counted(row["n"], "problem")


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
    ticks = [minus(f"{unit * it:,.10g}") for it in (low, (low + high) / 2, high)]
    ticks[-1] = "+" * is_delta + ticks[-1]
    difference = "change" if "factor" in first else "second less first"
    notes = [difference if is_delta else "mean over problems"]
    notes += ["in points" if is_delta else "in percent"] * (name == "pass")
    notes += ["lower is better"] * bool(first["lower_is_better"])
    entries = [delta_entry(row) if is_delta else mean_entry(row) for row in rows]
    chart = charts.intervals(estimates, len(rows), low, high)
    return Column(measures.title(name), ", ".join(notes), chart, ticks, entries)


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
