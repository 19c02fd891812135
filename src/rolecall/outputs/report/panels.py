"""Turns rows of marts into plots, tables and panels, and says what did not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Column, Entry, Fold, Panel, Plot, Show, Table
from rolecall.outputs.names import EFFORT, UNNAMED, both
from rolecall.outputs.report import charts, measures
from rolecall.outputs.report.marts import Marts, Row

OPEN_PANELS = 3
MAX_PANELS = 24
MAX_PLOT_ROWS = 30
MAX_TABLE_ROWS = 500
MAX_SUMMARY = 120  # Characters of the titles that a fold names.


@dataclass(frozen=True)
class Rate:
    """The columns of a mart that make up one rate. Its interval is in `_low` and `_high`."""

    title: str
    definition: str
    column: str
    # Needed only for a rate that no seed of metrics describes.
    k: str = ""
    n: str = ""

    def estimate(self, row: Row) -> tuple[float, float | None, float | None]:
        return row[self.column], row[f"{self.column}_low"], row[f"{self.column}_high"]

    def entry(self, row: Row, caveat: str | None) -> Entry:
        value, low, high = self.estimate(row)
        if value is None:
            return Entry(
                numbers.UNKNOWN, details=["none to count" if row[self.n] == 0 else "no data"]
            )
        counts = numbers.ratio(row[self.k], row[self.n])
        details = [numbers.span(numbers.mean, "pass", low, high)]
        return Entry(numbers.rate(value), counts, details, caveat=caveat)


def rate_plot(
    marts: Marts,
    mart: str,
    rows: Sequence[Row],
    rates: Sequence[Rate],
    *,
    label: Callable[[Row], Entry] | None = None,
    limit: float = 1,
) -> list[Block]:
    """One column for each rate that some row has."""
    shown = rows[:MAX_PLOT_ROWS]
    columns = []
    for rate in rates:
        rate = rate if rate.k else replace(rate, **marts.counts[mart, rate.column])
        estimates = [
            charts.Estimate(position, *rate.estimate(row), marts.colour(row.get("arm")))
            for position, row in enumerate(shown)
            if row[rate.column] is not None
        ]
        if estimates or any(row[rate.n] == 0 and row[rate.k] == 0 for row in shown):
            chart = charts.intervals(estimates, len(shown), 0, limit)
            ticks = ["0", f"{50 * limit:g}", f"{limit:.0%}"]
            entries = [rate.entry(row, marts.caveat(row, mart, rate.column)) for row in shown]
            columns.append(Column(rate.title, rate.definition, chart, ticks, entries))
    blocks: list[Block] = []
    if columns:
        blocks.append(Plot([(label or marts.arm)(row) for row in shown], columns))
    return [*blocks, *left_out(len(rows), len(shown), "row", mart)]


def measure_plots(labels: Sequence[Entry], groups: Sequence[list[Row]]) -> list[Block]:
    """Results, then what the runs spent, which is folded away unless the plot is short."""
    per_plot = 2 if "verdict" in groups[0][0] else measures.COLUMNS_PER_PLOT

    def plots(is_effort: bool) -> list[Block]:
        chosen = [[it for it in rows if (it["measure"] in EFFORT) == is_effort] for rows in groups]
        return measures.plots(labels, chosen, per_plot)

    effort = plots(True)
    return plots(False) + (effort if len(labels) <= 2 else fold("What the runs spent", effort))


def benchmark_panel(marts: Marts, rows: Sequence[Row], blocks: list[Block]) -> Panel:
    """A panel of rows that share their benchmark."""
    flags = marts.flags(*marts.cell_ids(rows))
    return Panel(*marts.benchmark(rows[0]["benchmark_id"]), marts.is_simulated(rows), blocks, flags)


def axis_limit(values: Sequence[float | None]) -> float:
    """The first round limit that holds every value."""
    widest = max((abs(value) for value in values if value is not None), default=1)
    return next((limit for limit in (0.1, 0.2, 0.4, 0.6, 0.8) if widest <= limit), 1)


def panel(marts: Marts, rows: Sequence[Row], blocks: list[Block], *, flag: bool = False) -> Panel:
    """A panel of rows that share their collections, benchmark and actor."""
    first = rows[0]
    named = [part for part in (both(first, "actor_model"), first["benchmark_id"]) if part]
    title = " on ".join(part for part in named if part not in UNNAMED) or "All problems"
    collection = both(first, "collection")
    subtitle = "" if collection in UNNAMED else f"collection {collection}"
    flags = marts.flags(*marts.cell_ids(rows)) if flag else []
    return Panel(title, subtitle, marts.is_simulated(rows), blocks, flags)


def panels(
    groups: Sequence[list[Row]],
    draw: Callable[[list[Row]], Panel],
    mart: str,
    n_open: int = OPEN_PANELS,
) -> list[Block]:
    """The first few panels, and the rest folded away."""
    if groups and len(groups[0]) > MAX_PLOT_ROWS:
        n_open = min(n_open, 1)
    drawn = [draw(group) for group in groups[:MAX_PANELS]]
    blocks: list[Block] = list(drawn)
    if len(folded := drawn[n_open:]) > 1:
        titles = list(dict.fromkeys(panel.title for panel in folded))
        names = ", ".join(titles[:2]) + (" and others" if titles[2:] else "")
        summary = f"{len(folded)} {'more ' if n_open else ''}panels"
        summary += f": {names}" if len(names) <= MAX_SUMMARY else ""
        blocks[n_open:] = [Fold(summary, folded)]
    return [*blocks, *left_out(len(groups), MAX_PANELS, "panel", mart)]


def table(rows: Sequence[Row], columns: dict[str, Show], mart: str) -> list[Block]:
    shown = rows[:MAX_TABLE_ROWS]
    return [Table.of(shown, columns), *left_out(len(rows), len(shown), "row", mart)] if rows else []


def count(column: str) -> Callable[[Row], str]:
    return lambda row: numbers.count(row[column])


def fold(summary: str, blocks: list[Block]) -> list[Block]:
    return [Fold(summary, blocks)] if blocks else []


def left_out(n: int, n_shown: int, noun: str, mart: str) -> list[Block]:
    if n <= n_shown:
        return []
    return [(f"Left out: the last {n - n_shown:,} of {n:,} {noun}s. `{mart}` has them all.")]
