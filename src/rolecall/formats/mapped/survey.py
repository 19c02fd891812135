"""The fields that some records have, for suggestions and previews."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

from rolecall.formats.config.fields import is_plain
from rolecall.formats.config.files import read_logged
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import Source
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.records import Fields, Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name

MAX_DEPTH = 3
SURVEYED_RECORDS = 50_000


def logged_records(source: Source, files: Iterable[SourceFile]) -> Iterator[Fields]:
    def records() -> Iterator[Fields]:
        for file in files:
            with Stream(file) as stream:
                items = read_logged([source], stream)
                yield from (item.fields for _, item in items if isinstance(item, Record))

    return islice(records(), SURVEYED_RECORDS)


def flatten(record: Fields, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value with its dotted path, objects as well as what they hold."""
    for key, value in record.items():
        path, value = f"{prefix}{key}", unpacked(value)
        yield path, value
        if isinstance(value, dict) and path.count(".") < MAX_DEPTH - 1:
            yield from flatten(value, f"{path}.")


def field_names(records: Iterable[Fields]) -> list[str]:
    """Paths that lead to no object, in order of appearance. `a[].b` is a key of a list's items."""
    names: dict[str, bool] = defaultdict(bool)
    for record in records:
        for path, value in flatten(record):
            names[path] |= isinstance(value, dict) and path.count(".") < MAX_DEPTH - 1
            if isinstance(value, list) and "." not in path:
                keys = (key for item in value if isinstance(item, dict) for key in item)
                names |= dict.fromkeys((f"{path}[].{key}" for key in dict.fromkeys(keys)), False)
    return [name for name, is_object in names.items() if not is_object]


def unmapped(logs: Iterable[Log], names: Iterable[str]) -> list[str]:
    """The names that none of the entries reads."""
    for log in logs:
        names = _unmapped(log, names)
    return list(names)


def _unmapped(log: Log, names: Iterable[str]) -> list[str]:
    used = {f"_parent.{log.records}"}
    lists = {f"{name}.": f"{items.source}[]." for name, items in log.lists()}
    for key, value in log.all_values():
        if value.field:
            prefix = next((path for name, path in lists.items() if key.startswith(name)), "")
            paths = [] if is_plain(value.field) else re.findall(r"[^\W\d][\w.]*", value.field)
            used |= {column_name(prefix + path) for path in (value.field, *paths)}
            used |= {column_name(f"{outer}[].{inner}") for outer, inner in pairwise(paths)}
    inside = tuple(f"{path}." for path in used)
    return [
        name
        for name in names
        if column_name(name) not in used
        and not column_name(name).startswith(inside)
        and not name.startswith(("_key", "_parts", f"_parent.{log.records}"))
    ]
