"""Runs every suite on every collection, in pandas frames of bounded size."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal

import duckdb
import pandas as pd
from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import Report, first_line
from rolecall.outputs.validation.engine import Engine, build
from rolecall.outputs.validation.suites import Suite
from rolecall.warehouse.rows import first_column

Batch = tuple[pd.DataFrame, list[int]]  # Rows, and the places of the expectations they can decide.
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
    collections = first_column(warehouse, query)
    results: list[Result] = []
    for suite in suites:
        # A misspelt expectation must not hide behind rows that cannot decide it.
        for number in range(len(suite.expectations)):
            build(suite, number)
        try:
            query = f"select collection, count(*) from {suite.relation} group by collection"
            sizes = dict(warehouse.execute(query).fetchall())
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


def read_batches(
    warehouse: DuckDBPyConnection, suite: Suite, collection: str, n_rows: int, max_rows: int
) -> Iterator[Batch]:
    """Every row once. The batches are shuffled and of even size, so each shows the same shares."""
    if not n_rows:
        return
    size = ceil(n_rows / ceil(n_rows / max_rows))
    query = f"""select * exclude (collection) from {suite.relation}
        where collection = $collection order by hash(suite_rows)"""
    conditions = ", ".join(expectation.condition for expectation in suite.expectations)
    # Another query on the warehouse's connection would end the stream.
    with warehouse.cursor() as scratch:
        for rows in warehouse.sql(query, params={"collection": collection}).to_arrow_reader(size):
            frame = rows.to_pandas()
            scratch.register("batch", frame)
            _, *checkable = scratch.sql(f"select count(*), {conditions} from batch").fetchall()[0]
            yield frame, [number for number, is_checkable in enumerate(checkable) if is_checkable]


def _results(
    engine: Engine, suite: Suite, collection: str, n_rows: int, batches: Iterable[Batch]
) -> Iterator[Result]:
    n_checked: Counter[int] = Counter()
    failures: dict[int, str] = {}
    for frame, numbers in batches:
        n_checked.update(dict.fromkeys(numbers, len(frame)))
        part = f", in a batch of {len(frame):,}" if len(frame) < n_rows else ""
        found = engine.check(suite, numbers, collection, frame) if numbers else {}
        failures = {number: observed + part for number, observed in found.items()} | failures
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
