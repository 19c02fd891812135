"""Cells side by side: their ranks, their means and their cost."""

from dataclasses import replace

from rolecall.common.groups import grouped
from rolecall.common.terminal import counted
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Curves, Entry, Plot, Section, Show, Table
from rolecall.outputs.names import title
from rolecall.outputs.report import charts, measures, panels
from rolecall.outputs.report.marts import Marts
from rolecall.warehouse.rows import Row

ORDER = "rank nulls last, cell_id"
MIN_RANKED = 3  # Two cells have a verdict, which says more than their ranks.
LOG_SCALE_FROM = 10  # The dearest cell's cost over the cheapest's.
FRONTIER = "A cell is on the frontier if no other is as good for less, or better for as little."


def board(marts: Marts) -> list[Row]:
    """The benchmark's cells, by rank on the primary measure."""
    return marts.rows(
        "select leaderboard.*, range_low, range_high from leaderboard "
        "left join (select cell_id, measure, range_low, range_high from measure_summary) "
        f"using (cell_id, measure) where is_primary order by {ORDER}"
    )


def rank_entry(row: Row) -> Entry:
    if row["rank"] is None:
        return Entry("not ranked", details=[counted(row["n_problems"], "problem")])
    low, high = row["rank_low"], row["rank_high"]
    spread = "no interval" if low is None else f"{low} to {high}" if low < high else "no other"
    details = [spread]
    if row["has_other_problems"] and row["ranked_mean"] is not None:
        mean = numbers.result(row["measure"], row["ranked_mean"])
        details.append(f"by {mean} on {row['n_ranked_problems']:,}")
    return Entry(str(row["rank"]), f"of {row['n_cells']:,}", details)


def leaderboard(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> list[Block]:
        shown = ([row for row in rows if row["rank"]] or rows)[: panels.MAX_PLOT_ROWS]
        rest = rows[len(shown) :]
        last = max(rows[0]["n_cells"] or 0, 2)
        ranks = measures.strip(
            ("Rank", "and the ranks not ruled out"),
            [rank_entry(row) for row in shown],
            [(row["rank"], row["rank_low"], row["rank_high"]) for row in shown],
            [charts.MUTED] * len(shown),
            (1, last),
        )
        columns = [
            measures.column(shown, [charts.ACCENT] * len(shown)),
            replace(ranks, ticks=["1", "", f"{last:,}"]),
        ]
        blocks: list[Block] = [Plot([Entry(marts.name(row)) for row in shown], columns)]
        if rest:
            blocks.append(f"Drawn: the first {len(shown)} of {len(rows):,} cells.")
            table = panels.table(rest, _columns(marts, rows[0]), "leaderboard")
            blocks += panels.fold(f"The other {len(rest):,}", table)
        if unlisted := len(marts.cells) - len(rows):
            blocks.append(f"Not listed: {counted(unlisted, 'cell')} without a mean.")
        return [panels.panel(marts, rows, blocks, "", flag=True)]

    rows = board(marts)
    return Section(
        "leaderboard",
        "Leaderboard",
        "A cell could hold any rank that the paired tests, after Holm's adjustment, do not rule "
        "out. The bar of a mean is its own 95% interval, so two bars can overlap where the paired "
        "test finds a difference.",
        draw(rows) if len(rows) >= MIN_RANKED else [],
    )


def _columns(marts: Marts, first: Row) -> dict[str, Show]:
    return {
        "Cell": marts.name,
        "Rank": rank_entry,
        f"{title(first['measure'])} ": measures.mean_entry,  # A score may be called "Rank".
    }


def cost(marts: Marts) -> Section:
    def dollars(value: float | None) -> str:
        return numbers.UNKNOWN if value is None else f"${numbers.amount(value)}"

    def per_run(row: Row) -> Entry:
        details = [f"{row['n_priced']:,} of {row['n_runs']:,} runs"]
        return Entry(dollars(row["mean_cost_usd"]), details=details)

    def draw() -> list[Block]:
        drawn = list(map(_as_ranked, priced))
        points = [
            charts.Estimate(
                row["mean_cost_usd"],
                row["mean"],
                row["interval_low"],
                row["interval_high"],
                charts.ACCENT if row["is_on_cost_frontier"] else charts.FADED,
                row["rank"],
            )
            for row in drawn
        ]
        costs = [point.position for point in points]
        is_log = 0 < min(costs) * LOG_SCALE_FROM <= max(costs)
        ends, is_rate = measures.axis(drawn, zooms=True), rows[0]["measure"] == "pass"
        chart = charts.frontier(points, ends, is_rate=is_rate, is_log=is_log)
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
        if drawn != priced:
            blocks.append("A point without a bar is the cell's mean on the ranked problems.")
        if unpriced := len(rows) - len(priced):
            blocks.append(f"Left out: {counted(unpriced, 'cell')} without a price or a rank.")
        blocks += panels.fold("The cells behind the frontier", table(False))
        return [panels.panel(marts, priced, blocks, "")]

    rows = board(marts)
    priced = [row for row in rows if row["mean_cost_usd"] is not None and row["rank"]]
    return Section(
        "cost",
        "Cost",
        f"{FRONTIER} That goes by the means alone, and is not a test.",
        draw() if priced[1:] else [],
    )


def _as_ranked(row: Row) -> Row:
    """The frontier goes by the mean on the ranked problems, which has no interval of its own."""
    if not row["has_other_problems"] or row["ranked_mean"] in (None, row["mean"]):
        return row
    return row | {"mean": row["ranked_mean"], "interval_low": None, "interval_high": None}


def means(marts: Marts) -> Section:
    """Every mean that the leaderboard does not show."""
    ranked = board(marts)
    places = {row["cell_id"]: at for at, row in enumerate(ranked) if len(ranked) >= MIN_RANKED}
    rows = marts.rows("from measure_summary order by cell_order, measure_order")
    rows = [row for row in rows if not (row["is_primary"] and places)]
    rows.sort(key=lambda row: places.get(row["cell_id"], len(places)))
    cells = grouped(rows, "cell_id")
    shown = cells[: panels.MAX_PLOT_ROWS]
    blocks = panels.measure_plots([Entry(marts.name(cell[0])) for cell in shown], shown)
    blocks += panels.left_out(len(cells), len(shown), "cell", "measure_summary")
    return Section(
        "means",
        "Other measures" if places else "Means",
        "A mean is over the runs that have the measure, with a problem's repeats averaged first. "
        "Bars, and the small figures under each mean, are 95% intervals.",
        [panels.panel(marts, rows, blocks, "", flag=True)] if blocks else [],
        is_open=False,
    )
