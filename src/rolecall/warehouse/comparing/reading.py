"""Decides what two sides are compared on and what is left out, and gathers the results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.groups import keyed
from rolecall.common.terminal import listed, shortened
from rolecall.warehouse.comparing import queries
from rolecall.warehouse.comparing.results import (
    BenchmarkResult,
    Conduct,
    Corrected,
    Difference,
    Disagreement,
    LeftOut,
    Results,
    SampleSize,
    Setting,
    SliceDifference,
)
from rolecall.warehouse.comparing.sides import Cell, Side, pair_on
from rolecall.warehouse.findings import Alarms
from rolecall.warehouse.rows import Row, literal, made, records

Pair = tuple[Cell, Cell]
Rows = dict[str, list[Row]]  # By benchmark, or by cell.


def read_results(
    warehouse: DuckDBPyConnection,
    x: Side,
    y: Side,
    *,
    measure: str | None = None,
    benchmarks: Sequence[str] = (),
    max_disagreements: int | None = None,
) -> Results:
    """Raises RolecallError if there is nothing to compare, so that no gate passes on nothing."""

    def read(query: str, by: str = "benchmark_id", **parameters: object) -> Rows:
        return keyed(records(warehouse, query, **parameters), by)

    wanted, pairs = _pairs(x, y, benchmarks)
    query = """
        select cell_id, measure, measure_kind, decides_pass from main.measure_summary
        where list_contains($cells, cell_id) and n_measured > 0 order by measure_order
    """
    measured = read(query, "cell_id", cells=[cell.cell_id for p in pairs.values() for cell in p])
    chosen = {name: measure or _primary(measured[pair[0].cell_id]) for name, pair in pairs.items()}
    _declare_compared(warehouse, pairs, chosen)
    compared = read(queries.COMPARISONS)
    main = {name: row for name in pairs for row in compared[name] if row["decides"]}

    short_x, short_y = shortened([x.name, y.name])
    sides = replace(x, name=short_x), replace(y, name=short_y)
    ids = read(queries.PROBLEM_IDS) if len(main) < len(pairs) else {}
    left_out = [
        _left_out(name, sides, pairs.get(name), measured, chosen.get(name), ids)
        for name in wanted
        if name not in main
    ]
    if not main:
        reason = next(left.reason for left in left_out if left.benchmark_id in pairs)
        raise RolecallError(f"There is nothing to compare: {reason}.")

    warehouse.execute(queries.STORE_SHARED_PROBLEMS)
    falling = [name for name, row in main.items() if row["lower_is_better"]]
    problems = read(queries.DISAGREEMENTS, lower_is_better=falling, limit=max_disagreements)
    counts, sizes, slices = map(read, (queries.RUN_COUNTS, queries.SAMPLE_SIZES, queries.SLICES))
    has_trusted = records(warehouse, "from main.corrected_comparisons limit 1")
    corrected = read(queries.CORRECTED) if has_trusted else {}
    settings, *conduct = (
        read(query, "cell_id")
        for query in (queries.SETTINGS, queries.MESSAGES, queries.CHANGES, queries.VOTES)
    )
    alarms = Alarms(warehouse)
    # The verdict says how much power there was. Whoever names two paths has said that they pair.
    moot = ("power", "pairing") if x.path else ("power",)

    def result(name: str) -> BenchmarkResult:
        ids = [cell.cell_id for cell in pairs[name]]
        others = [row for row in compared[name] if not row["decides"]]
        corrections = corrected.get(name, ())
        overturned = [row for row in corrections if row["changes_verdict"] and not row["decides"]]
        passes = (row["measure"] for cell in ids for row in measured[cell] if row["decides_pass"])
        parts = {
            "x_cell": pairs[name][0],
            "y_cell": pairs[name][1],
            "pass_metrics": list(dict.fromkeys(passes)),
            "corrected": next(
                (made(Corrected, row) for row in corrections if row["decides"]), None
            ),
            "sample_sizes": [made(SampleSize, row) for row in sizes[name]],
            "effort": [made(Difference, row) for row in others if _is_effort(row)],
            "other_scores": [made(Difference, row) for row in others if not _is_effort(row)],
            "overturned_scores": {row["measure"]: row["verdict"] for row in overturned},
            "x_conduct": _conduct(*(rows[ids[0]] for rows in conduct)),
            "y_conduct": _conduct(*(rows[ids[1]] for rows in conduct)),
            "set_up": list(_set_up(settings, pairs[name], [x.name, y.name])),
            "findings": [alarm for alarm in alarms.on(*ids) if alarm.kind not in moot],
            "slices": [made(SliceDifference, row) for row in slices[name]],
            "disagreements": [
                made(Disagreement, row | {"slices": dict(sorted(row["slices"] or ()))})
                for row in problems[name]
            ],
        }
        return made(BenchmarkResult, main[name] | counts[name][0] | parts)

    is_simulated = any(row["is_simulated"] for row in main.values())
    return Results(short_x, short_y, x.name, y.name, [*map(result, main)], left_out, is_simulated)


def _pairs(x: Side, y: Side, benchmarks: Sequence[str]) -> tuple[list[str], dict[str, Pair]]:
    """The benchmarks that are wanted, and the cells of those that both sides ran."""
    known = sorted({cell.benchmark_id for cell in (*x.cells, *y.cells)})
    if unknown := [name for name in benchmarks if name not in known]:
        raise RolecallError(
            f"Neither side ran a benchmark called {unknown[0]}; they ran {listed(known, 20)}."
        )
    wanted = [name for name in known if name in benchmarks or not benchmarks]
    pairs = {name: pair_on(name, x, y) for name in wanted if x.on(name) and y.on(name)}
    if not pairs:
        x_has, y_has = (listed(sorted({c.benchmark_id for c in side.cells}), 8) for side in (x, y))
        raise RolecallError(
            f"{x.name} and {y.name} have no benchmark in common: {x.name} ran {x_has}, and "
            f"{y.name} ran {y_has}. If these are the same, map `benchmark` in rolecall.yml."
        )
    return wanted, pairs


def _primary(measures_of_x: list[Row]) -> str:
    """By X alone, so that a Y that has lost its grades is not judged on something else."""
    return next((row["measure"] for row in measures_of_x if not _is_effort(row)), "pass")


def _declare_compared(
    warehouse: DuckDBPyConnection, pairs: dict[str, Pair], chosen: dict[str, str]
) -> None:
    rows = ((name, x.cell_id, y.cell_id, chosen[name]) for name, (x, y) in pairs.items())
    values = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
    warehouse.execute(
        "create or replace temp table compared as "
        f"from (values {values}) as pairs (benchmark_id, x_cell_id, y_cell_id, measure)"
    )


def _left_out(
    benchmark: str,
    sides: tuple[Side, Side],
    pair: Pair | None,
    measured: Rows,
    measure: str | None,
    problem_ids: Rows,
) -> LeftOut:
    x, y = sides
    if pair is None:
        is_of_x = bool(x.on(benchmark))
        return LeftOut(benchmark, f"only {(x if is_of_x else y).name} ran it", is_of_x)
    for side, cell in zip(sides, pair, strict=True):
        if measure not in (has := [row["measure"] for row in measured[cell.cell_id]]):
            reason = f"{side.name} has no measure `{measure}`; it has {listed(has, 12) or 'none'}"
            return LeftOut(benchmark, reason, is_of_x=side is y)
    (ids,) = problem_ids[benchmark]
    reason = (
        "the warehouse has too many cells to hold this pair; raise the setting "
        "`max_cells_compared_in_pairs`, or compare the two by their paths"
        if ids["overlap"]
        else f"they share no problem ({x.name} has ids such as {ids['x_id']}, and {y.name} such "
        f"as {ids['y_id']})"
    )
    return LeftOut(benchmark, reason, is_of_x=True)


def _conduct(agents: list[Row], changes: list[Row], votes: list[Row]) -> Conduct:
    messages = {row["agent"]: row["n_turns"] for row in agents}
    return Conduct(messages, next(iter(changes), None), next(iter(votes), None))


def _set_up(settings: Rows, pair: Pair, names: list[str]) -> Iterator[Setting]:
    for name, part in (("actor", "actor_model"), ("arm", "arm")):
        values = [getattr(cell, part) for cell in pair]
        if values[0] != values[1] and values != names:
            yield Setting(name, *values)
    x, y = ({row["name"]: row["logged"] for row in settings[cell.cell_id]} for cell in pair)
    for name in x | y:
        if x.get(name) != y.get(name):
            yield Setting(name, *(listed(side.get(name, ()), 3) or None for side in (x, y)))


def _is_effort(row: Row) -> bool:
    return bool(row["measure_kind"] == "effort")
