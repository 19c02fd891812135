"""`--fail-on worse`: the reasons for which Y may not replace X."""

from collections.abc import Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.project import project_vars
from rolecall.outputs import numbers, pairs
from rolecall.warehouse.comparing.results import BenchmarkResult, Results
from rolecall.warehouse.comparing.sides import on_benchmark

MISSING_SHARE = "max_missing_problem_share"

_UNMATCHED_TABLES = """
    select distinct parse_filename(source_file) as name
    from source_files semi join (from set_aside_records where reason = 'unmatched_row')
        using (source_file)
    group by name having sum(n_loaded) = 0 order by name
"""


@dataclass(frozen=True)
class Gate:
    failures: list[str]  # A sentence each. With none, Y passes.
    margin: float | None


def run_gate(warehouse: DuckDBPyConnection, results: Results, margin: float | None) -> Gate:
    query = (
        f"select (record ->> '$.settings.{MISSING_SHARE}')::double from staging.stg_config__file"
    )
    (declared,) = warehouse.execute(query).fetchone() or (None,)
    allowed = project_vars()[MISSING_SHARE] if declared is None else declared
    failures = [
        f"{results.y} {fault}{on_benchmark(result.benchmark_id)}."
        for result in results.benchmarks
        for fault in _faults(result, results.x, margin, allowed)
    ]
    failures += [
        f"{results.y} is untested{on_benchmark(result.benchmark_id)}: {result.reason}."
        for result in results.left_out
        if result.is_of_x
    ]
    failures += [
        f"{results.y} is untested: no row of {name} matches a run, so its grades were not used."
        for (name,) in warehouse.execute(_UNMATCHED_TABLES).fetchall()
    ]
    return Gate(failures, margin)


def _faults(result: BenchmarkResult, x: str, margin: float | None, allowed: float) -> Iterator[str]:
    if margin is not None and margin >= 1 and result.measure == "pass":
        raise RolecallError(
            f"No loss of accuracy exceeds a margin of {margin:g}: give it as a share, as in "
            "--margin 0.05 for 5 points."
        )
    if (n_missing := result.n_x_problems - result.n) / result.n_x_problems > allowed:
        yield f"lacks {n_missing:,} of the {result.n_x_problems:,} problems of {x}"
    source = ", by the judge" if result.corrected else ""
    yield from (loss + source for loss in _losses(result, x, margin))
    if result.trusted:
        yield from (f"{loss}, by trusted grades" for loss in _losses(result.trusted, x, margin))


def _losses(result: BenchmarkResult, x: str, margin: float | None) -> Iterator[str]:
    if margin is None:
        if result.verdict == "worse":
            yield f"is worse than {x}"
    elif result.verdict != "better":
        worst = result.interval_high if result.lower_is_better else result.interval_low
        loss = None if worst is None else worst if result.lower_is_better else -worst
        if loss is None or loss > margin:
            interval = pairs.interval(vars(result))
            if loss is None and result.method == "sign":
                interval += ", as the differences do not vary and the score has no `range`"
            yield f"may be worse by more than {numbers.margin(result.measure, margin)} ({interval})"
