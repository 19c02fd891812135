"""The forest plot."""

from dataclasses import replace

from rolecall.outputs.document.model import Block, Entry, Heading, Panel, Plot, Section, Show
from rolecall.outputs.pairs import SHARES, contrast, entry
from rolecall.outputs.report import measures, panels
from rolecall.outputs.report.marts import PLACE, SCOPE, Marts, Row, grouped

MART = "paired_contrasts"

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


def contrasts(marts: Marts) -> Section:
    # Where every run was graded and none has a first pass, `comparisons` says it all.
    rows = marts.rows(
        f"""from {MART} where not exists (from comparisons) or benchmark_id in (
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

    def draw(group: list[Row]) -> Panel:
        return _panel(marts, group)

    blocks = panels.panels(within, draw, MART)
    if across:
        blocks += [
            Heading("Across collections"),
            ("These differences include whatever else changed between the collections."),
            *panels.panels(across, draw, MART, n_open=0 if within else 2),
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


def _panel(marts: Marts, pairs: list[Row]) -> Panel:
    shown = pairs[: panels.MAX_PLOT_ROWS]
    plotted = [row for pair in shown for name, row in pair["outcomes"].items() if name in PLOTTED]
    colours = [marts.colour(pair["vs_arm"]) for pair in shown]
    columns = []
    for outcome, (title, definition) in PLOTTED.items():
        rows = [pair["outcomes"].get(outcome) for pair in shown]
        if any(row and row["n"] for row in rows):
            column = measures.column(rows, colours, measures.axis(plotted))
            columns.append(replace(column, title=title, definition=definition))
    blocks: list[Block] = (
        [Plot([_label(marts, pair) for pair in shown], columns)] if columns else []
    )
    blocks += panels.left_out(len(pairs), len(shown), "contrast", MART)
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
    return panels.table(pairs, columns, MART)


def _label(marts: Marts, pair: Row) -> Entry:
    return Entry(marts.arms(pair), colour=marts.colour(pair["vs_arm"]))
