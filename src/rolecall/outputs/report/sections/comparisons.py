"""Paired differences: overall, by slice and by factor."""

from collections import Counter

from rolecall.outputs import numbers
from rolecall.outputs.document.model import Entry, Panel, Section
from rolecall.outputs.names import factor_name
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import Marts, Row, grouped, key

ALL_PAIRS_UP_TO = 6  # Those of four cells. Beyond that, only pairs with a baseline are drawn.
PAIR = ("x_cell_id", "y_cell_id")
SLICING = (*PAIR, "measure", "slice_name")


def comparisons(marts: Marts) -> Section:
    # Two arms of one actor in one collection differ least by accident, so they come first.
    rows = marts.rows(
        "select *, count(distinct pair_order) over (partition by benchmark_id) as n_pairs "
        f"from comparisons qualify is_with_baseline or n_pairs <= {ALL_PAIRS_UP_TO} order by "
        "vs_actor_model is not null, collection != vs_collection, pair_order, measure_order"
    )

    def draw(rows: list[Row]) -> Panel:
        pairs = grouped(rows, PAIR)
        shown = pairs[: panels.MAX_PLOT_ROWS]
        blocks = panels.measure_plots([marts.pair(pair[0]) for pair in shown], shown)
        if len(shown) < rows[0]["n_pairs"]:
            which = "those" if shown == pairs else f"the first of the {len(pairs):,}"
            blocks.append(
                f"Drawn: {len(shown)} of {rows[0]['n_pairs']:,} pairs, {which} with a "
                "baseline. `comparisons` has them all."
            )
        return panels.panel(marts, [pair[0] for pair in shown], blocks, "", flag=True)

    return Section(
        "comparisons",
        "Paired differences",
        "In X vs Y, X is the baseline. A difference is Y less X on the n problems that they "
        "share, and the verdict is on Y. Each p is Holm-adjusted over the pairs that ask one "
        "question: the arms of an actor, the actors of an arm, or the rest. The 95% intervals "
        "are not adjusted.",
        [draw(rows)] if rows else [],
        # Beside a leaderboard of many cells, their pairs are a detail.
        is_open=len(marts.cells) <= ALL_PAIRS_UP_TO,
    )


def slices(marts: Marts) -> Section:
    summaries = {key(row, SLICING): row for row in marts.rows("from slice_summary")}
    rows = marts.rows(
        "from slice_comparisons where is_primary order by vs_actor_model is not null, "
        "collection != vs_collection, pair_order, slice_name, slice_value"
    )

    def draw(rows: list[Row]) -> Panel:
        first, shown = rows[0], rows[: panels.MAX_PLOT_ROWS]
        summary = summaries[key(first, SLICING)]
        labels = [Entry(row["slice_value"]) for row in shown]
        blocks = panels.measure_plots(labels, [[row] for row in shown])
        blocks += panels.left_out(len(rows), len(shown), "slice", "slice_comparisons")
        by_problem, by_slice = (
            numbers.delta(first["measure"], summary[f"delta_over_{unit}"])
            for unit in ("problems", "slices")
        )
        blocks.append(
            f"The difference is {by_problem} over the {summary['n']:,} problems, and "
            f"{by_slice} when the {summary['n_slices']:,} slices weigh the same. Whether it "
            f"varies between them: {numbers.p_value(summary['p_slices_differ'])}."
        )
        title = f"{marts.pair(first).in_line}, by {first['slice_name']}"
        return panels.panel(marts, rows, blocks, title)

    return Section(
        "slices",
        "Slices",
        "Each cell against its baseline on the primary measure, within groups of problems. This "
        "is exploratory: each p is Holm-adjusted only over one pair's slices.",
        panels.panels(
            [rows for rows in grouped(rows, SLICING) if rows[1:]], draw, "slice_comparisons"
        ),
        is_open=False,
    )


def factors(marts: Marts) -> Section:
    def label(row: Row) -> Entry:
        step, other = marts.names.effect(row)
        if not other:
            return Entry(step, details=["main effect"])
        factors = (factor_name(row[it]) for it in ("factor", "with_factor"))
        return Entry(" \N{MULTIPLICATION SIGN} ".join(factors), details=[step, other])

    def draw(rows: list[Row]) -> Panel:
        effects = grouped(rows, ["effect_order"])
        # So that a factor of many levels does not crowd out the rest.
        sizes = Counter(key(it[0], ("factor", "with_factor")) for it in effects)
        effects.sort(
            key=lambda it: (
                bool(it[0]["with_factor"]),
                sizes[it[0]["factor"], it[0]["with_factor"]],
            )
        )
        shown = effects[: panels.MAX_PLOT_ROWS]
        blocks = panels.measure_plots([label(effect[0]) for effect in shown], shown)
        blocks += panels.left_out(len(effects), len(shown), "effect", "factor_effects")
        return panels.panel(marts, rows, blocks, flag=True)

    rows = marts.rows("from factor_effects order by effect_order, measure_order")
    return Section(
        "factors",
        "Factors",
        "A main effect is the change from one level to another within each problem, averaged "
        "evenly over the other factors. An interaction is how much the first step's effect "
        "changes with the second step. Neither the 95% intervals nor p are adjusted.",
        panels.panels(grouped(rows, ["collection"]), draw, "factor_effects"),
    )
