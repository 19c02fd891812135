"""The runs of one problem, in pairs: X beside Y, or else every cell beside the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.warehouse.comparing.sides import Cell, Side, pair_on, read_cells, short_names
from rolecall.warehouse.rows import Row, records
from rolecall.warehouse.transcripts import Transcript, transcripts

MAX_ROWS = 4


@dataclass(frozen=True)
class Column:
    name: str
    transcript: Transcript


@dataclass(frozen=True)
class Problem:
    problem_uid: str
    benchmark_id: str
    rows: list[tuple[Column | None, Column | None]]
    n_left_out: int


def read_problem(
    warehouse: DuckDBPyConnection,
    problem: str,
    sides: Sequence[Side],
    *,
    benchmark: str | None,
    full: bool,
) -> Problem:
    """`sides` are X and Y, or none."""
    cells = [cell for side in sides for cell in side.cells] or read_cells(warehouse)
    runs = _runs(warehouse, problem, [it for it in cells if benchmark in (None, it.benchmark_id)])
    benchmark = runs[0]["benchmark_id"]
    if sides:
        x, y = sides
        shown = [next(iter(side.on(benchmark)), None) for side in sides]
        shown = [*pair_on(benchmark, x, y)] if all(shown) else shown
        names = {cell.cell_id: it.name for cell, it in zip(shown, sides, strict=True) if cell}
        left, right = ([r for r in runs if cell and r["cell_id"] == cell.cell_id] for cell in shown)
    else:
        ran = [it for it in cells if any(run["cell_id"] == it.cell_id for run in runs)]
        names = dict(zip((it.cell_id for it in ran), short_names(ran), strict=True))
        runs.sort(key=lambda run: (run["replicate"], [*names].index(run["cell_id"])))
        left, right = runs[::2], runs[1::2]

    limit = None if full else MAX_ROWS
    has_repeats = any(run["replicate"] for run in runs)

    def columns(own: list[Row]) -> list[Column]:
        return [
            Column(names[it.run["cell_id"]] + f", run {it.run['replicate'] + 1}" * has_repeats, it)
            for it in transcripts(warehouse, own[:limit])
        ]

    return Problem(
        problem,
        benchmark,
        list(zip_longest(columns(left), columns(right))),
        sum(len(it) - len(it[:limit]) for it in (left, right)),
    )


def _runs(warehouse: DuckDBPyConnection, problem: str, cells: Sequence[Cell]) -> list[Row]:
    ids = [cell.cell_id for cell in cells]
    own = "from main.trajectories where list_contains($cells, cell_id)"
    query = f"{own} and problem_uid = $problem order by benchmark_id, replicate"
    runs = records(warehouse, query, cells=ids, problem=problem)
    if not runs:
        query = f"""
            select problem_uid {own} group by problem_uid
            order by jaro_winkler_similarity(problem_uid, $problem) desc, problem_uid limit 3
        """
        near = [it["problem_uid"] for it in records(warehouse, query, cells=ids, problem=problem)]
        advice = f"the nearest ids are {', '.join(near)}" if near else "check --benchmark"
        raise RolecallError(f"No run is of a problem called {problem}; {advice}.")
    benchmarks = list(dict.fromkeys(run["benchmark_id"] for run in runs))
    if benchmarks[1:]:
        raise RolecallError(
            f"Several benchmarks have a problem {problem}; choose one with --benchmark: "
            f"{listed(benchmarks, 20)}."
        )
    return runs
