"""Writers of landing files. Importing this imports pyarrow, so do it only to write.

Columns are built from bytes. Given Python objects, pyarrow first imports pandas, which takes longer
than landing a small folder.
"""

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import Any

import orjson
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from rolecall.intake.schema import Columns

# DuckDB gives each thread a row group, so this bounds its memory as well as ours.
ROW_GROUP_BYTES = 8 * 2**20
ROW_GROUP_ROWS = 50_000

_as_json = partial(orjson.dumps, default=str)  # Parquet rows hold decimals and the like.
_NO_TEXT = {"text": None}


def schema_of(columns: Columns) -> Any:
    return pa.schema([(name, pa.type_for_alias(kind)) for name, kind in columns.items()])


def write_rows(path: Path, columns: Columns, rows: Sequence[dict[str, Any]]) -> None:
    table = pa.Table.from_batches([], schema_of(columns))
    if text := b"\n".join(map(orjson.dumps, rows)):
        whole = pyarrow.json.ReadOptions(use_threads=False, block_size=len(text) + 1)
        typed = pyarrow.json.ParseOptions(table.schema, unexpected_field_behavior="error")
        table = pyarrow.json.read_json(pa.py_buffer(text), whole, typed)
    with path.open("wb") as file:
        pq.write_table(table, file)


class PartWriter:
    """One part's rows of one table. Nothing is created until there is a row."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self.path = path
        self._name = b""
        self._schema = schema_of(columns)
        self._has_text = "text" in columns
        self._file: Any = None
        self._writer: Any = None
        self._start_batch()

    def _start_batch(self) -> None:
        # Arrow's own layout, so that a batch is handed over without a copy.
        self._numbers, self._places = array("q"), array("q")
        self._texts = [(array("i", [0]), bytearray()) for _ in self._schema.names[3:]]
        self._name_ends, self._names = array("i", [0]), bytearray()

    def start_file(self, source_file: str) -> None:
        self._name_rows()
        self._name = source_file.encode()

    def _name_rows(self) -> None:
        """Fills in the `source_file` of the rows that were added since the last call."""
        if n_rows := len(self._numbers) + 1 - len(self._name_ends):
            start, step = len(self._names), len(self._name)
            self._names += self._name * n_rows
            self._name_ends.extend(range(start + step, len(self._names) + 1, step))

    def add(self, record_number: int, line: int, record: object) -> None:
        self._numbers.append(record_number)
        self._places.append(line)
        ends, data = self._texts[0]
        data += _as_json(record)
        ends.append(len(data))
        if len(data) >= ROW_GROUP_BYTES or len(ends) > ROW_GROUP_ROWS:
            self.flush()

    def add_texts(self, record_number: int, line: int, *texts: bytes) -> None:
        """One row. `texts` are its text columns, as UTF-8."""
        self._numbers.append(record_number)
        self._places.append(line)
        for text, (ends, data) in zip(texts, self._texts, strict=True):
            data.extend(text)
            ends.append(len(data))
        self._flush_if_full()

    def add_list(self, record_number: int, elements: list[Any]) -> None:
        """A row for each element. Most bytes pass through here, hence the tight loops."""
        if self._has_text:
            elements = self._take_texts(elements)
        ends, data = self._texts[0]
        for element in map(_as_json, elements):
            data += element
            ends.append(len(data))
        self._numbers.extend(repeat(record_number, len(elements)))
        self._places.extend(range(len(elements)))
        self._flush_if_full()

    def _take_texts(self, elements: list[Any]) -> list[Any]:
        """Fills the column `text`, which is empty where the element keeps its own."""
        ends, data = self._texts[1]
        rests = []
        for element in elements:
            if type(element) is dict and type(text := element.get("text")) is str and text:
                data += text.encode()
                element = element | _NO_TEXT
            rests.append(element)
            ends.append(len(data))
        return rests

    def _flush_if_full(self) -> None:
        n_bytes = sum([len(data) for _, data in self._texts])
        if n_bytes >= ROW_GROUP_BYTES or len(self._numbers) >= ROW_GROUP_ROWS:
            self.flush()

    def flush(self) -> None:
        n_rows = len(self._numbers)
        if not n_rows:
            return
        if self._writer is None:
            self._file = self.path.open("wb")
            self._writer = pq.ParquetWriter(
                self._file,
                self._schema,
                compression="snappy",
                # Small pages stay in the cache while they are compressed.
                write_batch_size=64,
                data_page_size=2**17,
                use_dictionary=["source_file"],
                write_statistics=["source_file", "record_number"],
            )
        self._name_rows()
        columns = [
            _column(pa.string(), n_rows, self._name_ends, self._names),
            _column(pa.int64(), n_rows, self._numbers),
            _column(pa.int64(), n_rows, self._places),
            *(_column(pa.string(), n_rows, *buffers) for buffers in self._texts),
        ]
        self._writer.write_batch(pa.record_batch(columns, schema=self._schema))
        self._start_batch()

    def close(self) -> None:
        if self._writer is not None:
            with self._file:
                self._writer.close()


def _column(kind: Any, n_rows: int, *buffers: Any) -> Any:
    return pa.Array.from_buffers(kind, n_rows, [None, *map(pa.py_buffer, buffers)])
