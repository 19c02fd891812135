"""Runs a plan on a landing: fills the template's tables, then runs the data tests."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.building.layout import CATALOG
from rolecall.building.plan.per_part import run_per_part
from rolecall.building.plan.steps import Plan, Step
from rolecall.common.sessions import configure_session
from rolecall.common.terminal import Report
from rolecall.intake.landing import EMPTY
from rolecall.intake.workers import Workers
from rolecall.warehouse.connection import connect, memory_limit, set_variables
from rolecall.warehouse.rows import literal

ROW_GROUP_ROWS = 16_384
# Planning a step uses one core, so steps run side by side: few on a large landing, for memory.
SMALL_LANDING_BYTES = 256 * 2**20
SESSIONS_IF_SMALL, SESSIONS_IF_LARGE = 4, 2
# Below this, a step costs more to plan and to share among threads than to run.
TINY_LANDING_BYTES = 2**20
_PASSES_IF_TINY = """build_side_probe_side cte_inlining deliminator empty_result_pullup
    expression_rewriter filter_pushdown in_clause join_order statistics_propagation top_n
    unused_columns"""
# From here on, filling the template's small blocks would cost more than copying it to usual ones.
WIDE_BLOCKS_FROM_BYTES = 8 * 2**20


@dataclass(frozen=True)
class Problem:
    """A step that did not simply succeed."""

    name: str
    status: str  # warn or fail (data tests), or error
    message: str = ""
    description: str = ""
    n_rows: int = 0
    sql: str = ""


def run_plan(
    plan: Plan,
    path: Path,
    landing: Path,
    formats: Collection[str],
    report: Report,
    workers: Workers | None = None,
    variables: Mapping[str, str] | None = None,
) -> list[Problem]:
    """Writes the warehouse at `path`. The tables of formats not in `formats` stay empty.

    `variables` are those of `--text parquet`, which needs the results of the parts as files.
    """
    absent = {step.format for step in plan.steps if step.format}.difference(formats)
    steps = [step.without(absent) for step in plan.steps if step.format not in absent]
    models = [model for model in plan.per_part if any(step.reads(model) for step in steps)]
    with workers or Workers() as pool:  # Closed first, as the tables need their memory.
        results = run_per_part(models, landing, pool, report, always=bool(variables))
    steps = [step.reading(results) for step in steps]
    used = {name for step in steps for name in (step.name, *step.parents)}
    n_bytes = sum(part.stat().st_size for part in landing.glob("*/*.parquet"))
    path.write_bytes(plan.template)
    if n_bytes >= WIDE_BLOCKS_FROM_BYTES:
        _widen_blocks(path)
    with _building(path) as database:
        for step in plan.steps:
            if step.kind == "seed" and step.name not in used:
                database.execute(f"truncate {step.relation}")

        def open_session() -> DuckDBPyConnection:
            session = database.cursor()
            session.execute(f"use {CATALOG}")
            configure_session(session)
            set_variables(session, landing, variables)
            return session

        if n_bytes < TINY_LANDING_BYTES:
            steps = _plan_lightly(database, steps)
        wanted = SESSIONS_IF_SMALL if n_bytes < SMALL_LANDING_BYTES else SESSIONS_IF_LARGE
        n_sessions = min(os.cpu_count() or 1, wanted)
        empty = _empty_landed(landing) | {
            step.relation for step in plan.steps if step.format in absent and step.kind == "table"
        }
        return _run_steps(steps, [open_session() for _ in range(n_sessions)], empty, report)


def _widen_blocks(path: Path) -> None:
    template = path.replace(f"{path}.template")
    with _building(path) as database:
        database.execute(
            f"""attach {literal(template.absolute())} as template (read_only);
            copy from database template to {CATALOG}"""
        )
    template.unlink()


@contextmanager
def _building(path: Path) -> Iterator[DuckDBPyConnection]:
    """A half-built file is thrown away, so it needs no log. Short row groups hold less text in
    memory, and let more threads share a table.

    The one checkpoint comes last: without a log, DuckDB can lose the rows that one session commits
    while another's automatic checkpoint runs.
    """
    with connect() as database:
        database.execute(
            f"""set temp_directory = {literal(f"{path}.tmp")};
            set memory_limit = {literal(memory_limit())};
            set enable_external_file_cache = false;
            set write_buffer_row_group_count = 1;
            set checkpoint_threshold = '1000TB';
            attach {literal(path.absolute())} as {CATALOG}
                (recovery_mode 'no_wal_writes', row_group_size {ROW_GROUP_ROWS})"""
        )
        yield database
        database.execute(f"checkpoint {CATALOG}; detach {CATALOG}")


def _plan_lightly(database: DuckDBPyConnection, steps: list[Step]) -> list[Step]:
    """One thread a step, and few optimiser passes, which are set again after any hook."""
    passes = {name for (name,) in database.execute("from duckdb_optimizers()").fetchall()}
    spared = ",".join(sorted(passes.difference(_PASSES_IF_TINY.split())))
    setting = f"set disabled_optimizers = {literal(spared)}"
    database.execute(f"set threads = 1; {setting}")
    return [replace(step, after=[*step.after, setting]) if step.after else step for step in steps]


def _empty_landed(landing: Path) -> set[str]:
    parts = list(landing.glob("*/*.parquet"))
    filled = {part.parent.name for part in parts if not part.name.startswith(EMPTY)}
    return {part.parent.name for part in parts} - filled


def _run_steps(
    steps: list[Step], idle: list[DuckDBPyConnection], empty: set[str], report: Report
) -> list[Problem]:
    """Runs each step once its parents are built, in whichever session is idle.

    `empty` names the tables known to have no rows, and grows as more are found.
    """
    names = {step.name for step in steps}
    graph = TopologicalSorter({step.name: names.intersection(step.parents) for step in steps})
    graph.prepare()
    place = {step.name: index for index, step in enumerate(steps)}
    n_after = _chain_lengths(steps)
    ready: list[int] = []
    running: dict[Future[Problem | None], tuple[Step, DuckDBPyConnection]] = {}
    problems: dict[int, Problem] = {}
    unbuilt: set[str] = set()
    n_done = 0
    with ThreadPoolExecutor(len(idle)) as threads:
        try:
            while graph.is_active():
                report("Building and testing tables", n_done, len(steps))
                ready += map(place.__getitem__, graph.get_ready())
                ready.sort(key=lambda index: (-n_after[steps[index].name], index))
                while ready and idle:
                    step = steps[ready[0]]
                    # A hook may change a setting of the whole database, so its step runs alone.
                    others = [other for other, _ in running.values()]
                    if others and any(it.before or it.after for it in (step, *others)):
                        break
                    del ready[0]
                    if unbuilt.intersection(step.parents):
                        unbuilt.add(step.name)
                        graph.done(step.name)
                    else:
                        session = idle.pop()
                        running[threads.submit(_run_if_needed, session, step, empty)] = (
                            step,
                            session,
                        )
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    step, session = running.pop(future)
                    if problem := future.result():
                        problems[place[step.name]] = problem
                        if problem.status == "error":
                            unbuilt.add(step.name)
                    idle.append(session)
                    graph.done(step.name)
                    n_done += 1
        finally:
            for _, session in running.values():
                session.interrupt()
    return [problem for _, problem in sorted(problems.items())]


def _chain_lengths(steps: list[Step]) -> Counter[str]:
    """How many steps must follow each, one after another. Long chains start first, so that the
    rest is left to fill the time in which they keep only one core busy."""
    lengths: Counter[str] = Counter()
    for step in reversed(steps):
        for parent in step.parents:
            lengths[parent] = max(lengths[parent], lengths[step.name] + 1)
    return lengths


def _run_if_needed(session: DuckDBPyConnection, step: Step, empty: set[str]) -> Problem | None:
    if step.gives_nothing(empty):
        empty.add(step.relation)
        return None
    problem = run_step(session, step)
    any_row = f"select 1 from {step.relation} limit 1"
    if step.kind == "table" and not problem and not session.execute(any_row).fetchall():
        empty.add(step.relation)
    return problem


def run_step(connection: DuckDBPyConnection, step: Step) -> Problem | None:
    try:
        if step.kind == "test":
            ((n_rows, warns, fails),) = connection.execute(step.verdict).fetchall()
            if status := "fail" if fails and not step.only_warns else "warn" if warns else None:
                return Problem(step.name, status, "", step.description, n_rows, step.sql)
        insert = f"insert into {step.relation} by name (\n{step.sql}\n)"
        for statement in (*step.before, *([insert] if step.kind == "table" else []), *step.after):
            connection.execute(statement)
    except (duckdb.InterruptException, duckdb.FatalException):
        raise
    except duckdb.Error as error:
        return Problem(step.name, "error", str(error))
    return None
