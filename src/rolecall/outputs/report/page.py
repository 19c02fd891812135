"""Puts the sections in order and renders them."""

import re
from collections.abc import Collection
from types import ModuleType

from duckdb import DuckDBPyConnection
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rolecall.common.terminal import visible
from rolecall.outputs.report import wording
from rolecall.outputs.report.blocks import Section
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

MAX_NAME = 200  # Characters. A runaway field of a log must not bury the page.
MAX_PROSE = 2000
MAX_UNBROKEN = 16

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
    page = _environment().get_template("page.html.jinja")
    return page.render(
        name=name,
        info=info,
        totals=totals,
        n_cells=len(marts.cells),
        n_score_only=sum(row.get("n_score_only") or 0 for row in marts.rows("from attrition")),
        sections=sections(marts, studies),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("rolecall.outputs.report"),
        autoescape=True,
        finalize=_plain,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "breakable": _breakable,
        "counted": wording.counted,
        "kind": lambda block: type(block).__name__,
        "mark": wording.footnote_mark,
        "number": wording.number,
        "prose": _prose,
        "words": wording.words,
    }
    return environment


def _plain(value: object) -> object:
    """Spells out control and direction characters, which HTML escaping lets through."""
    return value if isinstance(value, Markup) else visible(value, MAX_NAME)


def _breakable(name: str) -> Markup:
    """A long name may wrap after an underscore, in preference to the middle of a word."""
    text = Markup.escape(visible(name, MAX_NAME))
    return text.replace("_", Markup("_<wbr>")) if len(name) > MAX_UNBROKEN else text


def _prose(text: str) -> Markup:
    """A sentence, with what stands between backticks set as code."""
    parts = re.split(r"`([^`]+)`", visible(text, MAX_PROSE))
    return Markup().join(
        Markup("<code>{}</code>").format(part) if i % 2 else part for i, part in enumerate(parts)
    )
