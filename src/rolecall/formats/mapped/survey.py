"""The fields that some records have, and what to write in place of one that none has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice, pairwise
from typing import Any

from rolecall.formats.config.expressions import names_in
from rolecall.formats.config.fields import is_plain
from rolecall.formats.config.files import read_logged
from rolecall.formats.config.logs import Log
from rolecall.formats.config.sources import CELL, Source, placeholders
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.records import Fields, sound_fields
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import column_name

MAX_DEPTH = 3
SURVEYED_RECORDS = 50_000


def logged_records(source: Source, files: Iterable[SourceFile]) -> Iterator[Fields]:
    def records() -> Iterator[Fields]:
        for file in files:
            with Stream(file) as stream:
                yield from sound_fields(item for _, item in read_logged([source], stream))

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


def list_of(log: Log, key: str) -> str:
    """The list whose items the key reads, if any."""
    section, is_inside, _ = key.partition(".")
    return section if is_inside and section in dict(log.lists()) else ""


def missing_field(log: Log, key: str, field: str, names: list[str]) -> str:
    """`names` are the fields that the records do have."""
    if section := list_of(log, key):
        prefix = f"{getattr(log, section).source}[]."
        names = [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
    known = {step for name in names for step in name.replace("[]", "").split(".")}
    unknown = [] if is_plain(field) else [name for name in names_in(field) if name not in known]
    if unknown:
        return f"`{field}`, but no record has `{unknown[0]}`: {_advice(log, '', unknown[0], names)}"
    names = [name for name in names if section or "[]." not in name]
    names += list(dict.fromkeys(name.rpartition(".")[0] for name in names if "." in name))
    return f"`{field}`, which no record has: {_advice(log, key, field, names)}"


def _advice(log: Log, key: str, field: str, names: list[str]) -> str:
    if field in names:
        is_list = key in dict(log.lists())
        return "it is there, but is not a list" if is_list else "it is there, but for no run"
    if field in placeholders(" ".join((*log.files, log.records or ""))):
        return f'it is a part of the path, which a list joins to a field: `["{{{field}}}", _key]`'
    near = [name for name in names if name.endswith(f".{field}")]
    if near := near or get_close_matches(field, names, n=1, cutoff=0.7):
        return f"did you mean `{near[0]}`"
    advice = f"the fields are {', '.join(names[:20]) or 'not known'}"
    if not key:
        return f"{advice}; in an expression, text goes in 'quotes', and true in `backticks`"
    if key in (*CELL, "domain", "evaluator"):
        return f"for a constant write `{key}: {{value: {field}}}`; {advice}"
    return advice
