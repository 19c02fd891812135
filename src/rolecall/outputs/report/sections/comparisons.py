"""Paired differences: overall, by slice, by factor, and in each outcome of the arms."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rolecall.common.groups import grouped, key
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Entry, Heading, Panel, Plot, Section, Show
from rolecall.outputs.names import factor_name
from rolecall.outputs.pairs import SHARES, contrast, entry
from rolecall.outputs.report import measures, panels
from rolecall.outputs.report.marts import PLACE, SCOPE, Marts
from rolecall.warehouse.rows import Row

ALL_PAIRS_UP_TO = 6  # Those of four cells. Beyond that, only pairs with a baseline are drawn.
PAIR = ("x_cell_id", "y_cell_id")
SLICING = (*PAIR, "measure", "slice_name")
_FACTORS = ("factor", "with_factor")
PLOTTED = {
    "first_pass": ("First pass", "where both have one"),
    "recovery": ("Recovery", "where both began wrong"),
    "final": ("Final accuracy", "on all shared problems"),
}
# `matched_recovery` is in neither, because it is biased by construction.
TABULATED = {
    "asgraded": "Without ungraded runs",
    "equal_budget_recovery": "Recovery at an equal budget",
    "rescored_recovery": "Recovery, held answers rescored",
}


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
        factors = map(factor_name, key(row, _FACTORS))
        return Entry(" \N{MULTIPLICATION SIGN} ".join(factors), details=[step, other])

    def draw(rows: list[Row]) -> Panel:
        effects = grouped(rows, "effect_order")
        # So that a factor of many levels does not crowd out the rest.
        sizes = Counter(key(own[0], _FACTORS) for own in effects)
        effects.sort(key=lambda own: (bool(own[0]["with_factor"]), sizes[key(own[0], _FACTORS)]))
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
        panels.panels(grouped(rows, "collection"), draw, "factor_effects"),
    )


def contrasts(marts: Marts) -> Section:
    # Where every run was graded and none has a first pass, `comparisons` says it all.
    rows = marts.rows(
        """from paired_contrasts where not exists (from comparisons) or benchmark_id in (
            select benchmark_id from cell_summary
            where n_with_first_pass > 0 or (n_ungraded > 0 and final_accuracy is not null))
        order by contrast_order, outcome"""
    )
    pairs = [
        group[0] | {"outcomes": {row["outcome"]: contrast(row) for row in group}}
        for group in grouped(rows, SCOPE)
    ]
    groups = grouped(pairs, (*PLACE, "vs_collection"))
    within = [group for group in groups if group[0]["collection"] == group[0]["vs_collection"]]
    across = [group for group in groups if group[0]["collection"] != group[0]["vs_collection"]]
    draw = partial(_forest, marts)
    blocks = panels.panels(within, draw, "paired_contrasts")
    if across:
        blocks += [
            Heading("Across collections"),
            "These differences include whatever else changed between the collections.",
            *panels.panels(across, draw, "paired_contrasts", n_open=0 if within else 2),
        ]
    return Section(
        "contrasts",
        "Contrasts",
        "Two arms of one actor on the same problems. In X vs Y, a difference is Y less X, in "
        "points, with a 95% interval. Each p is Holm-adjusted over the arms of one actor, for "
        "one benchmark and outcome; the intervals are not adjusted.",
        blocks,
        is_open=False,
    )


def _forest(marts: Marts, pairs: list[Row]) -> Panel:
    shown = pairs[: panels.MAX_PLOT_ROWS]
    plotted = [row for pair in shown for name, row in pair["outcomes"].items() if name in PLOTTED]
    colours = [marts.colour(pair["vs_arm"]) for pair in shown]
    columns = []
    for outcome, (title, definition) in PLOTTED.items():
        rows = [pair["outcomes"].get(outcome) for pair in shown]
        if any(row and row["n"] for row in rows):
            column = measures.column(rows, colours, measures.axis(plotted))
            columns.append(replace(column, title=title, definition=definition))
    labels = [Entry(marts.arms(pair), colour=marts.colour(pair["vs_arm"])) for pair in shown]
    blocks: list[Block] = [Plot(labels, columns)] if columns else []
    blocks += panels.left_out(len(pairs), len(shown), "contrast", "paired_contrasts")
    if any(row["method"] == "clustered" for row in plotted):
        blocks.append(SHARES)
    blocks += panels.fold("Scored in other ways", _other_scorings(marts, shown))
    return panels.panel(marts, plotted or pairs, blocks, flag=True)


def _other_scorings(marts: Marts, pairs: list[Row]) -> list[Block]:
    outcomes = [name for name in TABULATED if any(name in pair["outcomes"] for pair in pairs)]
    if not outcomes:
        return []

    def show(outcome: str) -> Show:
        return lambda pair: entry(pair["outcomes"].get(outcome))

    columns: dict[str, Show] = {"Contrast": marts.arms}
    columns |= {TABULATED[name]: show(name) for name in outcomes}
    return panels.table(pairs, columns, "paired_contrasts")
