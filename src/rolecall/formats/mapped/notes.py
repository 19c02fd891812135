"""What was noticed while an entry mapped a file. It is kept with the file, for `checks.py`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from rolecall.common.prose import without_prose
from rolecall.formats.config.sources import CELL, EFFORT
from rolecall.formats.shared.quantities import count_values
from rolecall.intake.records import Fields

UNHEARD = "messages.agent"  # Among `values`: the speakers whose messages give no answers.
JUDGES = "messages.round"  # Likewise, those who are taken to judge the debate.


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
        count_values(self.values[key], texts)

    def take(self, runs: dict[str, list[Any]]) -> None:
        """Notes the blanks, the effort and the grades of some mapped records."""
        named = runs["problem"]
        for key in filter(runs.__contains__, CELL):
            if not all(runs[key]) and (n_blank := list(compress(runs[key], named)).count(None)):
                self.blanks[key] += n_blank
        for key in filter(runs.__contains__, EFFORT):
            logged = zip(runs["arm"], map(bool, runs[key]), strict=True)
            for arm, is_logged in set(compress(logged, named)):
                self.effort[arm or "unknown"].update([key] if is_logged else [])
        graded = zip(runs["ungraded_cause"], runs["outcome"], runs["logged_outcome"], strict=True)
        for (cause, outcome, text), count in Counter(graded).items():
            run = {"ungraded_cause": cause, "outcome": outcome, "logged_outcome": text}
            self.grades[reading(run)] += count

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


def reading(run: Fields) -> str:
    """How a mapped record's score was read."""
    if run.get("ungraded_cause"):
        return "ungraded"
    if run.get("is_score_only"):
        return "no score" if run["primary_score"] is None else "scored"
    if run.get("gold_grades"):
        return "no gold" if run["gold"] is None else "graded by gold"
    if run["outcome"] is None:
        return "no score" if run["logged_outcome"] is None else "unreadable"
    return "pass" if run["outcome"] else "fail"
