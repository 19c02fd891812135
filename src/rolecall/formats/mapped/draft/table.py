"""The sampled records of one group of files, a column at a time, and the parts of their paths."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from rolecall.formats.config.fields import as_problem, finder
from rolecall.formats.mapped.draft.entry import Entry
from rolecall.formats.mapped.draft.names import guess
from rolecall.formats.mapped.draft.samples import Look, Sample
from rolecall.formats.shared.shapes import as_list, as_object, as_objects

MAX_FIELDS = 300
MAX_PLACES = 8
FIRST_QUESTION = "[?role=='user']|[0]."
_PLACE = re.compile(r"\b_parts\b|\._key$")  # Slots stand for these.


@dataclass(eq=False)
class Slot:
    values: list[str]  # One for each file.
    word: str  # The word before it, such as `trial` in `trial_3`.
    key: str | None = None  # What it was found to mean.
    field: str | None = None  # For a level of `records`, where each record has its value.

    def __str__(self) -> str:
        return f"{{{self.key}}}" if self.key else "{_}" if self.field else "*"


Origin = str | Slot  # A field, or a part of the path.
Column = list[str | None]


class Table:
    def __init__(self, samples: list[Sample], look: Look) -> None:
        self.samples, self.look, self.given = samples, look, look.given
        self.is_whole = all(sample.is_whole for sample in samples)
        self.records = [record for sample in samples for record in sample.records]
        counts: Counter[str] = Counter()
        for sample in samples:
            counts.update(sample.scalars)
        common = {path for path, _ in counts.most_common(MAX_FIELDS)}
        self.scalars = [it for it in counts if it and it in common and not _PLACE.search(it)]
        self.own = [path for path in self.scalars if not path.startswith(("_parent", "_key"))]
        self.file_parts = split_names([sample.name for sample in samples])
        self.level_parts = split_levels(samples[0].within or "")
        self.slots = [it for it in (*self.file_parts, *self.level_parts) if isinstance(it, Slot)]
        self._columns: dict[Origin, Column] = {}
        # What has been guessed so far.
        self.entry = Entry()
        self.problem: list[Origin] = []
        self.question: str | None = None
        self.grades: list[int | None] = [None] * len(self.records)

    @cached_property
    def lists(self) -> dict[str, list[Any]]:
        """The items of each field that is a list, from the first records."""
        items: dict[str, list[Any]] = {}
        for path, value in (pair for record in self.records[:1000] for pair in record.items()):
            if isinstance(value, list) and not path.startswith("_parent"):
                items.setdefault(path, []).extend(value)
        return items

    @cached_property
    def listed(self) -> dict[str, list[Any]]:
        """Columns from within lists, by expression: a chat's first question, and of another list
        each place, or only the last if lengths vary."""
        found: dict[str, list[Any]] = {}
        for path in filter(re.compile(r"[A-Za-z_][\w.]*", re.ASCII).fullmatch, self.lists):
            lists = [as_list(record.get(path)) for record in self.records]
            keys = dict.fromkeys(key for item in as_objects(self.lists[path]) for key in item)
            if "role" in keys and (text := guess("text", keys)):
                found[path + FIRST_QUESTION + text] = [*map(finder(FIRST_QUESTION + text), lists)]
                continue
            length, *others = {len(items) for items in lists if items} or {0}
            for place in [-1] if others or length > MAX_PLACES else range(length):
                held = [items[place] if items else None for items in lists]
                for key in filter(str.isidentifier, keys):
                    found[f"{path}[{place}].{key}"] = [as_object(it).get(key) for it in held]
                if not keys:
                    found[f"{path}[{place}]"] = held
        return found

    def column(self, origin: Origin) -> Column:
        if origin not in self._columns:
            if isinstance(origin, str) and "[" in origin and origin in self.listed:
                self._columns[origin] = list(map(as_problem, self.listed[origin]))
            elif isinstance(origin, Slot) and not origin.field:
                pairs = zip(origin.values, self.samples, strict=True)
                self._columns[origin] = [value for value, it in pairs for _ in it.records]
            else:
                path = origin if isinstance(origin, str) else origin.field or ""
                self._columns[origin] = [as_problem(record.get(path)) for record in self.records]
        return self._columns[origin]

    def rows(self, origins: Iterable[Origin]) -> list[Hashable]:
        return list(zip(*map(self.column, origins), strict=True))

    def levels(self, origin: Origin) -> list[str]:
        """Its distinct values."""
        return sorted(filter(None, set(self.column(origin))))

    def is_position(self, slot: Slot) -> bool:
        return isinstance(self.records[0].get(slot.field or ""), int)

    def seen(self, origin: Origin) -> str:
        shown = self.levels(origin)
        return f"{len(shown):,} seen: {', '.join(shown[:3]):.60}{', ...' if shown[3:] else '.'}"

    def value(self, origin: Origin, name: str) -> Any:
        """How the mapping reads it. A part of the path gets `name`, unless it has one."""
        if isinstance(origin, str):
            return origin
        origin.key = origin.key or name
        return {"path": origin.key}

    def other_file(self) -> str | None:
        """A file that no entry reads, though it has records of the same problems."""
        ids = set(self.levels(self.problem[0]))
        for sample in self.look.left_out:
            found = {as_problem(it.get(sample.problem or "")) for it in sample.records}
            if len(found & ids) > 1:
                return sample.name
        return None


def split_names(names: list[str]) -> list[str | Slot]:
    """Text that all names share, and slots. The names have one depth and one suffix."""
    suffix = PurePosixPath(names[0]).suffix
    parts: list[str | Slot] = []
    for segments in zip(*(name.removesuffix(suffix).split("/") for name in names), strict=True):
        parts += [*_split_segment(list(segments)), "/"]
    return [*parts[:-1], suffix]


def split_levels(records: str) -> list[str | Slot]:
    """The same for a value of `records`."""
    parts = enumerate(re.split(r"\{(\w+)\}", records))
    return [Slot([], "", field=f"_parts.{part}") if n % 2 else part for n, part in parts]


def _split_segment(segments: list[str]) -> list[str | Slot]:
    if len(set(segments)) == 1:
        return [re.sub(r"\{\w+\}", "*", segments[0])]
    # A closing number is a slot of its own, as in `debate_seed1` beside `solo_seed2`.
    numbered = [re.fullmatch(r"(.*?)([A-Za-z]*[_=-]?)([0-9]+)", segment) for segment in segments]
    found = [match for match in numbered if match]
    if len(found) == len(segments) and len({match[2] for match in found}) == 1:
        stems, numbers = [match[1] for match in found], [match[3] for match in found]
        word = found[0][2].strip("_=-").lower()
        if len(set(stems)) == 1:
            return [stems[0] + found[0][2], Slot(numbers, word)]
        if word and len(set(numbers)) > 1 and len({stem[-1:] for stem in stems}) == 1:
            stem = Slot([stem[:-1] for stem in stems], "")
            return [stem, stems[0][-1] + found[0][2], Slot(numbers, word)]
    label = re.match(r"(\w+)=", segments[0])  # As in `arm=debate`.
    if label and all(segment.startswith(label[0]) for segment in segments):
        return [label[0], Slot([segment.removeprefix(label[0]) for segment in segments], label[1])]
    return [Slot(segments, "")]
