"""Writes records as one part of the landing: a Parquet file for each table that gets a row."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from rolecall.intake.format import FileKind
from rolecall.intake.records import Item, SetAside
from rolecall.intake.schema import SHARED_TABLES

if TYPE_CHECKING:
    from rolecall.intake.parquet import PartWriter


class Part(ExitStack):
    """It is written under a name of its own, as a worker that was given up on may yet be at it."""

    def __init__(self, staging: Path) -> None:
        super().__init__()
        self._staging, self._draft = staging, uuid4().hex
        self._writers: dict[str, PartWriter] = {}
        self._paths: dict[str, Path] = {}

    def paths(self, tables: Mapping[str, object]) -> dict[str, Path]:
        paths = {table: self._staging / table / self._draft for table in tables}
        self._paths |= paths
        return paths

    def write(
        self, name: str, kind: FileKind, items: Iterator[Item], n_before: int = 0
    ) -> tuple[int, int]:
        """Adds the items of the file `name`. Returns how many there were, and were repaired."""
        from rolecall.intake.parquet import PartWriter

        writers = self._writers
        for table, columns in {**kind.tables, "set_aside": SHARED_TABLES["set_aside"]}.items():
            if table not in writers:
                writers[table] = PartWriter(self.paths({table: columns})[table], columns)
                self.callback(writers[table].close)
            writers[table].start_file(name)
        lists = {it: writers[kind.list_table(it)].add_list for it in kind.lists}
        names = frozenset(lists)
        add, number, n_repaired = writers[kind.table].add, n_before, 0
        for number, item in enumerate(items, n_before + 1):
            if isinstance(item, SetAside):
                texts = (item.reason, item.detail, item.excerpt)
                writers["set_aside"].add_texts(number, item.line, *map(str.encode, texts))
                continue
            n_repaired += item.repaired
            fields = kind.reshape(item.fields) if kind.reshape else item.fields
            if not names.isdisjoint(fields):
                fields["_lengths"] = lengths = {}
                for key, add_list in lists.items():
                    if isinstance(fields.get(key), list):
                        lengths[key] = len(fields[key])
                        add_list(number, fields.pop(key))
            elif lists:
                fields["_lengths"] = {}
            add(number, item.line, fields)
        return number - n_before, n_repaired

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
