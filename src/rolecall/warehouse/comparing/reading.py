"""Decides what two sides are compared on and what is left out, and gathers the results."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.warehouse.comparing import queries
from rolecall.warehouse.comparing.queries import Pair
from rolecall.warehouse.comparing.results import (
    BenchmarkResult,
    Difference,
    LeftOut,
    Results,
    Setting,
)
from rolecall.warehouse.comparing.sides import Cell, Side, pair_on
from rolecall.warehouse.findings import Alarms, Finding
from rolecall.warehouse.rows import Row

_DIFFERENCE = [it.name for it in fields(Difference)]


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
    wanted = _wanted(x, y, benchmarks)
    pairs = {it: pair_on(it, x, y) for it in wanted if x.on(it) and y.on(it)}
    if not pairs:
        x_has, y_has = (listed(sorted({c.benchmark_id for c in it.cells}), 8) for it in (x, y))
        raise RolecallError(
            f"{x.name} and {y.name} have no benchmark in common: {x.name} ran {x_has}, and "
            f"{y.name} ran {y_has}. If these are the same, map `benchmark` in rolecall.yml."
        )
    measured = queries.measured(warehouse, list(pairs.values()))
    chosen = {it: _choose(measured, pair, measure) for it, pair in pairs.items()}
    rows = queries.comparisons(warehouse, pairs, chosen)
    main = {it: row for it in pairs for row in rows[it] if row["measure"] == chosen[it]}
    left_out = [
        _left_out(warehouse, it, (x, y), pairs.get(it), measured, chosen.get(it))
        for it in wanted
        if it not in main
    ]
    if not main:
        reason = next(it.reason for it in left_out if it.benchmark_id in pairs)
        raise RolecallError(f"There is nothing to compare: {reason}.")

    compared = [pairs[it] for it in main]
    alarms = Alarms(warehouse)
    settings = queries.settings(warehouse, compared)
    conduct = queries.conduct(warehouse, compared)
    slices = queries.slices(warehouse, compared)
    disagreements = queries.disagreements(warehouse, list(main.values()), max_disagreements)
    corrected = queries.corrected(warehouse, pairs, chosen)
    results = []
    for benchmark, row in main.items():
        pair = pairs[benchmark]
        others = [it for it in rows[benchmark] if it is not row]
        results.append(
            BenchmarkResult(
                **_difference(row),
                benchmark_id=benchmark,
                x_cell=pair[0],
                y_cell=pair[1],
                caveat=row["caveat"],
                pass_metrics=_pass_metrics(measured, pair),
                **queries.run_counts(warehouse, pair, row["measure"]),
                stored_verdict=row["stored_verdict"],
                stored_p_holm=row["stored_p_holm"],
                stored_family_size=row["stored_family_size"],
                corrected=corrected.get(benchmark),
                sample_sizes=queries.sample_sizes(warehouse, pair, row["measure"]),
                effort=[Difference(**_difference(it)) for it in others if _is_effort(it)],
                other_scores=[Difference(**_difference(it)) for it in others if not _is_effort(it)],
                x_conduct=conduct[pair[0].cell_id],
                y_conduct=conduct[pair[1].cell_id],
                set_up=list(_set_up(settings, pair, (x, y))),
                findings=_touching(alarms, *pair, are_paths=x.path is not None),
                slices=[it for it in slices[benchmark] if it.measure == row["measure"]],
                disagreements=disagreements[benchmark],
            )
        )
    is_simulated = any(row["is_simulated"] for row in main.values())
    return Results(x.name, y.name, results, left_out, is_simulated)


def _wanted(x: Side, y: Side, benchmarks: Sequence[str]) -> list[str]:
    known = sorted({cell.benchmark_id for cell in (*x.cells, *y.cells)})
    if unknown := [it for it in benchmarks if it not in known]:
        raise RolecallError(
            f"Neither side ran a benchmark called {unknown[0]}; they ran {listed(known, 20)}."
        )
    return [it for it in known if it in benchmarks or not benchmarks]


def _choose(measured: dict[str, list[Row]], pair: Pair, measure: str | None) -> str:
    """By X alone, so that a Y that has lost its grades is not judged on something else."""
    own = [it["measure"] for it in measured[pair[0].cell_id] if not _is_effort(it)]
    return measure or next(iter(own), "pass")


def _pass_metrics(measured: dict[str, list[Row]], pair: Pair) -> list[str]:
    rows = (row for cell in pair for row in measured[cell.cell_id])
    return list(dict.fromkeys(row["measure"] for row in rows if row["decides_pass"]))


def _left_out(
    warehouse: DuckDBPyConnection,
    benchmark: str,
    sides: tuple[Side, Side],
    pair: Pair | None,
    measured: dict[str, list[Row]],
    measure: str | None,
) -> LeftOut:
    x, y = sides
    if pair is None:
        is_of_x = bool(x.on(benchmark))
        return LeftOut(benchmark, f"only {(x if is_of_x else y).name} ran it", is_of_x)
    for side, cell in zip(sides, pair, strict=True):
        if measure not in (has := [it["measure"] for it in measured[cell.cell_id]]):
            reason = f"{side.name} has no measure `{measure}`; it has {listed(has, 12) or 'none'}"
            return LeftOut(benchmark, reason, is_of_x=side is y)
    ids = queries.problem_ids(warehouse, pair, measure)
    reason = (
        "the warehouse has too many cells to hold this pair; raise the setting "
        "`max_cells_compared_in_pairs`, or compare the two by their paths"
        if ids["overlap"]
        else f"they share no problem ({x.name} has ids such as {ids['x_id']}, and {y.name} such "
        f"as {ids['y_id']})"
    )
    return LeftOut(benchmark, reason, is_of_x=True)


def _set_up(
    settings: dict[str, list[Row]], pair: Pair, sides: tuple[Side, Side]
) -> Iterator[Setting]:
    for name, part in (("actor", "actor_model"), ("arm", "arm")):
        values = [getattr(cell, part) for cell in pair]
        if values[0] != values[1] and values != [side.name for side in sides]:
            yield Setting(name, *values)
    x, y = ({it["name"]: it["logged"] for it in settings[cell.cell_id]} for cell in pair)
    for name in x | y:
        if x.get(name) != y.get(name):
            yield Setting(name, *(listed(it.get(name, ()), 3) or None for it in (x, y)))


def _difference(row: Row) -> dict[str, Any]:
    return {name: row[name] for name in _DIFFERENCE}


def _is_effort(row: Row) -> bool:
    return bool(row["measure_kind"] == "effort")


def _touching(alarms: Alarms, x: Cell, y: Cell, *, are_paths: bool) -> list[Finding]:
    # The verdict says how much power there was. Whoever names two paths has said that they pair.
    moot = {"power", "pairing"} if are_paths else {"power"}
    return [finding for finding in alarms.on(x.cell_id, y.cell_id) if finding.kind not in moot]
