"""Finds where a document keeps its records, and where a record keeps its agents' chats."""

from collections import defaultdict
from itertools import islice
from typing import Any, NamedTuple

from rolecall.formats.config.nesting import ITSELF
from rolecall.formats.mapped.draft.names import guess, rating
from rolecall.formats.mapped.rounds import PROMPTS
from rolecall.formats.mapped.survey import flatten
from rolecall.formats.shared.shapes import as_list, as_object, as_objects
from rolecall.intake.records import Fields

LOOKED_AT = 12  # Entries of one list or object.
MAX_DEPTH = 4
MIN_FLAGS = 3
LEVEL = None  # In a path, the step into each entry of a list or an object.


class _Place(NamedTuple):
    path: tuple[str | None, ...]
    n_records: int


def records_in(document: dict[str, Any]) -> str | None:
    """None if the document is a run itself, or nothing in it looks like one."""
    place = None if _is_run(document) else _locate(document, MAX_DEPTH)
    if place is None:  # No name is familiar, so the longest list of objects is the best guess.
        lists = {key: len(as_objects(it)) for key, it in document.items() if key.isidentifier()}
        lists = {key: n for key, n in lists.items() if not guess("messages", [key])}
        longest = max(lists, key=lists.__getitem__, default="")
        own = _scalars(document, 1)
        is_a_run = (rating(own) or guess("problem", own)) and not guess("summary", own)
        return longest if lists.get(longest, 0) >= MIN_FLAGS and not is_a_run else None
    if place.path.count(LEVEL) == 1:
        return ".".join(filter(None, place.path)) or ITSELF
    return ".".join(step or f"{{level{n}}}" for n, step in enumerate(place.path))


def _is_run(value: Any) -> bool:
    """A summary has a score too, but no id; or else the runs that it sums up have both."""
    if _is_debate(value):
        return True
    return _has_id_and_score(value) and not any(
        isinstance(inner, list) and len(inner) > 1 and _has_id_and_score(inner[0])
        for key, inner in value.items()
        if not (guess("verdicts", [key]) or guess("messages", [key]))
        and guess("problem", _scalars(value, 0)) in (None, "name", "task")
    )


def _is_debate(value: dict[str, Any]) -> bool:
    """Chats further down are those of the records that it holds."""
    field = chats_field(dict(flatten(value)))
    return field is not None and "." not in field


def _has_id_and_score(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return bool(rating(_scalars(value, 2)) and guess("problem", _scalars(value, 1)))


def _scalars(value: dict[str, Any], depth: int) -> list[str]:
    names = []
    for key, inner in islice(value.items(), 100):
        if isinstance(inner, dict):
            names += _scalars(inner, depth - 1) if depth and len(inner) < 100 else []
        elif not isinstance(inner, list):
            names.append(key)
    return names


def _locate(value: Any, depth: int) -> _Place | None:
    if not (depth and value and isinstance(value, list | dict)):
        return None
    named = list(islice(value.items(), 100)) if isinstance(value, dict) else []
    entries = [it for _, it in named[:LOOKED_AT]] if named else list(value)[:LOOKED_AT]
    if len(value) >= MIN_FLAGS and all(isinstance(it, bool) for it in entries):
        is_a_run = named and rating(value)
        return None if is_a_run else _Place((LEVEL,), len(value))
    inner = [_within_entry(entry, depth - 1) for entry in entries]
    paths = [place.path for place in inner if place]
    if paths:
        path = max(paths, key=paths.count)
        if paths.count(path) > len(entries) / 2 and (len(entries) > 1 or not named):
            n_each = max(place.n_records for place in inner if place and place.path == path)
            return _Place((LEVEL, *path), len(value) * n_each)
    found = ((key, _locate(it, depth - 1)) for key, it in named if key.isidentifier())
    places = [_Place((key, *it.path), it.n_records) for key, it in found if it and it.n_records > 1]
    return max(places, key=lambda place: place.n_records, default=None)


def _within_entry(entry: Any, depth: int) -> _Place | None:
    """An empty path if the entry is a record."""
    is_object = isinstance(entry, dict)
    if _is_run(entry) if is_object else _is_debate({"_value": entry}):
        return _Place((), 1)
    deeper = _locate(entry, depth)
    if deeper and not (deeper.path[0] and guess("verdicts", [deeper.path[0]])):
        return deeper
    return _Place((), 1) if is_object and rating(_scalars(entry, 1)) else None


def chats_field(record: Fields) -> str | None:
    """Where a flattened record keeps several chats, in a list or by name."""
    children: dict[str, list[Any]] = defaultdict(list)
    for path, value in record.items():
        if path.startswith("_parent"):
            continue
        if _are_chats(as_list(value)):
            return path
        # A record that is a list has no names, only places.
        for place, inner in enumerate(as_list(value) if path == "_value" else ()):
            if _are_chats(as_list(inner)):
                return f"{path}[{place}]"
        children[path.rpartition(".")[0]].append(value)
    return next((path for path, values in children.items() if path and _are_chats(values)), None)


def _are_chats(values: list[Any]) -> bool:
    """Each has a prompt and a reply. A list of rounds has replies alone."""
    sides = (
        {str(as_object(item).get("role")).lower() in PROMPTS for item in as_list(value)}
        for value in values
    )
    return len(values) > 1 and all(len(found) == 2 for found in sides)
