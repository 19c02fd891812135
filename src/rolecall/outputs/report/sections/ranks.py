"""Cells side by side: their ranks, their means and their cost."""

from dataclasses import replace

from rolecall.common.terminal import counted
from rolecall.outputs import numbers
from rolecall.outputs.document.model import (
    Block,
    Column,
    Curves,
    Entry,
    Panel,
    Plot,
    Section,
    Show,
    Table,
)
from rolecall.outputs.names import title
from rolecall.outputs.report import charts, measures, panels
from rolecall.outputs.report.marts import Marts, Row, grouped

MIN_RANKED = 3  # Two cells have a verdict, which says more than their ranks.
LOG_SCALE_FROM = 10  # The dearest cell's cost over the cheapest's.


def boards(marts: Marts) -> list[list[Row]]:
    """For each benchmark, its cells by rank on the primary measure."""
    rows = marts.rows("from leaderboard where is_primary order by rank nulls last, cell_id")
    return marts.by_benchmark(rows)


def rank_entry(row: Row) -> Entry:
    if row["rank"] is None:
        return Entry("not ranked", details=[counted(row["n_problems"], "problem")])
    low, high = row["rank_low"], row["rank_high"]
    spread = "no interval" if low is None else f"{low} to {high}" if low < high else "no other"
    return Entry(str(row["rank"]), f"of {row['n_cells']:,}", [spread])


def leaderboard(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> Panel:
        shown, rest = rows[: panels.MAX_PLOT_ROWS], rows[panels.MAX_PLOT_ROWS :]
        colours = [charts.ACCENT] * len(shown)
        places = [
            charts.Estimate(i, row["rank"], row["rank_low"], row["rank_high"], charts.MUTED)
            for i, row in enumerate(shown)
            if row["rank"]
        ]
        n = len(rows)
        last = max(rows[0]["n_cells"] or 0, 2)
        chart = charts.intervals(places, len(shown), 1, last, zero=None)
        entries = [rank_entry(row) for row in shown]
        ranks = Column("Rank", "and the ranks not ruled out", chart, ["1", "", str(last)], entries)
        labels = [Entry(marts.names.cell(row["cell_id"])) for row in shown]
        blocks: list[Block] = [Plot(labels, [measures.column(shown, colours), ranks])]
        if rest:
            blocks.append(f"Drawn: the first {len(shown)} of {n:,} cells.")
            columns = _columns(marts, rows[0])
            table = panels.table(rest, columns, "leaderboard")
            blocks += panels.fold(f"The other {len(rest):,}", table)
        here = sum(cell["benchmark_id"] == rows[0]["benchmark_id"] for cell in marts.cells)
        if here > n:
            blocks.append(f"Not listed: {counted(here - n, 'cell')} without a mean.")
        return panels.benchmark_panel(marts, rows, blocks)

    ranked = [rows for rows in boards(marts) if len(rows) >= MIN_RANKED]
    return Section(
        "leaderboard",
        "Leaderboard",
        "A cell could hold any rank that the paired tests, after Holm's adjustment, do not rule "
        "out. The bar of a mean is its own 95% interval, so two bars can overlap where the paired "
        "test finds a difference.",
        panels.panels(ranked, draw, "leaderboard", n_open=2),
    )


def _columns(marts: Marts, first: Row) -> dict[str, Show]:
    return {
        "Cell": lambda row: marts.names.cell(row["cell_id"]),
        "Rank": rank_entry,
        f"{title(first['measure'])} ": measures.mean_entry,  # A score may be called "Rank".
    }


def _priced(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["mean_cost_usd"] is not None and row["rank"]]


def cost(marts: Marts) -> Section:
    def dollars(value: float | None) -> str:
        return numbers.UNKNOWN if value is None else f"${numbers.amount(value)}"

    def per_run(row: Row) -> Entry:
        details = [f"{row['n_priced']:,} of {row['n_runs']:,} runs"]
        return Entry(dollars(row["mean_cost_usd"]), details=details)

    def draw(rows: list[Row]) -> Panel:
        priced = _priced(rows)
        points = [
            charts.Estimate(
                row["mean_cost_usd"],
                row["mean"],
                row["interval_low"],
                row["interval_high"],
                charts.ACCENT if row["is_on_cost_frontier"] else charts.FADED,
                row["rank"],
            )
            for row in priced
        ]
        costs = [point.position for point in points]
        is_log = 0 < min(costs) * LOG_SCALE_FROM <= max(costs)
        chart = charts.frontier(points, is_rate=rows[0]["measure"] == "pass", is_log=is_log)
        columns = _columns(marts, rows[0]) | {
            "Rank": lambda row: str(row["rank"]),
            "Cost a run": per_run,
            "Cost a pass": lambda row: dollars(row["cost_per_pass"]),
        }

        def table(on_frontier: bool) -> list[Block]:
            chosen = [row for row in priced if row["is_on_cost_frontier"] == on_frontier]
            return panels.table(chosen, columns, "leaderboard")

        legend, *cut = table(True)
        assert isinstance(legend, Table)
        blocks: list[Block] = [Curves(chart, legend, is_large=True), *cut]
        blocks.append(
            f"{title(rows[0]['measure'])} against cost. The line and the table hold the "
            f"{len(legend.rows):,} of {len(priced):,} priced cells that are on the frontier, "
            "numbered by rank."
        )
        if unpriced := len(rows) - len(priced):
            blocks.append(f"Left out: {counted(unpriced, 'cell')} without a price or a rank.")
        blocks += panels.fold("The cells behind the frontier", table(False))
        return replace(panels.benchmark_panel(marts, rows, blocks), flags=())

    groups = [rows for rows in boards(marts) if len(_priced(rows)) > 1]
    return Section(
        "cost",
        "Cost",
        "A cell is on the frontier if no other is as good for less, or better for as little. That "
        "goes by the means alone, and is not a test.",
        panels.panels(groups, draw, "leaderboard", n_open=1),
    )


def means(marts: Marts) -> Section:
    """Every mean that the leaderboard does not show."""
    ranked = [rows for rows in boards(marts) if len(rows) >= MIN_RANKED]
    places = {row["cell_id"]: at for rows in ranked for at, row in enumerate(rows)}
    on_board = {rows[0]["benchmark_id"] for rows in ranked}
    rows = marts.rows("from measure_summary order by cell_order, measure_order")
    rows = [row for row in rows if not (row["is_primary"] and row["benchmark_id"] in on_board)]
    rows.sort(key=lambda row: places.get(row["cell_id"], len(places)))

    def draw(rows: list[Row]) -> Panel:
        cells = grouped(rows, ["cell_id"])
        shown = cells[: panels.MAX_PLOT_ROWS]
        labels = [Entry(marts.names.cell(cell[0]["cell_id"])) for cell in shown]
        blocks = panels.measure_plots(labels, shown)
        blocks += panels.left_out(len(cells), len(shown), "cell", "measure_summary")
        return panels.benchmark_panel(marts, rows, blocks)

    groups = marts.by_benchmark(rows)
    groups.sort(key=lambda rows: all(row["measure_kind"] == "effort" for row in rows))
    return Section(
        "means",
        "Other measures" if len(on_board) == len(groups) else "Means",
        "A mean is over the runs that have the measure, with a problem's repeats averaged first. "
        "Bars, and the small figures under each mean, are 95% intervals.",
        panels.panels(groups, draw, "measure_summary", n_open=2),
    )
