"""What a field would say of each run if it were the grade, and how two such readings differ."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain
from statistics import fmean
from typing import Any

from rolecall.formats.config.fields import comparable
from rolecall.formats.config.values import FILL_IN, OPPOSITES, Score, grader, scale_of
from rolecall.formats.mapped.draft.entry import Choice
from rolecall.formats.mapped.draft.names import NO_GRADE, RATING, is_named
from rolecall.formats.mapped.draft.table import Table

MAX_WORDS = 5  # The levels of a grade such as good, fair or poor.
MAX_STRAY_SHARE = 0.1  # Values such as "timeout" in a flag, which leave their runs ungraded.
FLAT_SHARE = 0.85
OPEN_RULE = {"pass": FILL_IN, "fail": f"{FILL_IN}_TOO"}
SAY_WHICH = "Say which pass and which fail."
PLAIN_PATH = re.compile(r"[A-Za-z_][\w.]*", re.ASCII)  # What can stand in an expression.


class Reading:
    """Of one field on all sides, or of one for each. Its `kind` is a `flag` of passes and fails, a
    `score`, a few `words`, or empty if it can be no grade."""

    def __init__(self, tables: Sequence[Table], *paths: str) -> None:
        self._tables = tables
        self.path, self.paths = paths[0], paths if paths[1:] else paths * len(tables)
        self.is_named = is_named(RATING, self.path)
        # By its name, it describes the run and does not grade it.
        self.is_fact = is_named(NO_GRADE, self.path) and not (self.is_named or "==" in self.path)
        columns = [table.column(path) for table, path in zip(tables, self.paths, strict=True)]
        self.is_on = [any(column) for column in columns]  # Whether each side logs it.
        self._counts = counts_of(Counter(chain(*columns)))
        self.rule, self.note = draft_rule(self.path, self._counts)
        self.is_yes_or_no = not {"yes", "y", "no", "n"}.isdisjoint(map(str.lower, self._counts))
        self.kind, meanings = self._kind_and_meanings()
        self.sides: list[list[Any]] = [list(map(meanings.get, column)) for column in columns]
        self.values = list(chain(*self.sides))
        # A flag whose name cannot mean that a request went through.
        self.is_plain = self.kind == "flag" and is_named("grade", self.path)

    def _kind_and_meanings(self) -> tuple[str, dict[Any, Any]]:
        counts = self._counts
        values = {text: comparable(text) for text in counts}
        if "at_least" in self.rule or is_named("loss", self.path):
            return "score", {text: float(n) for text, n in values.items() if isinstance(n, Decimal)}
        if FILL_IN not in str(self.rule):
            grade = grader(Score.model_validate({"field": "@"} | self.rule))
            grades = {text: grade(text) for text in counts}
            stray_share = sum(n for t, n in counts.items() if grades[t] is None) / counts.total()
            # A field named like a grade may have more unreadable values, if some value passes.
            is_legible = 1 in grades.values() and (stray_share <= 0.5 or len(counts) <= MAX_WORDS)
            if stray_share <= MAX_STRAY_SHARE or (self.is_named and is_legible):
                return "flag", grades
            if self.is_named:
                self.rule, self.note = OPEN_RULE, f"{_values_seen(self.path, counts)} {SAY_WHICH}"
        return "words" if len(counts) <= MAX_WORDS else "", values

    @cached_property
    def varies(self) -> bool:
        """What is on in one arm and off in the other is a setting, unless named like a grade."""
        groups = [self.values] if self.is_named else self.sides
        return any(len(set(group) - {None}) > 1 for group in groups)

    @cached_property
    def is_of_problem(self) -> bool:
        return is_of_problem(self._tables, self.path)

    @property
    def is_possible(self) -> bool:
        if self.is_named:
            return self.varies or self.is_plain
        return self.varies and not self.is_of_problem

    @property
    def is_likely(self) -> bool:
        return self.is_possible and (self.is_named or self.kind == "flag") and not self.is_fact

    @cached_property
    def is_flat(self) -> bool:
        """Never or so seldom false that it may only say that a request went through."""
        is_high = all(side.count(1) >= FLAT_SHARE * len(side) for side in self.sides)
        return not self.varies or (self.kind == "flag" and is_high and not self.is_plain)

    def is_rivalled_by(self, other: "Reading") -> bool:
        """The less this one looks like a grade, the less it takes."""
        if not other.is_possible or self.agrees_with(other):
            return False
        if other.kind == "flag":
            return other.is_likely or self.is_flat or self.is_of_problem or not self.is_named
        if self.is_flat:
            return not other.is_fact
        is_detail = other.kind == "score" and self.is_plain and not self.is_of_problem
        return other.is_named and not is_detail

    def agrees_with(self, other: "Reading") -> bool:
        """Whether the two tell the same runs apart, wherever both are logged."""
        one, two = sorted((self, other), key=lambda reading: reading.kind)
        sides = zip(one.sides, two.sides, one.is_on, two.is_on, strict=True)
        pairs = {pair for a, b, *on in sides if all(on) for pair in zip(a, b, strict=True)}
        match one.kind, two.kind:
            case _, "flag":  # The other may also say no more than which runs this one graded.
                is_same = all((a or 0) == (b or 0) for a, b in pairs)
                return is_same or all((a is not None) == bool(b) for a, b in pairs)
            case "flag", "words":  # One word goes with every pass, and with no fail.
                passing = two.where(one, 1)
                return len(passing) == 1 and not passing & two.where(one, 0)
            case _, "words":
                return False
        ranked = [b for _, b in sorted(pair for pair in pairs if None not in pair)]
        if one.kind == "score":
            return ranked == sorted(ranked)
        # A flag that fails only at the lowest score may just mark a crash.
        return ranked == sorted(set(ranked)) and len(two.where(one, 0)) > 1

    def is_belied_by(self, inner: "Reading") -> bool:
        """By an item of a list, or by an answer against its key."""
        if " == " in inner.path:  # A grader may accept more than the key's very words, not less.
            lower = self.where(inner, 1) - {max(set(self.values) - {None}, default=1)}
            return self.is_flat or is_named("done", self.path) or bool(lower)
        if not (inner.varies and inner.is_possible):
            return False
        if self.kind == inner.kind == "flag":  # A run may fail though one of its checks passes.
            return 1 in self.where(inner, 0)
        return inner.kind in ("flag", "score") and not self.agrees_with(inner)

    def where(self, other: "Reading", grade: int) -> set[float]:
        """Its values in the runs to which the other gives this grade."""
        return {a for a, b in zip(self.values, other.values, strict=True) if b == grade} - {None}

    def choice(self) -> Choice:
        """A flag such as `failed` is offered the other way round, or its verdict would be too."""
        paths, counts = self.paths, []
        is_fault = all(is_named("fault", path) and PLAIN_PATH.fullmatch(path) for path in paths)
        if is_fault := is_fault and self.kind == "flag" and (self.is_yes_or_no or not self.rule):
            paths = tuple(map(_is_false, self._tables, paths))
        for side in self.sides:
            known = [1 - value if is_fault else value for value in side if value is not None]
            mean = f"mean {fmean(known):.3g} of {len(known):,}" if known else "none"
            blanks = f" ({n:,} blank)" if (n := len(side) - len(known)) else ""
            passes = f"{sum(known):,}/{len(side):,} passed{blanks}"
            counts.append(passes if self.kind == "flag" else mean)
        return Choice("outcome" if self.kind == "flag" else "score", paths, counts)


def _is_false(table: Table, path: str) -> str:
    """An expression, in this side's own word for it."""
    no = next((text for text in table.levels(path) if text.lower() in ("no", "n")), None)
    return f"{path} == '{no}'" if no else f"{path} == `false`"


def is_of_problem(tables: Sequence[Table], path: str) -> bool:
    """Whether each problem that two sides share has one value, on both."""
    problems = [table.column(table.problem[0]) for table in tables]
    shared = set(problems[0]).intersection(problems[1]) - {None} if tables[1:] else set()
    logged = zip(chain(*problems), chain(*(table.column(path) for table in tables)), strict=True)
    first: dict[str | None, str | None] = {}
    return bool(shared) and all(first.setdefault(p, v) == v for p, v in logged if p in shared)


def counts_of(logged: Counter[Any]) -> Counter[str]:
    """Without the ways to log none."""
    return Counter({text: n for text, n in logged.items() if comparable(text) is not None})


def draft_rule(field: str, counts: Counter[str]) -> tuple[dict[str, Any], str]:
    """The keys of the rule for a pass, and the evidence for it."""
    note = _values_seen(field, counts)
    found = {comparable(text): text for text in counts}
    has_part_credit = any(isinstance(value, Decimal) and 0 < value < 1 for value in found)
    if has_part_credit or scale_of(counts):
        return {"at_least": FILL_IN}, f"{note} Give the lowest that passes."
    if found.keys() == {-1, 1} and is_named("outcome", field):
        return {"pass": 1, "fail": -1}, note
    words = [word for word in OPPOSITES if word in found]
    words = words or [w for w in OPPOSITES if list(found) == [str(OPPOSITES[w][0]).lower()]][:1]
    # C is also the third of four choices.
    passes: list[Any] = [found.get(w, w) for w in words if w != "c" or set("abd").isdisjoint(found)]
    has_numbers = any(isinstance(value, Decimal) for value in found)
    if passes:
        passes += [True] if has_numbers else []
        return {"pass": passes if passes[1:] else passes[0]}, f"{note} Others leave a run ungraded."
    if has_numbers:
        return {}, note
    return OPEN_RULE, f"{note} {SAY_WHICH}"


def _values_seen(field: str, counts: Counter[str]) -> str:
    seen = ", ".join(f"{text:.20} ({n:,})" for text, n in counts.most_common(6)) or "none"
    return f"The values of `{field}`: {seen}{', ...' if len(counts) > 6 else ''}."
