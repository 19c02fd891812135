"""The rows of a Parquet file, read as records in bounded memory."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryFile
from typing import Any

from rolecall.common.errors import RolecallError
from rolecall.intake import records
from rolecall.intake.records import Item, Record, too_long
from rolecall.intake.streams import CHUNK_BYTES, Stream
from rolecall.intake.table_rows import column_name

BATCH_BYTES = 16 * 2**20
BATCH_ROWS = 256


def read_parquet(stream: Stream, columns: Collection[str] | None = None) -> Iterator[Item]:
    """Each row, with its number for a line. `columns` spares decoding the others."""
    with opened_parquet(stream) as table:
        names = table.schema_arrow.names
        wanted = [name for name in names if columns is None or column_name(name) in columns]
        wanted = wanted or names[:1]
        keys = {name: column_name(name) for name in wanted}
        numbers = count(stream.first_line)
        for group in stream.row_groups or range(table.num_row_groups):
            size = _batch_rows(table.metadata.row_group(group), stream)
            for batch in table.iter_batches(size, [group], wanted, use_threads=False):
                for row in _rows(batch):
                    if row is None:
                        yield too_long(next(numbers), b"")
                    else:
                        yield Record(next(numbers), {keys[name]: it for name, it in row.items()})


@contextmanager
def opened_parquet(stream: Stream) -> Iterator[Any]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    with TemporaryFile() as inflated:
        if not (is_plain := stream.peek().startswith(b"PAR1")):
            inflated.writelines(stream.chunks())
        try:
            # Without these options, each column of a row group is read whole.
            yield pq.ParquetFile(
                stream.file if is_plain else inflated, buffer_size=CHUNK_BYTES, pre_buffer=False
            )
        except (pa.ArrowException, OSError, ValueError) as error:
            raise RolecallError(f"{stream.source.name} is truncated or is not Parquet.") from error


def _batch_rows(group: Any, stream: Stream) -> int:
    """As many rows as fit a batch. Every row may repeat a value that fills its dictionary."""
    row_bytes = 1
    for column in map(group.column, range(group.num_columns)):
        n_bytes = column.total_uncompressed_size
        if n_bytes > records.MAX_RECORD_BYTES:  # It may be one page, which is inflated whole.
            stream.check_inflation(n_bytes, "write it uncompressed if you trust it")
        dictionary = 0
        if column.has_dictionary_page and column.physical_type == "BYTE_ARRAY":
            packed = column.data_page_offset - column.dictionary_page_offset
            dictionary = n_bytes * packed // max(column.total_compressed_size, 1)
        row_bytes += max(n_bytes // max(group.num_rows, 1), dictionary)
    return max(1, min(BATCH_ROWS, BATCH_BYTES // row_bytes))


def _rows(batch: Any) -> Iterator[dict[str, Any] | None]:
    """None for a row that is too long."""
    if batch.nbytes <= min(BATCH_BYTES, records.MAX_RECORD_BYTES):
        yield from batch.to_pylist()
        return
    for row in (batch.slice(index, 1) for index in range(batch.num_rows)):
        yield None if row.nbytes > records.MAX_RECORD_BYTES else row.to_pylist()[0]
