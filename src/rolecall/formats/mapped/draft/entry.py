"""A drafted mapping with its doubts, and as commented YAML."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from rolecall.common.terminal import visible
from rolecall.formats.config.sources import COUNTERS
from rolecall.formats.config.values import FILL_IN

HEADER = """\
# How rolecall reads this folder. `rolecall init` guessed it from the files: read each CHECK, then
# see what it loads with `rolecall build FOLDER --dry-run`. docs/mapping.md lists every key.
#
# A value is a field (`info.score`), a constant (`{value: math}`) or a part of the path (`{path: x}`
# for `{x}` in `files`).
logs:
"""
ARMS = """\
# Arms in the order of the tables. Each may have a `label`, a `budget` of verdicts and
# `feedback_delivered`; the one with `baseline: true` is X in its contrasts.
# arms: """
PLAN = """\
# With a plan, runs that were never logged count as missing.
# plan: {problems: 100, repeats: 1}
"""
_FIRST_KEYS = ("files", "exclude", "records", "problem")
_DESCRIBED = ("problem", "outcome", "scores", "ungraded", "benchmark", "actor", "arm", "factors")
_RULES = {"pass_ends_run": "a pass ends the run", "duplicates": "of duplicates the last"}


class Choice(NamedTuple):
    """A value of one of `compare`'s flags that would settle a doubt."""

    flag: str
    fields: tuple[str, ...]  # On each side.
    counts: Sequence[str] = ()  # What it gives on each side.


class Doubt(NamedTuple):
    """A guess that decides a number, and that has a rival reading."""

    note: str
    choices: Sequence[Choice] = ()


@dataclass
class Entry:
    """One of `logs`."""

    keys: dict[str, Any] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)  # The evidence, by key.
    doubts: dict[str, Doubt] = field(default_factory=dict)
    arms: list[str] = field(default_factory=list)
    other_fields: list[str] = field(default_factory=list)
    is_pass_assumed: bool = False  # No name says that the outcome's true is the good one.

    def put(self, key: str, value: Any, note: str = "") -> None:
        is_bare = isinstance(value, dict) and list(value) == ["field"]
        self.keys[key], self.notes[key] = value["field"] if is_bare else value, note
        if FILL_IN in f"{key}{value}":
            self.doubts.setdefault(key, Doubt(note))

    def phrases(self) -> Iterator[str]:
        """The keys that decide the figures."""
        for key in filter(self.keys.get, (*_DESCRIBED, *COUNTERS, *_RULES)):
            assumed = ", taking true as a pass" if key == "outcome" and self.is_pass_assumed else ""
            yield _RULES.get(key) or f"{key} from {_spelled(self.keys[key])}{assumed}"

    def lines(self) -> Iterator[str]:
        ordered = dict.fromkeys([*filter(self.keys.get, _FIRST_KEYS), *self.keys])
        for position, key in enumerate(ordered):
            note = self.notes[key]
            if doubt := self.doubts.get(key):
                listed = (": ".join([one.fields[0], *one.counts]) for one in doubt.choices[:8])
                advice = f"Write one for {key}." if FILL_IN in key else "; ".join(listed)
                note = f"CHECK: {doubt.note} {advice}"
            yield from _comment(note, "    # " if position else "  # ")
            yield f"{'    ' if position else '  - '}{key}: {_inline(self.keys[key])}"
        for key in ("benchmark", "actor", "arm"):
            if key not in self.keys and (key != "arm" or "factors" not in self.keys):
                yield f"    # {key}: {{value: NAME}}"
        if self.other_fields:
            yield from _comment(f"Not mapped: {', '.join(self.other_fields[:40])}.", "    # ")


class Draft(NamedTuple):
    entries: list[Entry]

    @property
    def logs(self) -> list[dict[str, Any]]:
        return [entry.keys for entry in self.entries]

    @property
    def doubts(self) -> list[Doubt]:
        """With none, the draft can run unread."""
        return [doubt for entry in self.entries for doubt in entry.doubts.values()]

    @property
    def description(self) -> str:
        """How it reads the logs, in one line."""
        return visible("; ".join(dict.fromkeys(", ".join(e.phrases()) for e in self.entries)))

    @property
    def text(self) -> str:
        """rolecall.yml, with the evidence in comments."""
        blocks = ["\n".join(entry.lines()) for entry in self.entries]
        if arms := sorted({arm for entry in self.entries for arm in entry.arms}):
            blocks.append(ARMS + _inline([{"name": arm} for arm in arms[:20]]))
        return HEADER + "\n\n".join([*blocks, PLAN])


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return " + ".join(map(_spelled, value))
    if isinstance(value, dict):
        return "the path" if "path" in value else _spelled(value.get("field", [*value.values()]))
    return f"`{value}`"


def _comment(text: str, mark: str) -> list[str]:
    return [mark + line for line in textwrap.wrap(visible(text), 94, break_on_hyphens=False)]


def _inline(value: Any) -> str:
    """On one line, quoted wherever YAML needs it."""
    style = None if visible(value) == str(value) else '"'
    options: Any = {"default_flow_style": True, "sort_keys": False, "allow_unicode": True}
    return str(yaml.safe_dump([value], default_style=style, width=2**20, **options)).strip()[1:-1]
