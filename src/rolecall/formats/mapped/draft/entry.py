"""A drafted entry of `logs`, and the records that its guesses rest on."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rolecall.formats.config.fields import as_label
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.paths import Slot, split_levels, split_names
from rolecall.formats.mapped.draft.samples import Sample

MAX_FIELDS = 300
_PLACE = re.compile(r"\b_parts\b|\._key$")  # Slots stand for these.

Origin = str | Slot  # A field, or a part of the path.
Column = list[str | None]


class Guess(NamedTuple):
    value: Any
    note: str
    is_supported: bool


@dataclass
class Entry:
    guesses: dict[str, Guess] = field(default_factory=dict)  # By key.
    arms: list[str] = field(default_factory=list)
    # The collections and problems of its records, if it gives them no arm.
    armless: set[tuple[str | None, ...]] = field(default_factory=set)
    other_fields: list[str] = field(default_factory=list)

    @property
    def keys(self) -> dict[str, Any]:
        return {key: guess.value for key, guess in self.guesses.items()}

    def put(self, key: str, value: Any, note: str = "") -> None:
        is_bare = isinstance(value, dict) and list(value) == ["field"]
        is_supported = FILL_IN not in f"{key}{value}"
        self.guesses[key] = Guess(value["field"] if is_bare else value, note, is_supported)


class Table:
    """The sampled records of one group of files, a column at a time."""

    def __init__(self, samples: list[Sample]) -> None:
        self.samples = samples
        self.records = [record for sample in samples for record in sample.records]
        counts: Counter[str] = Counter()
        for sample in samples:
            counts.update(sample.scalars)
        common = {path for path, _ in counts.most_common(MAX_FIELDS)}
        self.scalars = [path for path in counts if path in common and not _PLACE.search(path)]
        self.own = [path for path in self.scalars if not path.startswith(("_parent", "_key"))]
        self.file_parts = split_names([sample.name for sample in samples])
        self.level_parts = split_levels(samples[0].within or "")
        self.slots = [it for it in (*self.file_parts, *self.level_parts) if isinstance(it, Slot)]
        self._columns: dict[Origin, Column] = {}

    def column(self, origin: Origin) -> Column:
        if origin not in self._columns:
            path = origin if isinstance(origin, str) else origin.field
            if path:
                self._columns[origin] = [as_label(record.get(path)) for record in self.records]
            elif isinstance(origin, Slot):
                pairs = zip(origin.values, self.samples, strict=True)
                self._columns[origin] = [value for value, it in pairs for _ in it.records]
        return self._columns[origin]

    def levels(self, origin: Origin) -> list[str]:
        """Its distinct values."""
        return sorted(filter(None, set(self.column(origin))))

    def is_position(self, slot: Slot) -> bool:
        return isinstance(self.records[0].get(slot.field or ""), int)

    def seen(self, origin: Origin) -> str:
        shown = self.levels(origin)
        return f"{len(shown):,} seen: {', '.join(shown[:3]):.60}{', ...' if shown[3:] else '.'}"
