"""Records that lie inside a document: under a key, by name, or several levels down."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from rolecall.formats.config.fields import as_text, finder
from rolecall.formats.shared.shapes import unpacked
from rolecall.intake.records import EXCERPT_CHARS, Fields, Item, Record, SetAside

# What a record is given beside its own fields. `_parts` holds the levels that `records` names.
CONTEXT = ("_key", "_parent", "_parts")
ITSELF = "@"

Level = tuple[str, str | None]  # The field that holds it, and the name of its keys.


@cache
def levels(records: str) -> tuple[Level, ...]:
    """`runs.{arm}.{problem}` has two: one at `runs`, and one that each of its values is."""
    *pairs, rest = re.split(r"\.?\{(\w+)\}\.?", records)
    named = zip(pairs[::2], pairs[1::2], strict=True)
    found: list[Level] = [(field or ITSELF, name) for field, name in named]
    return (*found, (rest, None)) if rest else tuple(found)


def within(steps: tuple[Level, ...], document: Item) -> Iterator[Item]:
    """The records that a document holds, as a list or by name at each level."""
    if not steps or isinstance(document, SetAside):
        yield document
        return
    (field, name), outer = steps[0], document.fields
    if field == ITSELF:
        own = {key: value for key, value in outer.items() if key not in CONTEXT}
        found, parent = unpacked(own.get("_value", own)), outer.get("_parent", {})
    else:
        found = unpacked(finder(field)(outer))
        parent = {key: value for key, value in outer.items() if value is not found}
    if not isinstance(found, list | dict):
        excerpt = (as_text(outer) or "")[:EXCERPT_CHARS]
        yield SetAside(document.line, "not_an_object", f"no list at `{field}`", excerpt)
        return
    for key, entry in found.items() if isinstance(found, dict) else enumerate(found):
        fields = placed(entry, key, name, outer.get("_parts", {})) | {"_parent": parent}
        yield from within(steps[1:], Record(document.line, fields, document.repaired))


def placed(entry: Any, key: str | int, name: str | None, parts: Fields) -> Fields:
    """An entry of a list or an object as a record, which knows its place."""
    fields = entry if isinstance(entry, dict) else {"_value": entry}
    parts = parts | {name: key} if name else parts
    return fields | {"_key": key} | ({"_parts": parts} if parts else {})
