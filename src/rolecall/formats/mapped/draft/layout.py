"""Finds where a document keeps its records, and where a record keeps its agents' chats."""

import re
from collections import defaultdict
from itertools import chain, islice
from typing import Any

from rolecall.formats.config.files import ITSELF
from rolecall.formats.mapped.draft.names import RATING, guess, is_named
from rolecall.formats.mapped.speakers import PROMPTS
from rolecall.formats.mapped.survey import flatten
from rolecall.formats.shared.shapes import as_list, as_object, as_objects
from rolecall.intake.records import Fields

LOOKED_AT = 12  # Entries of one list or object.
MAX_DEPTH = 4
MIN_RECORDS = 3  # Where no name shows that they are records.
LEVEL = ""  # In a path, the step into each entry of a list or an object.
_OF_A_RUN = "messages verdicts"  # Lists whose items may have an id and a grade, but are no runs.
_ERROR = re.compile("(?i)error|exception|traceback")
Place = tuple[int, tuple[str, ...]]  # How many records, and their path.


def records_in(document: Fields) -> str | None:
    """None if the document is a run itself, or nothing in it looks like one."""
    own = _scalars(document, 1)
    n_records, path = _locate(document, MAX_DEPTH)
    if not n_records and (guess("summary", own) or not guess(f"problem {RATING}", own)):
        # No name is familiar, so the longest list of objects is the best guess.
        lists = [(len(as_objects(value)), key) for key, value in _members(document, "messages")]
        length, key = max(lists, default=(0, ""))
        if length >= MIN_RECORDS:
            return key
        n_records, path = _locate(document, MAX_DEPTH, "plain_id")
        path = path if n_records >= MIN_RECORDS else ()
    if path.count(LEVEL) == 1:
        return ".".join(filter(None, path)) or ITSELF
    return ".".join(step or f"{{level{n}}}" for n, step in enumerate(path)) or None


def lost_runs(document: Fields, place: str) -> str | None:
    """A list beside the records at `place` that seems to hold the runs that crashed."""
    records = as_objects(document.get(place))
    problem = guess("problem", next(iter(records), ()))
    known = {str(record.get(problem or "")) for record in records}
    for key, value in _members(document, "") if problem else ():
        crashes = (item for item in as_objects(value) if any(map(_ERROR.search, item)))
        ids = {str(item[problem]) for item in crashes if problem in item}
        if key != place and ids - known and re.search("(?i)fail|error|crash", key):
            return key
    return None


def is_by_column(document: Fields) -> bool:
    """As pandas saves a table unless told otherwise: each column maps row numbers to values."""
    rows = [list(as_object(column)) for column in document.values()]
    is_table = all(one == rows[0] for one in rows) and all(map(str.isdecimal, chain(*rows[:1])))
    return bool(is_table and guess("problem", document) and guess(RATING, document) and rows[0][1:])


def _locate(value: Any, depth: int, sign: str = RATING) -> Place:
    """Where a value has the most records. With an empty path, it is one itself.

    `sign` is the kind of field that makes an entry a record.
    """
    if _is_run(value):
        return 1, ()
    if not (depth and value and isinstance(value, list | dict)):
        return 0, ()
    entries = list(islice(value.values() if isinstance(value, dict) else value, LOOKED_AT))
    if len(value) >= MIN_RECORDS and all(isinstance(entry, bool) for entry in entries):
        return (0, ()) if guess(RATING, as_object(value)) else (len(value), (LEVEL,))
    inner = [_locate(entry, depth - 1, sign) for entry in entries]
    # An entry with a grade needs no id, as its key or its place may be that.
    inner = [
        place if place[0] else (int(bool(guess(sign, _scalars(entry, 1)))), ())
        for place, entry in zip(inner, entries, strict=True)
    ]
    paths = [path for n, path in inner if n]
    usual = max(paths, key=paths.count, default=())
    if paths.count(usual) > len(entries) / 2 and (entries[1:] or isinstance(value, list)):
        return len(value) * max(n for n, path in inner if path == usual), (LEVEL, *usual)
    members = _members(value, _OF_A_RUN if guess("grade done", _scalars(value, 0)) else "")
    found = ((key, *_locate(member, depth - 1, sign)) for key, member in members)
    places = [(n, (key, *path)) for key, n, path in found if n > 1]
    return max(places, key=lambda place: place[0], default=(0, ()))


def _members(value: Any, but: str) -> list[tuple[str, Any]]:
    pairs = islice(as_object(value).items(), 100)
    return [pair for pair in pairs if pair[0].isidentifier() and not is_named(but, pair[0])]


def _is_run(value: Any) -> bool:
    """A summary has a score too, but no id; or else the runs that it sums up have both."""
    chats = chats_field(dict(flatten(value if isinstance(value, dict) else {"_value": value})))
    if chats and "." not in chats:  # Chats further down are those of the records that it holds.
        return True
    if as_object(value) and all(map(str.isdecimal, value)):  # The rows of a table, by number.
        return False
    may_sum_up = guess("problem", _scalars(value, 0)) in (None, "name", "task")
    lists = (inner for _, inner in _members(value, _OF_A_RUN))
    holds_runs = any(as_list(inner)[1:] and _has_id_and_score(inner[0]) for inner in lists)
    return _has_id_and_score(value) and not (may_sum_up and holds_runs)


def _has_id_and_score(value: Any) -> bool:
    return bool(guess(RATING, _scalars(value, 2)) and guess("problem", _scalars(value, 1)))


def _scalars(value: Any, depth: int) -> list[str]:
    names = []
    for key, inner in islice(as_object(value).items(), 100):
        if isinstance(inner, dict):
            names += _scalars(inner, depth - 1) if depth and len(inner) < 100 else []
        elif not isinstance(inner, list):
            names.append(key)
    return names


def chats_field(record: Fields) -> str | None:
    """Where a flattened record keeps several chats, in a list or by name."""
    groups = defaultdict(list, {path: as_list(value) for path, value in record.items()})
    for path, value in record.items():
        groups[path.rpartition(".")[0]].append(value)
    # A record that is a list has no names, only places.
    for place, inner in enumerate(as_list(record.get("_value"))[:LOOKED_AT]):
        groups[f"_value[{place}]"] = as_list(inner)
    own = (path for path in groups if path and not path.startswith("_parent"))
    return next(
        (path for path in own if groups[path][1:] and all(map(_is_chat, groups[path]))), None
    )


def _is_chat(value: Any) -> bool:
    """It has a prompt and a reply. A round has replies alone."""
    return len({str(item.get("role")).lower() in PROMPTS for item in as_objects(value)}) == 2
