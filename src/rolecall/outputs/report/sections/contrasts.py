"""The forest plot."""

from rolecall.outputs.report import charts, panels, wording
from rolecall.outputs.report.blocks import Block, Column, Entry, Heading, Panel, Plot, Section, Text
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
    adds = """where benchmark_id in (select benchmark_id from cell_summary
        where n_with_first_pass > 0 or (n_ungraded > 0 and final_accuracy is not null))"""
    rows = marts.rows(
        f"from {MART} {adds if marts.has('comparisons') else ''} order by contrast_order, outcome"
    )
    pairs = [
        group[0] | {"outcomes": {row["outcome"]: row for row in group}}
        for group in grouped(rows, SCOPE)
    ]
    groups = grouped(pairs, (*PLACE, "vs_collection"))
    within = [group for group in groups if group[0]["collection"] == group[0]["vs_collection"]]
    across = [group for group in groups if group[0]["collection"] != group[0]["vs_collection"]]

    def draw(group: list[Row]) -> Panel:
        return _panel(marts, group)

    blocks = panels.panels(within, draw, MART, n_open=2)
    if across:
        blocks += [
            Heading("Across collections"),
            Text("These differences include whatever else changed between the collections."),
            *panels.panels(across, draw, MART, n_open=0 if within else 2),
        ]
    return Section(
        "contrasts",
        "Contrasts",
        "Two arms of one actor on the same problems. In X vs Y, a difference is Y less X, in "
        "points, with a 95% interval. Each p is Holm-adjusted over one benchmark, actor and "
        "outcome; the intervals are not adjusted.",
        blocks,
    )


def _panel(marts: Marts, pairs: list[Row]) -> Panel:
    shown = pairs[: panels.MAX_PLOT_ROWS]
    plotted = [row for pair in shown for name, row in pair["outcomes"].items() if name in PLOTTED]
    limit = panels.axis_limit(
        [row[column] for row in plotted for column in ("delta", "interval_low", "interval_high")]
    )
    columns = [
        _column(marts, shown, outcome, limit)
        for outcome in PLOTTED
        if any(row["outcome"] == outcome and row["n"] for row in plotted)
    ]
    blocks: list[Block] = [Plot([_label(marts, it) for it in shown], columns)] if columns else []
    blocks += panels.left_out(len(pairs), len(shown), "contrast", MART)
    if any(row["method"] == "clustered" for row in plotted):
        blocks.append(Text(wording.SHARES))
    blocks += panels.fold("Scored in other ways", _other_scorings(marts, shown))
    return panels.panel(marts, pairs, blocks, flag=True)


def _column(marts: Marts, pairs: list[Row], outcome: str, limit: float) -> Column:
    rows = [pair["outcomes"].get(outcome) for pair in pairs]
    estimates = [
        charts.Estimate(
            i, row["delta"], row["interval_low"], row["interval_high"], marts.colour(row["vs_arm"])
        )
        for i, row in enumerate(rows)
        if row and row["delta"] is not None
    ]
    chart = charts.intervals(estimates, len(rows), -limit, limit)
    ticks = [wording.signed(round(100 * limit) * side) for side in (-1, 0, 1)]
    return Column(*PLOTTED[outcome], chart, ticks, [_entry(row) for row in rows])


def _other_scorings(marts: Marts, pairs: list[Row]) -> list[Block]:
    outcomes = [name for name in TABULATED if any(name in pair["outcomes"] for pair in pairs)]
    if not outcomes:
        return []

    def show(outcome: str) -> panels.Show:
        return lambda pair: _entry(pair["outcomes"].get(outcome))

    columns: dict[str, panels.Show] = {"Contrast": marts.arms}
    columns |= {TABULATED[name]: show(name) for name in outcomes}
    return panels.table(pairs, columns, MART, numeric=range(1, len(columns)))


def _label(marts: Marts, pair: Row) -> Entry:
    return Entry(marts.arms(pair), colour=marts.colour(pair["vs_arm"]))


def _entry(row: Row | None) -> Entry:
    if row is None or row["delta"] is None:
        return Entry(wording.UNKNOWN, details=["no pairs"])
    details = [
        " vs ".join(wording.ratio(row[side], row["n"]) for side in ("x_right", "y_right")),
        wording.delta_interval(row["interval_low"], row["interval_high"]),
    ]
    p = wording.p_value(row["p_holm"])
    return Entry(wording.points(row["delta"]), p, details, caveat=row["caveat"])
