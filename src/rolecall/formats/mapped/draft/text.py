"""Writes a draft as commented YAML."""

import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from rolecall.common.terminal import visible
from rolecall.formats.mapped.draft.entry import Entry

WIDTH = 100
_DESCRIBED = (
    *("problem", "outcome", "scores", "ungraded", "benchmark", "actor", "arm", "factors"),
    *("repeat", "attempt", "retry"),
)
HEADER = """\
# How rolecall reads this folder. `rolecall init` guessed it from the files: read each CHECK, then
# see what it loads with `rolecall build FOLDER --dry-run`. docs/mapping.md lists every key.
#
# A value is a field (`info.score`), a constant (`{value: math}`) or a part of the path (`{path: x}`
# for `{x}` in `files`).
logs:"""
PLAN = """\
# With a plan, runs that were never logged count as missing.
# plan: {problems: 100, repeats: 1}"""


def config_text(entries: list[Entry]) -> str:
    arms = sorted({arm for entry in entries for arm in entry.arms})
    blocks = ["\n".join(_entry(entry)) for entry in entries]
    blocks += ["\n".join(_arms(arms))] if arms else []
    return HEADER + "\n" + "\n\n".join([*blocks, PLAN]) + "\n"


def description(entry: Entry) -> str:
    """The keys that decide the figures."""

    def spelled(value: Any) -> str:
        if isinstance(value, list):
            return " + ".join(map(spelled, value))
        if isinstance(value, dict):
            return "the path" if "path" in value else spelled(value.get("field", [*value.values()]))
        return f"`{value}`"

    keys = entry.keys
    phrases = [f"{key} from {spelled(keys[key])}" for key in _DESCRIBED if key in keys]
    phrases += ["a pass ends the run"] * ("pass_ends_run" in keys)
    phrases += ["a budget of one attempt a file"] * ("budget" in keys)
    phrases += ["of duplicates the last"] * (keys.get("duplicates") == "keep_last")
    return visible(", ".join(phrases))


def _entry(entry: Entry) -> Iterator[str]:
    for position, (key, (value, note, _)) in enumerate(entry.guesses.items()):
        yield from _comment(note, "    " if position else "  ")
        yield f"{'    ' if position else '  - '}{key}: {_inline(value)}"
    for key in ("benchmark", "actor", *["arm"] * ("factors" not in entry.guesses)):
        if key not in entry.guesses:
            yield f"    # {key}: {{value: NAME}}"
    if entry.other_fields:
        yield from _comment(f"Not mapped: {', '.join(entry.other_fields[:40])}.", "    ")


def _arms(arms: list[str]) -> Iterator[str]:
    yield "# Arms in the order of the tables. Each may have a `label`, a `budget` of verdicts and"
    yield "# `feedback_delivered`; the one with `baseline: true` is X in its contrasts."
    yield "# arms:"
    for arm in arms[:20]:
        yield f"#   - name: {_inline(arm)}"


def _comment(text: str, indent: str) -> list[str]:
    mark = f"{indent}# "
    return textwrap.wrap(
        visible(text), WIDTH, initial_indent=mark, subsequent_indent=mark, break_on_hyphens=False
    )


def _inline(value: Any) -> str:
    """On one line, quoted wherever YAML needs it."""
    style = None if visible(value) == str(value) else '"'
    listed: str = yaml.safe_dump(
        [value],
        default_flow_style=True,
        default_style=style,
        sort_keys=False,
        allow_unicode=True,
        width=2**20,
    )
    return listed.strip()[1:-1]
