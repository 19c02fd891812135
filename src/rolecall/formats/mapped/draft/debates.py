"""Recognises records that hold one chat for each agent."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rolecall.formats.mapped.rounds import PROMPTS
from rolecall.formats.shared.shapes import as_list, as_object
from rolecall.intake.records import Fields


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


def parser_for(golds: Sequence[str]) -> str:
    for parser, pattern in (("number", r"-?[\d,]*\.?\d+"), ("letter", "[A-J]")):
        if all(re.fullmatch(pattern, gold) for gold in golds):
            return parser
    return "boxed"
