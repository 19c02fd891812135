"""Writes records as one part of the landing: a Parquet file for each table that gets a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import orjson

from rolecall.intake.format import FileKind
from rolecall.intake.records import Batch, Block, Fields, Item, Record, SetAside
from rolecall.intake.schema import SHARED_TABLES, Columns
from rolecall.intake.streams import CHUNK_BYTES

if TYPE_CHECKING:
    from rolecall.intake.parquet import PartWriter

as_json = partial(orjson.dumps, default=str)  # Parquet rows hold decimals and the like.
MOST_AT_ONCE = 64
_NO_TEXT = {"text": None}


class Part(ExitStack):
    """It is written under a name of its own, as a worker that was given up on may yet be at it."""

    def __init__(self, staging: Path) -> None:
        super().__init__()
        self._staging, self._draft = staging, uuid4().hex
        self._writers: dict[str, PartWriter] = {}
        self._paths: dict[str, Path] = {}

    def paths(self, tables: Iterable[str]) -> dict[str, Path]:
        paths = {table: self._staging / table / self._draft for table in tables}
        for path in paths.values():
            path.parent.mkdir(exist_ok=True)
        self._paths |= paths
        return paths

    def add(self, table: str, columns: Columns, values: Mapping[str, Sequence[Any]]) -> None:
        if table not in self._writers:
            from rolecall.intake.parquet import PartWriter

            self._writers[table] = PartWriter(self.paths([table])[table], columns)
            self.callback(self._writers[table].close)
        self._writers[table].add(values)

    def write(
        self, name: str, kind: FileKind, items: Iterable[Item | Batch], n_before: int = 0
    ) -> tuple[int, int]:
        """Adds the items of the file `name`. Returns how many there were, and were repaired."""
        tables, first, n_repaired = {**SHARED_TABLES, **kind.tables}, n_before + 1, 0
        for batch in _batches(items, kind):
            for table, places, values in batch.blocks:
                numbers = [first + place for place in places]
                key: Fields = {"source_file": [name] * len(numbers), "record_number": numbers}
                self.add(table, tables[table], {**key, **values})
            first, n_repaired = first + batch.n_records, n_repaired + batch.n_repaired
        return first - 1 - n_before, n_repaired

    def finish(self, key: str) -> dict[str, int]:
        """Names what was written after `key`, and gives the size of each file by its path."""
        for writer in self._writers.values():
            writer.flush()
        self.close()
        parts = {}
        for table, path in self._paths.items():
            if path.exists():
                part = f"{table}/{key}.parquet"
                parts[part] = path.rename(self._staging / part).stat().st_size
        return parts


def _batches(items: Iterable[Item | Batch], kind: FileKind) -> Iterator[Batch]:
    """Adding rows to a table has a cost of its own, so short records are added together."""
    held: list[Record] = []
    n_at_once = 1
    for item in chain(items, [Batch(0, 0, [])]):
        if isinstance(item, Record):
            held.append(item._replace(fields=kind.reshape(item.fields)) if kind.reshape else item)
        if held and (len(held) >= n_at_once or not isinstance(item, Record)):
            blocks = _blocks_of(held, kind)
            yield Batch(len(held), sum(record.repaired for record in held), blocks)
            texts = (block.values.get(name, ()) for block in blocks for name in ("record", "text"))
            n_fitting = len(held) * CHUNK_BYTES // sum(map(len, chain.from_iterable(texts)))
            held, n_at_once = [], min(n_fitting, 2 * n_at_once + 1, MOST_AT_ONCE)
        if isinstance(item, SetAside):
            values = dict(zip(("source_line", *item._fields[1:]), zip(item), strict=True))
            yield Batch(1, 0, [Block("set_aside", [0], values)])
        elif isinstance(item, Batch):
            yield item


def _blocks_of(records: list[Record], kind: FileKind) -> list[Block]:
    lists = defaultdict(list)
    for place, (_, fields, _) in enumerate(records if kind.lists else ()):
        fields["_lengths"] = lengths = {}
        for name in kind.lists:
            if isinstance(fields.get(name), list):
                lengths[name] = len(fields[name])
                lists[name].append((place, fields.pop(name)))
    lines, whole, _ = zip(*records, strict=True)
    values = {"source_line": lines, "record": list(map(as_json, whole))}
    blocks = (list_block(kind.table, name, listed) for name, listed in lists.items())
    return [Block(kind.table, range(len(lines)), values), *(one for one in blocks if one.places)]


def list_block(table: str, name: str, lists: Iterable[tuple[int, list[Any]]]) -> Block:
    """A row for each element of the list `name`, of the records at those places."""
    places, positions, elements = list[int](), list[int](), list[Any]()
    for place, listed in lists:
        places += [place] * len(listed)
        positions += range(len(listed))
        elements += listed
    values: dict[str, Sequence[Any]] = {"position": positions}
    if name == "messages":
        # The column `text` is empty where the element keeps its own.
        values["text"] = texts = [b""] * len(elements)
        for index, element in enumerate(elements):
            if type(element) is dict and type(text := element.get("text")) is str and text:
                texts[index], elements[index] = text.encode(), element | _NO_TEXT
    return Block(f"{table}_{name}", places, values | {"record": list(map(as_json, elements))})
