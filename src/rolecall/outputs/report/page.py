"""Puts the sections in order and renders them."""

from collections.abc import Collection
from types import ModuleType

from duckdb import DuckDBPyConnection

from rolecall.outputs.document import html
from rolecall.outputs.document.model import Section
from rolecall.outputs.report.marts import Marts
from rolecall.outputs.report.sections import (
    accounting,
    arms,
    audit,
    comparisons,
    contrasts,
    findings,
    provenance,
    ranks,
)

SECTIONS = (
    findings.findings,
    ranks.leaderboard,
    ranks.cost,
    ranks.means,
    comparisons.comparisons,
    comparisons.slices,
    comparisons.factors,
    audit.audit,
    accounting.accounting,
    arms.first_pass_and_recovery,
    contrasts.contrasts,
    arms.recovery_by_verdict,
    arms.reviewer_gate,
    arms.enforcement_cost,
    arms.repeats,
)
LAST_SECTIONS = (provenance.published, provenance.inputs)


def sections(marts: Marts, studies: Collection[ModuleType] = ()) -> list[Section]:
    """Those for which the logs have something."""
    every = (*SECTIONS, *(study.section for study in studies), *LAST_SECTIONS)
    made = {make: section for make in every if (section := make(marts)).blocks}
    order = list(made)
    # Without a leaderboard, the difference is the answer, and comes before its price.
    if ranks.leaderboard not in made and {ranks.cost, comparisons.comparisons} <= made.keys():
        order.remove(ranks.cost)
        order.insert(order.index(comparisons.comparisons) + 1, ranks.cost)
    return [made[make] for make in order]


def render(connection: DuckDBPyConnection, name: str, studies: Collection[ModuleType] = ()) -> str:
    """The whole page, for the warehouse called `name`. `studies` are their report modules."""
    marts = Marts(connection, studies)
    (info,) = marts.rows("from warehouse_info")
    (totals,) = marts.rows(
        "select count(*) as n_runs, count(*) filter (graded) as n_graded, "
        "count(*) filter (is_simulated) as n_simulated, "
        "count(distinct collection) as n_collections, "
        "(select count(*) from set_aside_records) as n_set_aside from trajectories"
    )
    return html.fill(
        "report",
        name=name,
        info=info,
        totals=totals,
        n_cells=len(marts.cells),
        n_score_only=sum(row["n_score_only"] or 0 for row in marts.rows("from attrition")),
        sections=sections(marts, studies),
    )
