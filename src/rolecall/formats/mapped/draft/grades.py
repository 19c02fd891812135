"""Chooses the field that says how well a run did, for all sides at once.

A name only puts a field first. Any other whose values could be a grade, and would give another
result, is a rival, and a rival is a doubt.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from statistics import fmean
from typing import Any

from rolecall.formats.config.fields import as_text, comparable
from rolecall.formats.config.logs import BUILT_IN_MEASURES, name_for
from rolecall.formats.config.values import (
    FILL_IN,
    MAX_STRAY_SHARE,
    OPPOSITES,
    Score,
    grader,
    scale_of,
)
from rolecall.formats.mapped.draft import names
from rolecall.formats.mapped.draft.entry import Choice
from rolecall.formats.mapped.draft.samples import MIN_PROBLEMS
from rolecall.formats.mapped.draft.table import Table

MAX_SCORES = 8
FLAT_SHARE = 0.85
MAX_WORDS = 5  # The levels of a grade such as good, fair or poor.


class _Field:
    """A field as a grade: a `flag` of passes and fails, a `score`, `words`, or none of these."""

    def __init__(self, tables: Sequence[Table], paths: Sequence[str]) -> None:
        self.paths, self.path = tuple(paths), paths[0]
        logged = [table.column(path) for table, path in zip(tables, paths, strict=True)]
        placed = zip(tables, paths, strict=True)
        self.is_on = [path in table.scalars or path in table.listed for table, path in placed]
        self.is_named = bool(names.rating(paths))
        counts = counts_of(value for column in logged for value in column)
        self.spellings = set(counts)
        self.rule, self.note = draft_rule(counts)
        read: Any = comparable
        self.kind = "words" if len(counts) <= MAX_WORDS else ""
        if scale_of(counts) or names.is_loss(self.path):
            self.kind, read = "score", _as_number
        elif counts and FILL_IN not in str(self.rule):
            grade = grader(Score.model_validate({"field": "@"} | self.rule))
            # A few strays, such as "timeout", leave their runs ungraded.
            n_strays = sum(n for text, n in counts.items() if grade(text) is None)
            if self.is_named or n_strays <= MAX_STRAY_SHARE * counts.total() / 2:
                self.kind, read = "flag", grade
        read_once = {text: read(text) for text in counts}
        self.sides: list[list[Any]] = [
            [read_once.get(text or "") for text in column] for column in logged
        ]
        levels = [set(side) - {None} for side in self.sides]
        # What is on in one arm and off in the other is a setting.
        self.varies = len(set.union(*levels) if self.is_named else max(levels, key=len)) > 1
        self.is_of_problem = len(tables) > 1 and _is_of_problem(tables, self.sides)
        self.is_plain = self.kind == "flag" and names.is_plain_grade(self.path)
        self.is_by_product = not self.is_named and names.is_no_grade(self.path)
        is_own = self.varies and not self.is_of_problem
        self.is_possible = (self.varies or self.is_plain) if self.is_named else is_own
        is_shaped = self.is_named or self.kind == "flag"
        self.is_likely = self.is_possible and is_shaped and not self.is_by_product

    @property
    def is_flat(self) -> bool:
        """Whether it is so seldom false that it may only say that a request went through."""
        is_high = all(side.count(1) >= FLAT_SHARE * len(side) for side in self.sides)
        return not self.varies or (self.kind == "flag" and is_high and not self.is_plain)

    @property
    def may_be_gold(self) -> bool:
        is_answer = str(self.rule.get("pass")).lower() in ("yes", "y") or self.kind == "score"
        return self.varies and self.is_of_problem and is_answer and names.is_plain_grade(self.path)

    def oddness(self) -> tuple[bool, ...]:
        return self.is_of_problem, self.is_by_product, self.is_flat

    def is_rivalled_by(self, other: "_Field") -> bool:
        """The less this one looks like a grade, the less it takes."""
        if not other.is_possible or self.agrees_with(other):
            return False
        if other.kind == "flag":
            return other.is_likely or self.is_flat or self.is_of_problem or not self.is_named
        if self.is_flat:
            return not other.is_by_product
        is_detail = other.kind == "score" and self.is_plain and not self.is_of_problem
        return other.is_named and not is_detail

    def is_contradicted_by(self, part: "_Field") -> bool:
        """A run may fail though one of its checks passes, but not pass though one fails."""
        if not part.is_possible or part.kind == "words":
            return False
        if self.kind == part.kind == "flag":
            return (1, 0) in zip(chain(*self.sides), chain(*part.sides), strict=True)
        return not self.agrees_with(part)

    def against(self, key: "_Field") -> list[list[int | None]]:
        """The grades, if this is a system's answer and `key` the right one."""
        sides = (zip(*it, strict=True) for it in zip(self.sides, key.sides, strict=True))
        return [[None if None in (a, b) else int(a == b) for a, b in side] for side in sides]

    def agrees_with(self, other: "_Field") -> bool:
        """Whether the two tell the same runs apart, wherever both are logged."""
        one, two = sorted((self, other), key=lambda field: field.kind)
        sides = zip(one.sides, two.sides, one.is_on, two.is_on, strict=True)
        pairs = {it for a, b, *is_on in sides if all(is_on) for it in zip(a, b, strict=True)}
        if two.kind == "flag":
            # The other may also say no more than which runs this one graded.
            is_same = all((a or 0) == (b or 0) for a, b in pairs)
            return is_same or all((a is not None) == bool(b) for a, b in pairs)
        pairs = {pair for pair in pairs if None not in pair}
        if one.kind != "flag":
            ranked = [b for _, b in sorted(pairs)] if one.kind == two.kind == "score" else [1, 0]
            return ranked == sorted(ranked)
        failing, passing = ({b for a, b in pairs if a == grade} for grade in (0, 1))
        if two.kind == "words":
            return len(passing) == 1 and passing.isdisjoint(failing)
        # A flag that fails only at the lowest score may just mark a crash.
        return len(failing) > 1 and max(failing) < min(passing, default=max(failing))

    def choice(self, key: "_Field | None" = None) -> Choice:
        paths = tuple(f"{it} == {key.path}" for it in self.paths) if key else self.paths
        counts = []
        for side in self.against(key) if key else self.sides:
            known = [value for value in side if value is not None]
            if self.kind == "flag":
                counts.append(f"{sum(known):,}/{len(side):,} passed")
            else:
                counts.append(f"mean {fmean(known):.3g} of {len(known):,}" if known else "none")
        return Choice("outcome" if self.kind == "flag" else "score", paths, counts)


def draft_grade(tables: Sequence[Table]) -> None:
    """Puts `outcome`, `scores` or both, and gives each table its records' grades."""
    paths = dict.fromkeys(it for table in tables for it in table.own if it not in table.problem)
    ordered = dict.fromkeys([*names.outcomes(paths), *paths])
    fields = [field for path in ordered if (field := _Field(tables, [path] * len(tables))).kind]
    fields.sort(key=lambda it: (not it.varies, not it.is_named, it.kind, it.is_of_problem))
    scores = [it for it in fields if it.kind == "score" and it.is_named and all(it.is_on)]
    given = {
        flag: _Field(tables, [table.given[flag] for table in tables])
        for flag in ("outcome", "score")
        if flag in tables[0].given
    }
    measured = next(
        (it for it in scores if name_for(it.path) == tables[0].given.get("measure")), None
    )
    outcome, primary = given.get("outcome"), given.get("score")
    if not given:
        best = _choose(tables, fields, is_settled=bool(measured))
        outcome, primary = (None, best) if best and best.kind == "score" else (best, None)
    scores = [it for it in scores if all(it.paths != used.paths for used in given.values())]
    scores = list(dict.fromkeys([primary, *scores] if primary else scores))[:MAX_SCORES]
    for side, table in enumerate(tables):
        if outcome:
            table.entry.put("outcome", {"field": outcome.paths[side]} | outcome.rule, outcome.note)
            if outcome.kind == "flag":
                table.grades = list(outcome.sides[side])
        elif not scores:
            table.entry.put("outcome", FILL_IN, "No field is plainly a pass, a fail or a score.")
        if scores:
            table.entry.put("scores", *_scores(scores, side, is_primary=not outcome))
    if primary and not outcome and "id" not in tables[0].given and _is_summary(tables[0]):
        ids = tables[0].problem[0]
        tables[0].entry.doubt(
            "problem",
            f"This looks like a summary, whose rows are no problems ({tables[0].seen(ids)}) "
            "Compare the logs with a record for each problem.",
            [Choice("id", (ids,), [])] if isinstance(ids, str) else [],
        )


def _choose(tables: Sequence[Table], fields: list[_Field], *, is_settled: bool) -> _Field | None:
    best = next((it for it in fields if it.is_likely and all(it.is_on)), None)
    note = "More than one field could be the grade, and they give different results."
    graded: list[Choice] = []
    if best is None:
        note = "No field that varies, and that all sides have, is plainly a grade."
        offered = [it for it in fields if it.is_named or it.varies]
        offered = [it for it in offered if it.kind == "flag" or not it.is_by_product]
    elif rivals := _rivals(tables, best, fields):
        offered = [best, *rivals]
    elif answer_key := _answer_key(best, fields):
        note = f"`{best.path}` may be the system's answer, and `{answer_key.path}` the right one."
        offered = [best]
        graded = [best.choice(answer_key)] if best.spellings == answer_key.spellings else []
    elif best.may_be_gold:
        note, offered = f"`{best.path}` is the same on both sides, as a gold answer is.", [best]
    elif not best.is_plain and (other := tables[0].other_file()):
        note, offered = f"The grade may be in {other}, which has the same problems.", [best]
    else:
        return best
    if is_settled:
        return None
    if worded := [it.path for it in offered if it.kind == "words"]:
        note += f" Only a mapping can say which words of `{worded[0]}` pass."
    for_all = (_on_all_sides(tables, it, offered) for it in offered if it.kind != "words")
    choices = graded + [it.choice() for it in sorted(for_all, key=_Field.oddness)]
    is_open = any(it.is_named and it.kind == "flag" for it in offered[1:])
    key = "scores" if best and best.kind == "score" else "outcome"
    tables[0].entry.doubt(key, note, choices, is_open=is_open)
    return best


def _rivals(tables: Sequence[Table], best: _Field, fields: list[_Field]) -> list[_Field]:
    rivals = [it for it in fields if it is not best and best.is_rivalled_by(it)]
    if best.is_plain and best.varies:
        return rivals
    paths = filter(names.is_listed_grade, tables[0].listed)
    parts = (_Field(tables, [path] * len(tables)) for path in paths)
    return [*rivals, *(it for it in parts if it.kind and best.is_contradicted_by(it))]


def _answer_key(best: _Field, fields: list[_Field]) -> _Field | None:
    """Where the questions are yes or no, an answer looks just like a grade."""
    if best.kind != "flag" or best.is_plain or names.guess("done", [best.path]):
        return None
    flags = [it for it in fields if it.kind == "flag" and it.varies and it is not best]
    key = next((it for it in flags if it.is_of_problem and names.guess("key", [it.path])), None)
    # If a third flag is the answer, this one is its grade.
    return key if key and all(it.sides != best.against(key) for it in flags) else None


def _on_all_sides(tables: Sequence[Table], field: _Field, fields: list[_Field]) -> _Field:
    """A side that lacks the field may have it under another name."""
    alike = sorted((it for it in fields if it.kind == field.kind), key=lambda it: all(it.is_on))
    paths = [
        next((it.path for it in (field, *alike) if it.is_on[side]), field.path)
        for side in range(len(tables))
    ]
    return _Field(tables, paths)


def _is_of_problem(tables: Sequence[Table], sides: list[list[Any]]) -> bool:
    """Whether each problem that the sides share has one value, on both."""
    ids = [table.column(table.problem[0]) for table in tables]
    shared = set(ids[0]) & set(ids[1]) - {None}
    pairs = {pair for side in zip(ids, sides, strict=True) for pair in zip(*side, strict=True)}
    return bool(shared) and sum(problem in shared for problem, _ in pairs) == len(shared)


def _is_summary(table: Table) -> bool:
    """Its rows are metrics or whole tasks: they are few, have names, or give a sample's size."""
    ids = table.levels(table.problem[0])
    is_numbered = sum(bool(re.search(r"\d|(.+ ){4}", it)) for it in ids) > 0.8 * len(ids)
    signs = (len(ids) < MIN_PROBLEMS, not is_numbered, bool(names.guess("summary", table.own)))
    return sum(signs) > 1 or sum(map(names.is_metric, ids)) > len(ids) / 2


def _scores(fields: list[_Field], side: int, *, is_primary: bool) -> tuple[dict[str, Any], str]:
    drafted: dict[str, Any] = {}
    notes = []
    for field in fields:
        path, name = field.paths[side], name_for(field.path)
        name = f"{name}_{len(drafted)}" if name in (*drafted, *BUILT_IN_MEASURES) else name
        more: dict[str, Any] = {"lower_is_better": True} if names.is_loss(path) else {}
        numbers = sorted({it for it in field.sides[side] if isinstance(it, float)})
        if numbers[1:] and numbers[0] in (-1, -99, -100, -999) and numbers[1] >= 0:
            more |= {"range": [FILL_IN, FILL_IN]} if is_primary and not drafted else {}
            notes.append(f"If {numbers[0]:g} marks a failed grader, give {name} a range above it.")
        drafted[name] = {"field": path, **more} if more else path
    return drafted, " ".join([*notes, "The first is primary. Each may have a `range`."])


def counts_of(logged: Iterable[Any]) -> Counter[str]:
    counts = Counter(as_text(value) or "" for value in logged)
    return Counter({text: n for text, n in counts.items() if comparable(text) is not None})


def _as_number(text: str) -> float | None:
    return float(value) if isinstance(value := comparable(text), Decimal) else None


def draft_rule(counts: Counter[str]) -> tuple[dict[str, Any], str]:
    """The keys of the rule for a pass, and the evidence for it."""
    seen = ", ".join(f"{text:.20} ({n:,})" for text, n in counts.most_common(6)) or "none"
    note = f"Its values: {seen}{', ...' if len(counts) > 6 else ''}."
    if scale_of(counts):
        return {"at_least": FILL_IN}, f"{note} Give the lowest that passes."
    found = set(map(comparable, counts))
    words = [word for word in OPPOSITES if word in found]
    words = words or [it for it in OPPOSITES if found == {str(OPPOSITES[it][0]).lower()}][:1]
    # C is also the third of four choices.
    words = [word for word in words if word != "c" or found.isdisjoint("abd")]
    has_numbers = any(isinstance(value, Decimal) for value in found)
    if words:
        spellings = {comparable(text): text for text in counts}
        passes: list[str | bool] = [spellings.get(word, word) for word in words]
        passes += [True] if has_numbers else []
        return {"pass": passes if passes[1:] else passes[0]}, f"{note} Others leave a run ungraded."
    if has_numbers:
        return {}, note
    return {"pass": FILL_IN, "fail": f"{FILL_IN}_TOO"}, f"{note} Say which pass and which fail."
