"""Writers of landing files. Importing this imports pyarrow, so do it only to write."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, repeat
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rolecall.intake.schema import Columns

# DuckDB gives each thread a row group, so this bounds its memory as well as ours.
ROW_GROUP_BYTES = 8 * 2**20
ROW_GROUP_ROWS = 50_000

_NUMBERS = {pa.int64(): "q", pa.float64(): "d"}


def schema_of(columns: Columns) -> Any:
    return pa.schema([(name, pa.type_for_alias(kind)) for name, kind in columns.items()])


def write_rows(path: Path, columns: Columns, rows: Sequence[dict[str, Any]]) -> None:
    values = {name: [row.get(name) for row in rows] for name in columns}
    with path.open("wb") as file:
        pq.write_table(_table(schema_of(columns), values, len(rows)), file)


class PartWriter:
    """One part's rows of one table. Nothing is created until there is a row."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self._path, self._schema = path, schema_of(columns)
        self._texts = {name for name, kind in columns.items() if kind == "string"}
        self._file: Any = None
        self._writer: Any = None
        self._held: dict[str, list[Any]] = defaultdict(list)
        self._n_rows = self._n_bytes = 0

    def add(self, columns: Mapping[str, Sequence[Any]]) -> None:
        """Some rows, which are null in any column that is left out. Text may come as UTF-8."""
        for name, values in columns.items():
            held = self._held[name]
            held += repeat(None, self._n_rows - len(held))
            held += values
            if name in self._texts:
                self._n_bytes += _n_chars(values)
        self._n_rows += len(values)
        if self._n_bytes >= ROW_GROUP_BYTES or self._n_rows >= ROW_GROUP_ROWS:
            self.flush()

    def flush(self) -> None:
        if not self._n_rows:
            return
        if self._writer is None:
            self._file = self._path.open("wb")
            self._writer = pq.ParquetWriter(
                self._file,
                self._schema,
                compression="snappy",
                # Small pages stay in the cache while they are compressed.
                write_batch_size=64 if "record" in self._texts else None,
                data_page_size=2**17,
                use_dictionary=list(self._texts - {"record", "text"}),
                write_statistics=["source_file", "record_number"],
            )
        self._writer.write_table(_table(self._schema, self._held, self._n_rows))
        self._held.clear()
        self._n_rows = self._n_bytes = 0

    def close(self) -> None:
        if self._writer is not None:
            with self._file:
                self._writer.close()


def _is_constant(values: Sequence[Any]) -> bool:
    return len(values) > 1 and values[0] == values[-1] and values.count(values[0]) == len(values)


def _n_chars(texts: Sequence[Any]) -> int:
    if _is_constant(texts):
        return len(texts[0] or "") * len(texts)
    return sum(map(len, filter(None, texts)))


def _table(schema: Any, columns: Mapping[str, list[Any]], n_rows: int) -> Any:
    arrays = [_array(field.type, columns.get(field.name), n_rows) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def _array(kind: Any, values: list[Any] | None, n_rows: int) -> Any:
    """Made from bytes. Given Python objects, pyarrow first imports pandas, which takes longer than
    landing a small folder."""
    if not values:
        return pa.nulls(n_rows, kind)
    values += repeat(None, n_rows - len(values))
    if _is_constant(values):
        return pa.repeat(_array(kind, values[:1], 1)[0], n_rows)
    try:
        validity, buffers = None, _buffers(kind, values)
    except TypeError:  # Some are null, which takes longer to ask than to find out.
        validity = _bits(value is not None for value in values)
        blank = "" if kind == pa.string() else 0
        buffers = _buffers(kind, [blank if value is None else value for value in values])
    return pa.Array.from_buffers(kind, n_rows, [validity, *map(pa.py_buffer, buffers)])


def _buffers(kind: Any, values: list[Any]) -> list[Any]:
    if kind != pa.string():
        return [_bits(values) if kind == pa.bool_() else array(_NUMBERS[kind], values)]
    texts = values if type(values[0]) is bytes else list(map(str.encode, values))
    return [array("i", accumulate(map(len, texts), initial=0)), b"".join(texts)]


def _bits(flags: Iterable[bool]) -> Any:
    """Arrow's bitmap, in which the first flag is the lowest bit."""
    digits = bytes(flags).translate(bytes.maketrans(b"\0\1", b"01"))
    return pa.py_buffer(int(digits[::-1], 2).to_bytes(len(digits) // 8 + 1, "little"))
