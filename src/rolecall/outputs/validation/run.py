"""Runs every suite on every collection."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import duckdb
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import Report, first_line
from rolecall.outputs.validation.batches import Batch, count_rows, read_batches
from rolecall.outputs.validation.engine import Engine, build
from rolecall.outputs.validation.suites import Suite

Status = Literal["failed", "not_checkable", "passed"]


@dataclass(frozen=True)
class Result:
    """What became of one expectation in one collection."""

    collection: str
    suite: str
    expectation: str
    status: Status
    # The suite's rows in the collection, and those in batches that could decide the expectation.
    n_rows: int
    n_rows_checked: int
    # What the first failing batch showed.
    observed: str | None


def validate(
    warehouse: DuckDBPyConnection,
    suites: list[Suite],
    engine: Engine,
    *,
    max_rows: int,
    report: Report,
) -> list[Result]:
    query = "select distinct collection from trajectories order by collection"
    collections = [name for (name,) in warehouse.execute(query).fetchall()]
    results: list[Result] = []
    for suite in suites:
        # A misspelt expectation must not hide behind rows that cannot decide it.
        for number in range(len(suite.expectations)):
            build(suite, number)
        try:
            sizes = count_rows(warehouse, suite)
            for done, collection in enumerate(collections):
                report(f"Validating {suite.name}", done, len(collections))
                n_rows = sizes.get(collection, 0)
                batches = read_batches(warehouse, suite, collection, n_rows, max_rows)
                results += _results(engine, suite, collection, n_rows, batches)
        except duckdb.Error as error:
            raise RolecallError(
                f"The suite {suite.name} cannot read this warehouse ({first_line(error)})."
            ) from error
    return sorted(results, key=lambda result: result.collection)


def _results(
    engine: Engine, suite: Suite, collection: str, n_rows: int, batches: Iterable[Batch]
) -> Iterator[Result]:
    n_checked: Counter[int] = Counter()
    failures: dict[int, str] = {}
    for batch in batches:
        numbers = [number for number, is_checkable in enumerate(batch.checkable) if is_checkable]
        verdicts = engine.check(suite, numbers, collection, batch.frame) if numbers else {}
        for number, verdict in verdicts.items():
            n_checked[number] += len(batch.frame)
            if not verdict.passed:
                part = f", in a batch of {len(batch.frame):,}" if len(batch.frame) < n_rows else ""
                failures.setdefault(number, verdict.observed + part)
    for number, expectation in enumerate(suite.expectations):
        status: Status = "passed" if n_checked[number] else "not_checkable"
        yield Result(
            collection,
            suite.name,
            expectation.description,
            "failed" if number in failures else status,
            n_rows,
            n_checked[number],
            failures.get(number),
        )
