"""A suite's rows in one collection, as pandas frames of bounded size."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import pandas as pd
from duckdb import DuckDBPyConnection

from rolecall.outputs.validation.suites import Suite
from rolecall.warehouse.connection import connect


@dataclass(frozen=True)
class Batch:
    frame: pd.DataFrame
    # For each of the suite's expectations, whether these rows can decide it.
    checkable: list[bool]


def count_rows(warehouse: DuckDBPyConnection, suite: Suite) -> dict[str, int]:
    query = f"select collection, count(*) from {_rows(suite)} group by collection"
    return dict(warehouse.execute(query).fetchall())


def read_batches(
    warehouse: DuckDBPyConnection, suite: Suite, collection: str, n_rows: int, max_rows: int
) -> Iterator[Batch]:
    """Every row once. The batches are shuffled and of even size, so each shows the same shares."""
    if not n_rows:
        return
    size = ceil(n_rows / ceil(n_rows / max_rows))
    query = f"""select * exclude (collection) from {_rows(suite)}
        where collection = $collection order by hash(suite_rows)"""
    conditions = ", ".join(expectation.condition for expectation in suite.expectations)
    # Another query on the warehouse's connection would end the stream.
    with connect() as scratch:
        for rows in warehouse.sql(query, params={"collection": collection}).to_arrow_reader(size):
            frame = rows.to_pandas()
            scratch.register("batch", frame)
            _, *checkable = scratch.sql(f"select count(*), {conditions} from batch").fetchall()[0]
            yield Batch(frame, [bool(it) for it in checkable])


def _rows(suite: Suite) -> str:
    return f"(\n{suite.rows.strip().rstrip(';')}\n) as suite_rows"
