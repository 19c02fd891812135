"""`--fail-on worse`: the reasons for which Y may not replace X."""

from collections.abc import Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.project import project_vars
from rolecall.outputs.comparison import numbers
from rolecall.warehouse.comparing.results import BenchmarkResult, Results

MISSING_SHARE = "max_missing_problem_share"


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
        f"{results.y} {fault}{numbers.on_benchmark(it.benchmark_id)}."
        for it in results.benchmarks
        for fault in _faults(it, results.x, margin, allowed)
    ]
    failures += [
        f"{results.y} is untested{numbers.on_benchmark(it.benchmark_id)}: {it.reason}."
        for it in results.left_out
        if it.is_of_x
    ]
    return Gate(failures, margin)


def _faults(it: BenchmarkResult, x: str, margin: float | None, allowed: float) -> Iterator[str]:
    if margin is not None and margin >= 1 and it.measure == "pass":
        raise RolecallError(
            f"No loss of accuracy exceeds a margin of {margin:g}: give it as a share, as in "
            "--margin 0.05 for 5 points."
        )
    if (n_missing := it.n_x_problems - it.n) / it.n_x_problems > allowed:
        yield f"lacks {n_missing:,} of the {it.n_x_problems:,} problems of {x}"
    if margin is None:
        if it.verdict == "worse":
            yield f"is worse than {x}"
    elif it.verdict != "better":
        worst = it.interval_high if it.lower_is_better else it.interval_low
        loss = None if worst is None else worst if it.lower_is_better else -worst
        if loss is None or loss > margin:
            interval = numbers.interval(it)
            if loss is None and it.method == "sign":
                interval += ", as the differences do not vary and the score has no `range`"
            yield f"may be worse by more than {numbers.size(it.measure, margin)} ({interval})"
