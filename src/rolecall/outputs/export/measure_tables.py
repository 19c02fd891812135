"""The leaderboard, comparisons and factor effects for a paper, worded from their marts."""

from collections.abc import Callable, Sequence

from duckdb import DuckDBPyConnection

from rolecall.outputs import measures
from rolecall.outputs.export.typeset import MISSING, PaperRow, PaperTable
from rolecall.outputs.export.wording import (
    Filters,
    caption,
    chosen,
    fraction,
    names,
    open_findings,
    p_value,
)
from rolecall.warehouse.rows import Row

LEADERBOARD_NOTE = (
    "A mean is over problems, with repeats averaged first; accuracy is in percent. The rank's "
    "interval holds the ranks that the paired tests, after Holm's adjustment, do not rule out."
)
FRONTIER_NOTE = (
    "A cell is on the frontier if no other is as good for less, or better for as little."
)
COMPARISON_NOTE = (
    "In X vs Y, X is the baseline, and the verdict is on Y. Means are over the n problems that "
    "they share; accuracy is in percent. Holm's adjustment is over the m pairs of a benchmark and "
    "measure in the warehouse, shown here or not. Intervals are not adjusted."
)
FACTOR_NOTE = (
    "A main effect is the change from one level to another within each of n problems, averaged "
    "evenly over the other factors; accuracy is in points. An interaction (by) is how much the "
    "first step's effect changes with the second step. Neither intervals nor p are adjusted."
)


def leaderboard_table(warehouse: DuckDBPyConnection, filters: Filters) -> PaperTable:
    rows = _rows(warehouse, "leaderboard", "benchmark_id, measure_order, rank, cell_id", filters)
    name = names(warehouse).cell

    def cells(row: Row) -> list[str]:
        ranks = "" if row["rank_low"] is None else f" [{row['rank_low']}, {row['rank_high']}]"
        costs = (row["mean_cost_usd"], row["cost_per_pass"])
        return [
            name(row["cell_id"]),
            f"{row['rank']}{ranks}",
            _estimate(row, "mean", measures.mean),
            str(row["n_problems"]),
            fraction(row["n_measured"], row["n_runs"]),
            *(MISSING if it is None else measures.amount(it) for it in costs),
            fraction(row["n_priced"] or None, row["n_runs"]),
            {True: "yes", False: "no", None: MISSING}[row["is_on_cost_frontier"]],
        ]

    header = ["Cell", "Rank", "Mean", "Problems", "Measured", "USD/run", "USD/pass", "Priced"]
    notes = [LEADERBOARD_NOTE] + [FRONTIER_NOTE] * any(row["n_priced"] for row in rows)
    title = "Leaderboard: rank [interval] and mean [95% interval]."
    return _table(warehouse, title, [*header, "Frontier"], rows, cells, notes)


def comparison_table(
    warehouse: DuckDBPyConnection, filters: Filters, *, only_baseline: bool
) -> PaperTable:
    rows = _rows(warehouse, "comparisons", "benchmark_id, measure_order, pair_order", filters)
    rows = [row for row in rows if row["is_with_baseline"] or not only_baseline]
    sides = names(warehouse).sides

    def cells(row: Row) -> list[str]:
        x, y, shared = sides(row)
        means = (row["x_mean"], row["y_mean"])
        family = "" if row["p_holm"] is None else f" ({row['holm_family_size']})"
        return [
            f"{x} vs {y}" + (f" ({shared})" if shared else ""),
            str(row["n"]),
            *(MISSING if it is None else measures.mean(row["measure"], it) for it in means),
            _estimate(row, "delta", measures.delta),
            p_value(row["p"]),
            p_value(row["p_holm"]) + family,
            row["verdict"] or MISSING,
        ]

    header = ["X vs Y", "n", "X", "Y", "Difference", "p", "Holm p (m)", "Verdict"]
    title = "Paired comparisons, as Y less X [95% interval]."
    return _table(warehouse, title, header, rows, cells, [COMPARISON_NOTE])


def factor_table(warehouse: DuckDBPyConnection, filters: Filters) -> PaperTable:
    order = "benchmark_id, collection, measure_order, effect_order"
    rows = _rows(warehouse, "factor_effects", order, filters)
    effect = names(warehouse).effect

    def cells(row: Row) -> list[str]:
        name = ", by ".join(filter(None, effect(row)))
        return [name, str(row["n"]), _estimate(row, "delta", measures.delta), p_value(row["p"])]

    title = "Factor effects, as Y less X [95% interval], for a step from X to Y."
    return _table(warehouse, title, ["Effect", "n", "Difference", "p"], rows, cells, [FACTOR_NOTE])


def _rows(warehouse: DuckDBPyConnection, mart: str, order: str, filters: Filters) -> list[Row]:
    """What the runs spent is shown only if it is asked for."""
    rows = chosen(warehouse, mart, order, filters)
    results = [row for row in rows if row["measure"] not in measures.EFFORT]
    return rows if filters["measure"] else results or rows


def _table(
    warehouse: DuckDBPyConnection,
    title: str,
    header: Sequence[str],
    rows: Sequence[Row],
    cells: Callable[[Row], list[str]],
    notes: Sequence[str],
) -> PaperTable:
    lines = [
        PaperRow(_group(it), cells(it), [it["caveat"]] if it.get("caveat") else []) for it in rows
    ]
    return PaperTable(
        caption(title, rows), header, lines, [*notes, *open_findings(warehouse, rows)]
    )


def _group(row: Row) -> str:
    # A factor's design lies within one collection; ranks and pairs span them.
    parts = [row["collection"]] * ("factor" in row) + [row["benchmark_id"]]
    named = [part for part in parts if part not in ("default", "unknown")]
    remarks = ["lower is better"] * row["lower_is_better"] + ["simulated"] * bool(
        row["is_simulated"]
    )
    name = " / ".join([*named, measures.title(row["measure"])])
    return f"{name} ({', '.join(remarks)})" if remarks else name


def _estimate(row: Row, column: str, word: Callable[[str, float], str]) -> str:
    values = (row[column], row["interval_low"], row["interval_high"])
    shown = [MISSING if it is None else word(row["measure"], it) for it in values]
    return MISSING if row[column] is None else "{} [{}, {}]".format(*shown)
