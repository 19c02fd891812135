"""The step after landing, for a format whose runs are put together from several files."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from rolecall.intake.records import Fields
from rolecall.intake.schema import Columns

_ROWS_AT_ONCE = 10_000

Row = tuple[Any, ...]  # Its table, and then its values. The last is the record, as an object.


@dataclass(frozen=True)
class Outlines:
    """What landed of one format's files, without their long lists."""

    format: str
    kinds: Mapping[str, str]  # By file, even one that gave no record.
    mapped: frozenset[str]  # The files that a user's mapping took.
    parts: tuple[Path, ...]
    options: Any = None  # The format's section of rolecall.yml.

    def read(self, *kinds: str) -> Iterator[Fields]:
        """The records of such files, or of all. A file's come together, in their order."""
        import pyarrow.parquet as pq

        for part in self.parts:
            with part.open("rb") as file:
                for batch in pq.ParquetFile(file).iter_batches(_ROWS_AT_ONCE, use_threads=False):
                    columns = (column.to_pylist() for column in batch.columns)
                    for name, number, line, record in zip(*columns, strict=True):
                        if name in self.kinds and (not kinds or self.kinds[name] in kinds):
                            fields = orjson.loads(record)
                            fields.update(source_file=name, record_number=number, source_line=line)
                            if fields.get("outline_of"):
                                yield fields

    def in_order(self, *kinds: str) -> list[Fields]:
        return sorted(self.read(*kinds), key=lambda outline: outline["source_file"])


@dataclass(frozen=True)
class Assembly:
    staged_as: str  # The folder of staging that reads its tables, which formats may share.
    tables: Mapping[str, Columns]
    rows: Callable[[Outlines], Iterable[Row]]
    options: Any = None
