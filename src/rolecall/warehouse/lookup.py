"""Finds what `rolecall show` is asked for: one run, or the runs of one problem in pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.warehouse.comparing.sides import Cell, Side, pair_on, read_cells, short_names
from rolecall.warehouse.marts import marts
from rolecall.warehouse.rows import Row, identifier, literal, records
from rolecall.warehouse.transcripts import TABLES, Transcript, among, transcripts

MAX_CHOICES = 6
MAX_PAIRS = 4


@dataclass(frozen=True)
class Problem:
    problem_uid: str
    benchmark_id: str
    names: dict[str, str]  # Of each cell.
    pairs: list[tuple[Transcript | None, Transcript | None]]
    n_left_out: int


def find_run(warehouse: DuckDBPyConnection, name: str) -> Row:
    query = f"""
        from main.trajectories
        where trajectory_key = {literal(name)} or starts_with(trajectory_id, {literal(name)})
        order by collection, trajectory_id
        limit {MAX_CHOICES + 1}
    """
    runs = records(warehouse, query)
    if not runs:
        raise RolecallError(
            f"No run has the id or key {name}; find one with "
            '`rolecall sql "select trajectory_id, trajectory_key, outcome from trajectories"`.'
        )
    if len(runs) > 1:
        choices = [f"{run['trajectory_id']} ({run['collection']})" for run in runs[:MAX_CHOICES]]
        more = " and more" if runs[MAX_CHOICES:] else ""
        raise RolecallError(f"{name} fits several runs; choose among {', '.join(choices)}{more}.")
    return runs[0]


def elsewhere(warehouse: DuckDBPyConnection, run: Row) -> dict[str, int]:
    """How many rows on the run lie in marts that its transcript does not tell of."""
    counts = {}
    for mart in marts(warehouse):
        is_of_runs = any(column.name == "trajectory_id" for column in mart.columns)
        if is_of_runs and mart.name not in ("trajectories", *TABLES):
            query = f"select count(*) from main.{identifier(mart.name)} where {among([run])}"
            counts[mart.name] = warehouse.execute(query).fetchall()[0][0]
    return {name: n for name, n in counts.items() if n}


def find_problem(
    warehouse: DuckDBPyConnection,
    problem: str,
    sides: Sequence[Side],
    *,
    benchmark: str | None,
    full: bool,
) -> Problem:
    """X beside Y. With no `sides`, every cell beside the next."""
    cells = [cell for side in sides for cell in side.cells] or read_cells(warehouse)
    runs = _runs(warehouse, problem, [c for c in cells if benchmark in (None, c.benchmark_id)])
    benchmark = runs[0]["benchmark_id"]
    if sides:
        x, y = sides
        shown = [next(iter(side.on(benchmark)), None) for side in sides]
        shown = [*pair_on(benchmark, x, y)] if all(shown) else shown
        names = {cell.cell_id: side.name for cell, side in zip(shown, sides, strict=True) if cell}
        left, right = ([r for r in runs if cell and r["cell_id"] == cell.cell_id] for cell in shown)
    else:
        ran = [cell for cell in cells if any(run["cell_id"] == cell.cell_id for run in runs)]
        names = dict(zip((cell.cell_id for cell in ran), short_names(ran), strict=True))
        runs.sort(key=lambda run: (run["replicate"], [*names].index(run["cell_id"])))
        left, right = runs[::2], runs[1::2]
    xs, ys = (transcripts(warehouse, own if full else own[:MAX_PAIRS]) for own in (left, right))
    n_left_out = len(left + right) - len(xs + ys)
    return Problem(runs[0]["problem_uid"], benchmark, names, [*zip_longest(xs, ys)], n_left_out)


def _runs(warehouse: DuckDBPyConnection, problem: str, cells: Sequence[Cell]) -> list[Row]:
    ids = [cell.cell_id for cell in cells]
    own = "from main.trajectories where list_contains($cells, cell_id)"
    # Hashing every id is slow, so only where this could be the short form of one.
    hashed = ", left(md5(problem_uid), 12)" if len(problem) == 12 else ""
    query = f"{own} and $problem in (problem_uid{hashed}) order by benchmark_id, replicate"
    runs = records(warehouse, query, cells=ids, problem=problem)
    if not runs:
        query = f"""
            select problem_uid {own} group by problem_uid
            order by jaro_winkler_similarity(problem_uid, $problem) desc, problem_uid limit 3
        """
        near = [r["problem_uid"] for r in records(warehouse, query, cells=ids, problem=problem)]
        advice = f"the nearest ids are {', '.join(near)}" if near else "check --benchmark"
        raise RolecallError(f"No run is of a problem called {problem}; {advice}.")
    benchmarks = list(dict.fromkeys(run["benchmark_id"] for run in runs))
    if benchmarks[1:]:
        raise RolecallError(
            f"Several benchmarks have a problem {problem}; choose one with --benchmark: "
            f"{listed(benchmarks, 20)}."
        )
    return runs
