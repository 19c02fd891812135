"""Arranges the report: a chapter for each benchmark, then what holds for them all."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from duckdb import DuckDBPyConnection

from rolecall.common.terminal import counted
from rolecall.outputs.document import html
from rolecall.outputs.document.model import (
    SIMULATED,
    Block,
    Claim,
    Fold,
    Item,
    Note,
    Plain,
    Section,
    Table,
)
from rolecall.outputs.names import UNNAMED
from rolecall.outputs.report.answer import answer
from rolecall.outputs.report.marts import CELL, Marts
from rolecall.outputs.report.sections import (
    accounting,
    arms,
    checks,
    comparisons,
    ranks,
    reviews,
    team,
)
from rolecall.warehouse.rows import Row

MAX_DETAILED = 60  # Benchmarks. The rest give only their answers.
MAX_ON_SCREEN = 2

# Each is given the marts of one benchmark. The studies' own sections come between the two.
SECTIONS = (
    ranks.leaderboard,
    comparisons.comparisons,
    reviews.judge,
    ranks.cost,
    comparisons.factors,
)
LATER_SECTIONS = (
    team.team,
    reviews.annotations,
    arms.first_pass_and_recovery,
    ranks.means,
    comparisons.slices,
    comparisons.contrasts,
    arms.recovery_by_verdict,
    arms.reviewer_gate,
    arms.enforcement_cost,
    arms.repeats,
)


@dataclass(frozen=True)
class Chapter:
    anchor: str
    benchmark: str  # Empty if the logs name none.
    subtitle: str
    is_simulated: bool
    answer: Sequence[Block]
    sections: Sequence[Section]

    @property
    def title(self) -> str:
        return self.benchmark or "Results"

    @property
    def headline(self) -> Block:
        return next((block for block in self.answer if isinstance(block, Claim)), self.answer[0])


def _chapters(marts: Marts, studies: Collection[ModuleType] = ()) -> list[Chapter]:
    """Each has the sections for which its logs have something. Of several, each opens one."""
    every = (*SECTIONS, *(study.section for study in studies), *LATER_SECTIONS)
    benchmarks = dict.fromkeys(cell["benchmark_id"] for cell in marts.cells)
    found = []
    for number, name in enumerate(benchmarks, 1):
        own = marts.within(name)
        made = [make(own) for make in every if number <= MAX_DETAILED]
        sections = [
            replace(section, is_open=at == 0 or (section.is_open and len(benchmarks) == 1))
            for at, section in enumerate(section for section in made if section.blocks)
        ]
        size = counted(sum(cell["n"] for cell in own.cells), "run")
        size += f" in {len(own.cells):,} cells" if own.cells[1:] else ""
        subtitle = ", ".join(filter(None, (size, own.where(own.cells[0], is_shared=True))))
        title, is_simulated = "" if name in UNNAMED else name, own.is_simulated(own.cells)
        told = [*answer(own), *_whole_names(own)]
        found.append(Chapter(f"b{number}", title, subtitle, is_simulated, told, sections))
    return found


def _whole_names(marts: Marts) -> list[Block]:
    used = dict.fromkeys(cell[part] for cell in marts.cells for part in CELL)
    rows = [(marts.names.short[name], name) for name in used if name in marts.names.short]
    return [Fold("Names in full", [Table.written(["Here", "In the logs"], rows)])] if rows else []


def _appendices(marts: Marts, studies: Collection[ModuleType] = ()) -> list[Section]:
    of_studies = (study.appendix for study in studies if hasattr(study, "appendix"))
    every = (checks.audit, accounting.runs, *of_studies, checks.published, accounting.inputs)
    return [section for make in every if (section := make(marts)).blocks]


@dataclass(frozen=True)
class Report:
    name: str
    info: Row
    totals: Row
    chapters: Sequence[Chapter]
    appendices: Sequence[Section]

    @property
    def alarms(self) -> str:
        """How many checks fail or warn."""
        blocks = (block for section in self.appendices for block in section.blocks)
        statuses = Counter(block.status for block in blocks if isinstance(block, Item))
        failed = f", {statuses['fail']:,} failed" if statuses["fail"] else ""
        n = statuses["fail"] + statuses["warn"]
        return f"{counted(n, 'check')}{failed}" if n else ""

    def page(self) -> str:
        return html.fill("report", **vars(self), alarms=self.alarms, max_detailed=MAX_DETAILED)

    def screen(self) -> list[Plain]:
        """The headline of the first few benchmarks."""
        topics: list[Plain] = []
        for chapter in self.chapters[:MAX_ON_SCREEN]:
            first = chapter.headline
            lines: list[Plain] = [first] if isinstance(first, str | Note) else []
            if isinstance(first, Claim):
                lines = [first.sentence, Note(f"{first.size} {first.unit} · {first.evidence}")]
                lines += [Note(first.caveat, "warning")] if first.caveat else []
            topics.append(Item("", chapter.title, blocks=lines))
        if more := len(self.chapters[MAX_ON_SCREEN:]):
            topics.append(f"The page has {counted(more, 'more benchmark')}.")
        checks = f"The audit has warnings from {self.alarms}. Read them before you quote a result."
        return [
            *([SIMULATED] if self.info["has_simulated_data"] else []),
            *topics,
            *([Note(checks, "warning")] if self.alarms else []),
        ]


def read(
    connection: DuckDBPyConnection,
    db: Path,
    studies: Collection[ModuleType] = (),
    *,
    shortens: bool = True,
) -> Report:
    """The report on the warehouse at `db`. `studies` are their report modules."""
    marts = Marts(connection, studies, str(db), shortens)
    (info,) = marts.rows("from warehouse_info")
    (totals,) = marts.rows(
        "select count(*) as n_runs, count(*) filter (graded) as n_graded, "
        "count(*) filter (is_simulated) as n_simulated, "
        "(select sum(n_score_only) from attrition) as n_score_only, "
        "count(*) filter (is_score_only and trajectory_id in (select trajectory_id from scores)) "
        "as n_scored, "
        "(select count(*) from set_aside_records) as n_set_aside from trajectories"
    )
    return Report(db.name, info, totals, _chapters(marts, studies), _appendices(marts, studies))
