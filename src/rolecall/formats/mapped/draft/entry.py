"""A drafted entry of `logs`, with its doubts, and as commented YAML."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from rolecall.common.terminal import visible
from rolecall.formats.config.values import FILL_IN

WIDTH = 100
_FIRST_KEYS = ("files", "exclude", "records", "problem")
_DESCRIBED = (
    *("problem", "outcome", "scores", "ungraded", "benchmark", "actor", "arm", "factors"),
    *("repeat", "attempt", "retry"),
)


class Choice(NamedTuple):
    """A value of one of `compare`'s flags that would settle a doubt."""

    flag: str
    fields: tuple[str, ...]  # On each side.
    counts: list[str]  # What it gives on each side.


class Doubt(NamedTuple):
    """A guess that decides a number, and that the logs do not settle."""

    note: str
    choices: list[Choice]
    is_open: bool  # Then not even a draft that someone will read makes the guess.


@dataclass
class Entry:
    keys: dict[str, Any] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)  # The evidence, by key.
    doubts: dict[str, Doubt] = field(default_factory=dict)
    arms: list[str] = field(default_factory=list)
    other_fields: list[str] = field(default_factory=list)

    def put(self, key: str, value: Any, note: str = "") -> None:
        is_bare = isinstance(value, dict) and list(value) == ["field"]
        self.keys[key], self.notes[key] = value["field"] if is_bare else value, note
        if FILL_IN in f"{key}{value}" and key not in self.doubts:
            self.doubt(key, note)

    def doubt(
        self, key: str, note: str, choices: Iterable[Choice] = (), *, is_open: bool = False
    ) -> None:
        distinct = {(choice.flag, choice.fields): choice for choice in choices}
        self.doubts[key] = Doubt(note, list(distinct.values()), is_open)

    @property
    def description(self) -> str:
        """The keys that decide the figures."""
        keys = self.keys
        phrases = [f"{key} from {_spelled(keys[key])}" for key in _DESCRIBED if key in keys]
        if "pass_ends_run" in keys:
            phrases.append("a pass ends the run")
        if "duplicates" in keys:
            phrases.append("of duplicates the last")
        return visible(", ".join(phrases))

    def lines(self) -> Iterator[str]:
        ordered = dict.fromkeys([*filter(self.keys.get, _FIRST_KEYS), *self.keys])
        for position, key in enumerate(ordered):
            value, note = self.keys[key], self.notes[key]
            if doubt := self.doubts.get(key):
                listed = (": ".join([it.fields[0], *it.counts]) for it in doubt.choices[:8])
                note = f"CHECK: {doubt.note} {'; '.join(listed)}"
                value = FILL_IN if doubt.is_open else value
            yield from _comment(note, "    " if position else "  ")
            yield f"{'    ' if position else '  - '}{key}: {inline(value)}"
        for key in ("benchmark", "actor", "arm"):
            if key not in self.keys and (key != "arm" or "factors" not in self.keys):
                yield f"    # {key}: {{value: NAME}}"
        if self.other_fields:
            yield from _comment(f"Not mapped: {', '.join(self.other_fields[:40])}.", "    ")


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return " + ".join(map(_spelled, value))
    if isinstance(value, dict):
        return "the path" if "path" in value else _spelled(value.get("field", [*value.values()]))
    return f"`{value}`"


def _comment(text: str, indent: str) -> list[str]:
    mark = f"{indent}# "
    return textwrap.wrap(
        visible(text), WIDTH, initial_indent=mark, subsequent_indent=mark, break_on_hyphens=False
    )


def inline(value: Any) -> str:
    """On one line, quoted wherever YAML needs it."""
    style = None if visible(value) == str(value) else '"'
    options: Any = {"default_flow_style": True, "sort_keys": False, "allow_unicode": True}
    return str(yaml.safe_dump([value], default_style=style, width=2**20, **options)).strip()[1:-1]
