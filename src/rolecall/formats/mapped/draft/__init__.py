"""Drafts a mapping from a look at the files. Every guess comes with its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rolecall.formats.mapped.draft.entries import draft_entries, require_arms
from rolecall.formats.mapped.draft.entry import Doubt, Entry, inline
from rolecall.formats.mapped.draft.samples import Look, group_samples, sample_logs
from rolecall.formats.mapped.draft.table import Table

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
# arms:"""
PLAN = """\
# With a plan, runs that were never logged count as missing.
# plan: {problems: 100, repeats: 1}
"""


@dataclass(frozen=True)
class Draft:
    entries: list[Entry]

    @property
    def logs(self) -> list[dict[str, Any]]:
        """The value of `logs` in rolecall.yml."""
        return [entry.keys for entry in self.entries]

    @property
    def doubts(self) -> list[Doubt]:
        """With none, the draft can run unread."""
        return [doubt for entry in self.entries for doubt in entry.doubts.values()]

    @property
    def description(self) -> str:
        """How it reads the logs, in one line."""
        return "; ".join(dict.fromkeys(entry.description for entry in self.entries))

    @property
    def text(self) -> str:
        """rolecall.yml, with the evidence in comments."""
        blocks = ["\n".join(entry.lines()) for entry in self.entries]
        if arms := sorted({arm for entry in self.entries for arm in entry.arms}):
            blocks.append("\n".join([ARMS, *(f"#   - name: {inline(it)}" for it in arms[:20])]))
        return HEADER + "\n\n".join([*blocks, PLAN])


def draft_mapping(path: Path) -> Draft | None:
    """For a folder or one file. None if it needs no mapping, as rolecall knows its format."""
    (draft,) = draft_sides([sample_logs(path, {})])
    return draft if draft.entries else None


def draft_sides(looks: Sequence[Look]) -> list[Draft]:
    """A draft for each side of a comparison, which reads them by the same fields."""
    sides = [[Table(group, look) for group in group_samples(look)] for look in looks]
    for tables in sides:
        tables.sort(key=lambda table: (str(table.samples[0].rating), table.samples[0].place))
    # Files of several shapes are drafted shape by shape, if each side has as many.
    is_alike = len(set(map(len, sides))) == 1
    families = zip(*sides, strict=True) if is_alike else ((it,) for side in sides for it in side)
    for family in families:
        draft_entries(family)
    for tables in sides:
        require_arms(tables)
    drafts = [Draft([table.entry for table in tables]) for tables in sides]
    readings = [set(map(_reading, draft.logs)) for draft in drafts]
    if not (is_alike or all(it == readings[0] for it in readings)):
        note = "The sides would be read by different fields: "
        drafts[0].entries[0].doubt(
            "outcome", note + " against ".join(it.description for it in drafts)
        )
    return drafts


def _reading(keys: dict[str, Any]) -> str:
    return str([keys["problem"], keys.get("outcome") or next(iter(keys.get("scores", ())), None)])
