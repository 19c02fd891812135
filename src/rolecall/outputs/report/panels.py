"""Turns rows of marts into plots, tables and panels, and says what did not fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rolecall.common.terminal import counted
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Block, Claim, Entry, Fold, Panel, Plot, Show, Table
from rolecall.outputs.names import EFFORT
from rolecall.outputs.report import commands, measures
from rolecall.outputs.report.marts import Marts
from rolecall.warehouse.rows import Row

OPEN_PANELS = 2
MAX_PANELS = 24
MAX_PLOT_ROWS = 30
MAX_TABLE_ROWS = 500
MAX_SUMMARY = 120  # Characters of the titles that a fold names.
_COUNTED = {"weighted_correct": "n_correct", "weighted_first_pass_right": "n_first_pass_right"}


@dataclass(frozen=True)
class Rate:
    """The columns of a mart that make up one rate. Its interval, if any, is `_low` to `_high`."""

    title: str
    definition: str
    column: str
    # Needed only for a rate that no seed of metrics describes.
    k: str = ""
    n: str = ""
    spell: Callable[[float | None], str] = numbers.count

    def of(self, marts: Marts, mart: str) -> "Rate":
        """With the columns of its counts."""
        return self if self.k else replace(self, **marts.counts[mart, self.column])

    def counts(self, row: Row) -> str:
        # With unequal repeats, an accuracy's numerator is no count of runs, and is not shown.
        if self.k in _COUNTED and row[self.k] != row[_COUNTED[self.k]]:
            return counted(row[self.n], "run")
        return f"{self.spell(row[self.k])}/{self.spell(row[self.n])}"

    def estimate(self, row: Row) -> tuple[float, float | None, float | None]:
        return row[self.column], row.get(f"{self.column}_low"), row.get(f"{self.column}_high")

    def is_estimate(self, row: Row) -> bool:
        return f"{self.column}_low" in row

    def entry(self, row: Row, caveat: str | None = None) -> Entry:
        value, low, high = self.estimate(row)
        if value is None:
            return Entry(
                numbers.UNKNOWN, details=["none to count" if row[self.n] == 0 else "no data"]
            )
        details = [numbers.span(numbers.mean, "pass", low, high)] if self.is_estimate(row) else []
        return Entry(numbers.rate(value), self.counts(row), details, caveat=caveat)


def rate_plot(
    marts: Marts,
    mart: str,
    rows: Sequence[Row],
    rates: Sequence[Rate],
    *,
    label: Callable[[Row], Entry] | None = None,
    zooms: bool = False,
) -> list[Block]:
    """One column for each rate that some row has. If it `zooms`, they may stop short of 100%."""
    shown = rows[:MAX_PLOT_ROWS]
    values = [value for row in shown for rate in rates for value in rate.estimate(row)]
    ends = (0, axis_limit(values) if zooms else 1)
    colours = [marts.colour(row.get("arm")) for row in shown]
    columns = []
    for rate in (rate.of(marts, mart) for rate in rates):
        if any(row[rate.column] is not None or row[rate.n] == row[rate.k] == 0 for row in shown):
            entries = [rate.entry(row, marts.caveat(row, mart, rate.column)) for row in shown]
            intervals = [rate.estimate(row) for row in shown]
            own = measures.strip((rate.title, rate.definition), entries, intervals, colours, ends)
            columns.append(replace(own, has_bars=not rate.is_estimate(shown[0])))
    blocks: list[Block] = []
    if columns:
        blocks.append(Plot([(label or marts.arm)(row) for row in shown], columns))
    return [*blocks, *left_out(len(rows), len(shown), "row", mart)]


def measure_plots(labels: Sequence[Entry], groups: Sequence[list[Row]]) -> list[Block]:
    """Results, then what the runs spent, which is folded away unless the plot is short."""
    is_paired = any("verdict" in rows[0] for rows in groups)

    def plots(is_effort: bool) -> list[Block]:
        chosen = [
            [row for row in rows if (row["measure"] in EFFORT) == is_effort] for rows in groups
        ]
        return measures.plots(labels, chosen, 2 if is_paired else measures.COLUMNS_PER_PLOT)

    results, effort = plots(False), plots(True)
    return results + (fold("What the runs spent", effort) if results else effort)


def axis_limit(values: Sequence[float | None]) -> float:
    """The first round limit that holds every value."""
    widest = max((abs(value) for value in values if value is not None), default=1)
    return next((limit for limit in (0.1, 0.2, 0.4, 0.6, 0.8) if widest <= limit), 1)


def panel(
    marts: Marts,
    rows: Sequence[Row],
    blocks: list[Block],
    title: str | None = None,
    *,
    flag: bool = False,
) -> Panel:
    """Without a title, it is named for the actor and collections that its rows share."""
    title = marts.where(rows[0]) if title is None else title
    flags = marts.flags(rows) if flag else []
    return Panel(title, "", marts.is_simulated(rows), blocks, flags, commands.runs(marts, rows))


def claim(
    marts: Marts, row: Row, size: tuple[str, str], sentence: str, evidence: Sequence[str]
) -> Claim:
    """`size` is a number and its unit."""
    flags, runs = marts.flags([row]), commands.runs(marts, [row])
    return Claim(
        *size, sentence, " · ".join(filter(None, evidence)), row.get("caveat"), flags, runs
    )


def paired_claim(marts: Marts, pair: Row, sentence: str, *evidence: str) -> Claim:
    size = pairs.delta(pair), "points" if pair["measure"] == "pass" else pair["measure"]
    return claim(
        marts, pair, size, sentence, [*evidence, pairs.interval(pair), pairs.p_value(pair)]
    )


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


def table(rows: Sequence[object], columns: dict[str, Show], mart: str) -> list[Block]:
    shown = rows[:MAX_TABLE_ROWS]
    return [Table.of(shown, columns), *left_out(len(rows), len(shown), "row", mart)] if rows else []


def count(column: str) -> Callable[[Row], str]:
    return lambda row: numbers.count(row[column])


def ratio(k: str, n: str) -> Callable[[Row], str]:
    return lambda row: numbers.ratio(row.get(k), row.get(n))


def fold(summary: str, blocks: list[Block]) -> list[Block]:
    return [Fold(summary, blocks)] if blocks else []


def left_out(n: int, n_shown: int, noun: str, mart: str) -> list[Block]:
    if n <= n_shown:
        return []
    return [f"Left out: the last {n - n_shown:,} of {n:,} {noun}s. `{mart}` has them all."]
