"""The tables for a paper on results: accuracy, ranks, and differences between cells."""

from dataclasses import replace
from functools import partial

from rolecall.common.errors import RolecallError
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Entry, Show, Table
from rolecall.outputs.export import paper
from rolecall.outputs.report.marts import PLACE, Marts
from rolecall.outputs.report.panels import Rate, count, ratio
from rolecall.outputs.report.sections import arms, ranks
from rolecall.warehouse.rows import Row

RATES = {"First pass": arms.FIRST_PASS, "Recovery": arms.RECOVERY, "Final": arms.FINAL}
CELL_NOTE = (
    "First pass is over the runs that have one, and final over all runs, with an ungraded run "
    "counted wrong. Recovery is over runs with a wrong first pass, so it describes and does not "
    "show cause. Intervals are Wilson's."
)
FINAL_NOTE = "Final is over all runs, with an ungraded run counted wrong. Intervals are Wilson's."
CLUSTERED_CELL = (
    "Problems were run more than once or come in clusters, so intervals are clustered, and every "
    "problem weighs the same."
)
CONTRAST_NOTE = (
    f"In X vs Y, X is the baseline. Pairs are matched on the problem.{{}} {paper.HOLM_NOTE}"
)
COUNTS_TEST = "Intervals are Tango's and p is McNemar's exact test, two-sided."
CLUSTERED_CONTRAST = f"{pairs.SHARES} The interval and p come from a paired t-test."
COMPARISON_NOTE = (
    "In X vs Y, X is the baseline, and the verdict is on Y. Means are over the n problems that "
    f"they share; accuracy is in percent. {paper.HOLM_NOTE}"
)
LEADERBOARD_NOTE = (
    "A mean is over problems, with repeats averaged first; accuracy is in percent. The rank's "
    "interval holds the ranks that the paired tests, after Holm's adjustment, do not rule out."
)
UNPRICED_NOTE = "USD/pass takes a run without a price to have cost the mean of those with one."
FACTOR_NOTE = (
    "A main effect is the change from one level to another within each of n problems, averaged "
    "evenly over the other factors; accuracy is in points. An interaction (by) is how much the "
    "first step's effect changes with the second step. Neither intervals nor p are adjusted."
)


def cells(marts: Marts, filters: paper.Filters) -> Table:
    rows = paper.chosen(marts, "cell_summary", "cell_order", filters)
    if all(row["final_accuracy"] is None for row in rows):
        raise RolecallError("These runs have no pass or fail; try `rolecall export leaderboard`.")

    def name(row: Row) -> Entry:
        is_clustered = row["has_repeats"] or row["interval_method"] == "clustered"
        return Entry(marts.arm_name(row), caveat=CLUSTERED_CELL if is_clustered else None)

    def entry(rate: Rate, row: Row) -> Entry:
        text = paper.estimate(numbers.mean, "pass", row, rate.column, rate.column)
        if row[rate.column] is not None:
            text = f"{rate.of(marts, 'cell_summary').counts(row)}, {text}"
        return Entry(text, caveat=marts.caveat(row, "cell_summary", rate.column))

    columns: dict[str, Show] = {"Arm": name}
    columns |= {head: partial(entry, rate) for head, rate in RATES.items()}
    columns["Ungraded"] = lambda row: Entry(
        numbers.ratio(row["n_ungraded"], row["n"]),
        caveat=marts.caveat(row, "cell_summary", "attrition_rate"),
    )
    note = CELL_NOTE if any(row["n_with_first_pass"] for row in rows) else FINAL_NOTE
    caption = "Accuracy by arm: k/n, percent [95% interval]."
    return paper.table(marts, caption, rows, columns, [note], PLACE)


def contrasts(marts: Marts, filters: paper.Filters, outcome: str) -> Table:
    found = paper.chosen(
        marts, "paired_contrasts", "contrast_order", {"outcome": [outcome], **filters}
    )
    meanings = {row["outcome"]: row for row in marts.rows("from reference.contrast_outcomes")}

    def name(row: Row) -> Entry:
        elsewhere = (
            "" if row["vs_collection"] == row["collection"] else f" ({row['vs_collection']})"
        )
        return Entry(marts.arms(row) + elsewhere, caveat=row["caveat"])

    columns: dict[str, Show] = {
        "X vs Y": name,
        "X right": lambda row: Entry(
            numbers.ratio(row["x_right"], row["n"]),
            caveat=CLUSTERED_CONTRAST if row["method"] == "clustered" else None,
        ),
        "Y right": ratio("y_right", "n"),
        "X only": count("x_only"),
        "Y only": count("y_only"),
    }
    caption = "Paired contrasts, as Y less X in percentage points [95% interval]. "
    caption += meanings[outcome]["description"]
    rows = [pairs.contrast(row) for row in found]
    has_counts = any(row["method"] != "clustered" for row in found)
    note = CONTRAST_NOTE.format(f" {COUNTS_TEST}" if has_counts else "")
    return paper.table(marts, caption, rows, columns | paper.TEST | paper.HOLM, [note], PLACE)


def leaderboard(marts: Marts, filters: paper.Filters) -> Table:
    rows = paper.measured(marts, "leaderboard", "measure_order, rank nulls last, cell_id", filters)
    columns: dict[str, Show] = {
        "Cell": lambda row: Entry(marts.names.cell(row["cell_id"]), caveat=row["caveat"]),
        "Rank": lambda row: (
            numbers.count(row["rank"])
            + ("" if row["rank_low"] is None else f" [{row['rank_low']}, {row['rank_high']}]")
        ),
        "Mean": lambda row: paper.estimate(numbers.mean, row["measure"], row, "mean", "interval"),
        "Problems": count("n_problems"),
        "Measured": ratio("n_measured", "n_runs"),
        "USD/run": lambda row: numbers.amount(row["mean_cost_usd"]),
        "USD/pass": lambda row: numbers.amount(row["cost_per_pass"]),
        "Priced": lambda row: numbers.ratio(row["n_priced"] or None, row["n_runs"]),
        "Frontier": lambda row: {True: "yes", False: "no"}.get(
            row["is_on_cost_frontier"], numbers.UNKNOWN
        ),
    }
    notes = [LEADERBOARD_NOTE, *([ranks.FRONTIER] if any(row["n_priced"] for row in rows) else [])]
    if any(0 < row["n_priced"] < row["n_runs"] and row["cost_per_pass"] for row in rows):
        notes.append(UNPRICED_NOTE)
    caption = "Leaderboard: rank [interval] and mean [95% interval]."
    return paper.table(marts, caption, rows, columns, notes)


def comparisons(marts: Marts, filters: paper.Filters, baseline: bool) -> Table:
    rows = paper.measured(marts, "comparisons", "measure_order, pair_order", filters)
    rows = [row for row in rows if row["is_with_baseline"] or not baseline]

    columns: dict[str, Show] = {
        "X vs Y": lambda row: replace(marts.pair(row), caveat=row["caveat"]),
        "n": count("n"),
        "X": paper.compared_mean(0),
        "Y": paper.compared_mean(1),
    }
    columns |= paper.VERDICT
    caption = "Paired comparisons, as Y less X [95% interval]."
    return paper.table(marts, caption, rows, columns, [COMPARISON_NOTE])


def factor_effects(marts: Marts, filters: paper.Filters) -> Table:
    rows = paper.measured(
        marts, "factor_effects", "collection, measure_order, effect_order", filters
    )
    columns: dict[str, Show] = {
        "Effect": lambda row: ", by ".join(filter(None, marts.names.effect(row))),
        "n": count("n"),
    }
    caption = "Factor effects, as Y less X [95% interval], for a step from X to Y."
    # A factor's design lies within one collection; ranks and pairs span them.
    group = ("collection", "benchmark_id", "measure")
    return paper.table(marts, caption, rows, columns | paper.TEST, [FACTOR_NOTE], group)
