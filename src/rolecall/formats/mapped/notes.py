"""What was noticed while an entry mapped a file. It is kept with the file, for `checks.py`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rolecall.common.prose import without_prose

MAX_VALUES = 50


@dataclass
class Notes:
    # The keys that found their field in any record.
    found: set[str] = field(default_factory=set)
    # The scores that were a number in any record.
    numbers: set[str] = field(default_factory=set)
    # The records by how their outcome was read.
    grades: Counter[str] = field(default_factory=Counter)
    # By part of the cell, the runs that name none.
    blanks: Counter[str] = field(default_factory=Counter)
    # By side table, the records that have no row there.
    unjoined: Counter[str] = field(default_factory=Counter)
    # By key, the first value that it cannot use. For a side table, the first key that it lacks.
    examples: dict[str, str] = field(default_factory=dict)
    # By key that grades or scores, the first values that it read, with their counts.
    values: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # By arm, the keys of effort that found a value.
    effort: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def count(self, key: str, texts: Iterable[str | None]) -> None:
        for text, count in Counter(filter(None, texts)).items():
            counts = self.values[key]
            if text[:40] in counts or len(counts) < MAX_VALUES:
                counts[text[:40]] += count

    def as_json(self) -> dict[str, Any]:
        sets = {name: sorted(keys) for name, keys in vars(self).items() if isinstance(keys, set)}
        return vars(self) | sets | {"effort": {k: sorted(v) for k, v in self.effort.items()}}

    def add(self, file_name: str, noted: dict[str, Any]) -> None:
        """Takes in another file's `as_json`."""
        for name in ("found", "numbers", "grades", "blanks", "unjoined"):
            getattr(self, name).update(noted[name])
        for name in ("values", "effort"):
            for key, inner in noted[name].items():
                getattr(self, name)[key].update(inner)
        for key, text in noted["examples"].items():
            if key not in self.examples:
                self.examples[key] = f"{without_prose(text)} in {file_name}"
