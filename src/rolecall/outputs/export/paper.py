"""What all tables for a paper share. Every number is read from a mart, and only worded."""

from collections.abc import Collection, Mapping, Sequence

from rolecall.common.errors import RolecallError, require_known
from rolecall.common.groups import grouped
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Show, Table
from rolecall.outputs.names import EFFORT, UNNAMED, title
from rolecall.outputs.report.marts import Marts
from rolecall.warehouse.marts import SIMULATED
from rolecall.warehouse.older import advice_to_rebuild
from rolecall.warehouse.rows import Row

# The values wanted in some columns. A column with none is not filtered.
Filters = Mapping[str, Collection[str]]

HOLM_NOTE = (
    "Holm's adjustment is over the m pairs that ask one question, shown here or not: the arms of "
    "an actor, the actors of an arm, or the rest. Intervals are not adjusted."
)
TEST: dict[str, Show] = {
    "Difference": lambda row: estimate(numbers.delta, row["measure"], row, "delta", "interval"),
    "p": lambda row: numbers.p(row["p"]),
}
HOLM: dict[str, Show] = {
    "Holm p (m)": lambda row: (
        numbers.p(row["p_holm"]) + ("" if row["p_holm"] is None else f" ({row['family_size']:,})")
    )
}
VERDICT = TEST | HOLM | {"Verdict": pairs.verdict}


def chosen(marts: Marts, mart: str, order: str, filters: Filters) -> list[Row]:
    rows = marts.rows(f"from {mart} order by {order}" if order else f"from {mart}")
    if not rows:
        raise RolecallError(
            f"The warehouse has no row in {mart}, so there is no table to write."
            + advice_to_rebuild(marts.connection)
        )
    for column, wanted in filters.items():
        known = dict.fromkeys(str(row[column]) for row in rows)
        require_known(wanted, known, f"No such row of {mart} has the {column}")
        rows = [row for row in rows if not wanted or str(row[column]) in wanted]
    return rows


def measured(marts: Marts, mart: str, order: str, filters: Filters) -> list[Row]:
    """What the runs spent is shown only if it is asked for."""
    rows = chosen(marts, mart, f"benchmark_id, {order}", filters)
    results = [row for row in rows if row["measure"] not in EFFORT]
    return rows if filters["measure"] else results or rows


def table(
    marts: Marts,
    caption: str,
    rows: Sequence[Row],
    columns: Mapping[str, Show],
    notes: Sequence[str],
    group: Sequence[str] = ("benchmark_id", "measure"),
) -> Table:
    def word(row: Row, part: str) -> str | None:
        if part == "arm":
            return marts.arm_name(row)
        return title(row[part]) if part == "measure" else row[part]

    def heading(row: Row) -> str:
        parts = (word(row, part) for part in group)
        name = " / ".join(part for part in parts if part and part not in UNNAMED)
        remarks = {"lower is better": row.get("lower_is_better")}
        remarks["simulated"] = marts.is_simulated([row])
        held = ", ".join(remark for remark, holds in remarks.items() if holds)
        return f"{name} ({held})".strip() if held else name

    checks: dict[str, dict[str, None]] = {}
    for finding in marts.alarms.on(*marts.cell_ids(rows)):
        checks.setdefault(finding.status, {})[finding.check_name] = None
    listed = "; ".join(f"{status}: {', '.join(names)}" for status, names in checks.items())
    return Table.of(
        [row for alike in grouped(rows, group) for row in alike],
        {"": heading, **columns},
        n_grouping=1,
        caption=f"{SIMULATED} {caption}" if marts.is_simulated(rows) else caption,
        notes=[*notes, *([f"Audit findings on these cells ({listed})."] if checks else [])],
    )


def estimate(spell: numbers.Spell, measure: str, row: Row, column: str, interval: str) -> str:
    values = (row[column], row[f"{interval}_low"], row[f"{interval}_high"])
    if spell is numbers.mean:
        spell = numbers.apart(measure, *values)
    shown = ["n/a" if value is None else spell(measure, value) for value in values]
    return numbers.UNKNOWN if row[column] is None else "{} [{}, {}]".format(*shown)


def mean(side: str) -> Show:
    return lambda row: numbers.mean(row["measure"], row[side])


def compared_mean(side: int) -> Show:
    """X's or Y's, with the digits that show their difference."""
    return lambda row: (
        numbers.UNKNOWN if row["delta"] is None else pairs.means(row)[side].removesuffix("%")
    )
