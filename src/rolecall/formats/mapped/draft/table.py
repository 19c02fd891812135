"""The sampled records of one group of files, a column at a time, and the parts of their paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any

from rolecall.common.groups import each, grouped
from rolecall.formats.config.fields import as_problem, finder
from rolecall.formats.mapped.draft.entry import Entry
from rolecall.formats.mapped.draft.samples import Look, Sample

MAX_FIELDS = 300
_PLACE = re.compile(r"\b_parts\b|\._key$")  # Slots stand for these.


@dataclass(eq=False)
class Slot:
    """A part of the files' names that varies, or a level of `records`."""

    values: list[str]  # One for each file.
    word: str = ""  # The word before it, such as `trial` in `trial_3`.
    field: str = ""  # For a level, where each record has its value.
    key: str = ""  # What it was found to mean.

    def __str__(self) -> str:
        return f"{{{self.key}}}" if self.key else "{_}" if self.field else "*"


Origin = str | Slot  # A field, or a part of the path.
Column = list[str | None]


class Table:
    def __init__(self, samples: list[Sample], look: Look) -> None:
        self.samples, self.look, self.given = samples, look, samples[0].given
        self.is_whole = all(sample.is_whole for sample in samples)
        self.records = [record for sample in samples for record in sample.records]
        counts = Counter[str]()
        for sample in samples:
            counts.update(sample.scalars)
        common = dict(counts.most_common(MAX_FIELDS))
        self.scalars = [p for p in counts if p and p in common and not _PLACE.search(p)]
        self.own = [path for path in self.scalars if not path.startswith(("_parent", "_key"))]
        self.lists: dict[str, list[list[Any]]] = defaultdict(list)  # Of the first records.
        for path, value in (pair for record in self.records[:1000] for pair in record.items()):
            if value and isinstance(value, list) and not path.startswith("_parent"):
                self.lists[path].append(value)
        suffix = samples[0].place[1]
        segments = zip(*(s.name.removesuffix(suffix).split("/") for s in samples), strict=True)
        self.file_parts = [part for one in segments for part in (*_split(list(one)), "/")]
        self.file_parts[-1] = suffix
        steps = enumerate(re.split(r"\{(\w+)\}", samples[0].within or ""))
        self.level_parts = [
            Slot([], field=f"_parts.{step}") if n % 2 else step for n, step in steps
        ]
        self.slots = [p for p in (*self.file_parts, *self.level_parts) if isinstance(p, Slot)]
        self.files = Slot([sample.name for sample in samples])
        # Guesses ask the same questions again and again.
        self.column, self.levels = cache(self._column), cache(self._levels)
        self.n_distinct = cache(self._n_distinct)
        # What has been guessed so far.
        self.entry = Entry()
        self.problem: list[Origin] = []
        self.question: str | None = None
        self.grades: list[int | None] = [None] * len(self.records)

    def keys_in(self, path: str) -> list[str]:
        """Of the objects in a list."""
        items = (item for items in self.lists[path] for item in items if isinstance(item, dict))
        return list(dict.fromkeys(key for item in items for key in item))

    def _column(self, origin: Origin) -> Column:
        """A field may also be a place in a list, a part of an id, or `answer == key`."""
        return each(as_problem, list(self._values(origin)))

    def _values(self, origin: Origin) -> Iterable[Any]:
        if isinstance(origin, Slot) and not origin.field:
            pairs = zip(origin.values, self.samples, strict=True)
            return (value for value, sample in pairs for _ in sample.records)
        path = origin if isinstance(origin, str) else origin.field
        if path not in self.scalars and " == " in path:
            answers = zip(*map(self.column, path.split(" == ")), strict=True)
            return (answer and key and answer == key for answer, key in answers)
        if path not in self.scalars and (holder := path.partition("[")[0]) in self.lists:
            return (finder(path.removeprefix(holder))(r.get(holder)) for r in self.records)
        if path not in self.scalars and path.startswith("join("):
            return map(finder(path), self.records)
        return map(dict.get, self.records, repeat(path))

    def rows(self, origins: Iterable[Origin]) -> list[tuple[str | None, ...]]:
        return list(zip(*map(self.column, origins), strict=True))

    def _n_distinct(self, *origins: Origin) -> int:
        return len(set(self.rows(origins) if origins[1:] else self.column(origins[0])))

    def separates(self, origin: Origin, known: list[Origin]) -> bool:
        """Whether records that agree in what is known differ in this."""
        return self.n_distinct(*known, origin) > self.n_distinct(*known)

    def is_reworded(self, problem: list[Origin], path: str) -> bool:
        """Whether most problems have several texts in this field, which all hold the shortest."""
        if self.n_distinct(*problem, path) < 1.5 * self.n_distinct(*problem):
            return False
        problems = grouped(self.rows([*problem, path]), lambda row: row[:-1])
        texts = ([row[-1] for row in rows if row[-1]] for rows in problems)
        return all(min(own, key=len) in text for own in texts for text in own)

    def _levels(self, origin: Origin) -> list[str]:
        """Its distinct values."""
        return sorted(filter(None, dict.fromkeys(self.column(origin))))

    def is_position(self, slot: Slot) -> bool:
        return isinstance(self.records[0].get(slot.field), int)

    def seen(self, origin: Origin) -> str:
        shown = self.levels(origin)
        return f"{len(shown):,} seen: {', '.join(shown[:3]):.60}{', ...' if shown[3:] else '.'}"

    def value(self, origin: Origin, name: str) -> Any:
        """How the mapping reads it. A part of the path gets `name`, unless it has one."""
        if isinstance(origin, str):
            return origin
        origin.key = origin.key or name
        return {"path": origin.key}


def word_of(origin: Origin) -> str:
    """As --repeat names it."""
    return origin if isinstance(origin, str) else origin.word or "path"


def _split(names: list[str]) -> list[str | Slot]:
    """The names of the files, or of their folders at one depth, as shared text and slots."""
    if len(set(names)) == 1:
        return [re.sub(r"\{\w+\}", "*", names[0])]
    # A closing number is a slot of its own, as in `debate_seed1` beside `solo_seed2`.
    found = [m for name in names if (m := re.fullmatch(r"(.*?)([A-Za-z]*[_=-]?)([0-9]+)", name))]
    if len(found) == len(names) and len({match[2] for match in found}) == 1:
        stems, label = [match[1] for match in found], found[0][2]
        number = Slot([match[3] for match in found], label.strip("_=-").lower())
        if len(set(stems)) == 1:
            return [stems[0] + label, number]
        if number.word and len(set(number.values)) > 1 and len({s[-1:] for s in stems}) == 1:
            return [Slot([stem[:-1] for stem in stems]), stems[0][-1] + label, number]
    key = re.match(r"(\w+)=", names[0])  # As in `arm=debate`.
    if key and all(name.startswith(key[0]) for name in names):
        return [key[0], Slot([name.removeprefix(key[0]) for name in names], key[1])]
    return [Slot(names)]
