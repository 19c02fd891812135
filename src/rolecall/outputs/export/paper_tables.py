"""The cell and contrast tables for a paper. Every number is read from a mart, and only worded."""

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.values import percent
from rolecall.outputs.export.typeset import MISSING, PaperRow, PaperTable
from rolecall.outputs.export.wording import (
    GROUP,
    Filters,
    caption,
    chosen,
    count,
    fraction,
    names,
    open_findings,
    p_value,
)
from rolecall.outputs.names import Names
from rolecall.warehouse.rows import Row, records

SCOPE = (*GROUP, "arm", "vs_collection", "vs_arm")

# Heading, then the columns of the rate, its numerator and its denominator.
RATES = (
    ("First pass", "first_pass_accuracy", "n_first_pass_right", "n_with_first_pass"),
    ("Recovery", "recovery_rate", "n_recovered", "n_first_pass_wrong"),
    ("Final", "final_accuracy", "n_correct", "n_with_outcome"),
)
CELL_NOTE = (
    "First pass is over the runs that have one, and final over all runs, with an ungraded run "
    "counted wrong. Recovery is over runs with a wrong first pass, so it describes and does not "
    "show cause. Intervals are Wilson's."
)
FINAL_NOTE = "Final is over all runs, with an ungraded run counted wrong. Intervals are Wilson's."
CONTRAST_NOTE = (
    "In X vs Y, X is the baseline. "
    "Pairs are matched on the problem. Intervals are Newcombe's and p is McNemar's exact test, "
    "two-sided. Holm's adjustment is over the m contrasts of a benchmark, actor and outcome in "
    "the warehouse, shown here or not."
)
CLUSTERED_CELL = "Problems were run more than once or come in clusters, so intervals are clustered."
CLUSTERED_CONTRAST = (
    "With repeats, a problem counts by the share of its runs that are right, and the interval "
    "and p come from a paired t-test over problems."
)


def cell_table(warehouse: DuckDBPyConnection, filters: Filters) -> PaperTable:
    # In the first release, every run had an outcome.
    cells = [
        {"n_with_outcome": cell["n"]} | cell
        for cell in _grouped(warehouse, "cell_summary", "cell_order", filters)
    ]
    if all(cell["final_accuracy"] is None for cell in cells):
        raise RolecallError("These runs have no pass or fail; try `rolecall export leaderboard`.")
    has_first_pass = any(cell["n_with_first_pass"] for cell in cells)
    named = names(warehouse)
    caveats = _caveats(warehouse, [rate for _, rate, *_ in RATES] + ["attrition_rate"])
    rows = [
        PaperRow(
            _group(cell),
            [
                named.arm(cell["cell_id"]),
                *(_rate(cell, *columns) for _, *columns in RATES),
                fraction(cell["n_ungraded"], cell["n"]),
            ],
            caveats.get(_scope(cell), [])
            + [CLUSTERED_CELL]
            * (cell["has_repeats"] or cell.get("interval_method") == "clustered"),
        )
        for cell in cells
    ]
    return PaperTable(
        caption("Accuracy by arm: k/n, percent [95% interval].", cells),
        ["Arm", *(heading for heading, *_ in RATES), "Ungraded"],
        rows,
        [CELL_NOTE if has_first_pass else FINAL_NOTE, *open_findings(warehouse, cells)],
    )


def contrast_table(warehouse: DuckDBPyConnection, outcome: str, filters: Filters) -> PaperTable:
    filters = {"outcome": [outcome], **filters}
    contrasts = _grouped(warehouse, "paired_contrasts", "contrast_order", filters)
    caveats = _caveats(warehouse, [f"{outcome}_delta", f"{outcome}_p"])
    named = names(warehouse)
    meanings = warehouse.execute("select outcome, description from reference.contrast_outcomes")
    meaning = dict(meanings.fetchall())[outcome]
    rows = [
        PaperRow(
            _group(row),
            _contrast_cells(row, named),
            caveats.get(_scope(row), []) + [CLUSTERED_CONTRAST] * (row["method"] == "clustered"),
        )
        for row in contrasts
    ]
    title = f"Paired contrasts, as Y less X in percentage points [95% interval]. {meaning}"
    return PaperTable(
        caption(title, contrasts),
        ["X vs Y", "X right", "Y right", "X only", "Y only", "Difference", "p", "Holm p (m)"],
        rows,
        [CONTRAST_NOTE, *open_findings(warehouse, contrasts)],
    )


def _contrast_cells(row: Row, named: Names) -> list[str]:
    elsewhere = "" if row["vs_collection"] == row["collection"] else f" ({row['vs_collection']})"
    family = "" if row["p_holm"] is None else f" ({row['holm_family_size']})"
    return [
        f"{named.arm(row['x_cell_id'])} vs {named.arm(row['y_cell_id'])}{elsewhere}",
        fraction(row["x_right"], row["n"]),
        fraction(row["y_right"], row["n"]),
        count(row["x_only"]),
        count(row["y_only"]),
        _estimate(row["delta"], row["interval_low"], row["interval_high"], "+.1f"),
        p_value(row["p"]),
        p_value(row["p_holm"]) + family,
    ]


def _grouped(warehouse: DuckDBPyConnection, mart: str, order: str, filters: Filters) -> list[Row]:
    rows = chosen(warehouse, mart, order, filters)
    # A group's rows go together, in the order in which the groups first appear.
    groups = list(dict.fromkeys(map(_group, rows)))
    return sorted(rows, key=lambda row: groups.index(_group(row)))


def _caveats(warehouse: DuckDBPyConnection, metrics: list[str]) -> dict[object, list[str]]:
    query = "from main.figures where caveat is not null and vs_actor_model is null order by all"
    found: dict[object, list[str]] = {}
    for figure in records(warehouse, query):
        if figure["metric"] in metrics:
            found.setdefault(_scope(figure), []).append(figure["caveat"])
    return found


def _group(row: Row) -> str:
    name = " / ".join(row[part] or MISSING for part in GROUP)
    return f"{name} (simulated)" if row["is_simulated"] else name


def _scope(row: Row) -> tuple[object, ...]:
    return tuple(row.get(part) for part in SCOPE)


def _rate(cell: Row, rate: str, k: str, n: str) -> str:
    if cell[rate] is None:
        return MISSING
    estimate = _estimate(cell[rate], cell[f"{rate}_low"], cell[f"{rate}_high"], ".1f")
    return f"{fraction(cell[k], cell[n])}, {estimate}"


def _estimate(value: float | None, low: float | None, high: float | None, form: str) -> str:
    shown = [
        MISSING if each is None else format(percent(each), form) for each in (value, low, high)
    ]
    return MISSING if value is None else "{} [{}, {}]".format(*shown)
