"""Chooses what says how well a run did, for all sides at once.

Every field is tried as the grade, and so are the places in lists and an answer held against its
key. Any such reading that would give another result than the likeliest is a rival, and so a doubt.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, product
from statistics import fmean
from typing import Any

from rolecall.formats.config.fields import as_text, comparable
from rolecall.formats.config.logs import BUILT_IN_MEASURES, name_for
from rolecall.formats.config.values import FILL_IN, OPPOSITES, Score, grader, scale_of
from rolecall.formats.mapped.draft.entry import Choice, Doubt
from rolecall.formats.mapped.draft.names import NO_GRADE, RATING, guess, is_named, named
from rolecall.formats.mapped.draft.samples import MIN_PROBLEMS
from rolecall.formats.mapped.draft.table import Table

MAX_SCORES = 8
MAX_PLACES = 8  # Of a longer list, only the last item is tried.
MAX_WORDS = 5  # The levels of a grade such as good, fair or poor.
MAX_STRAY_SHARE = 0.1  # Values such as "timeout" in a flag, which leave their runs ungraded.
FLAT_SHARE = 0.85
SCALE_TOPS = (1, 5, 10, 100)
MIN_STRETCH = 1.8  # Of one side's scores against the other's, as from 1-5 to 1-10.
_PLAIN = re.compile(r"[A-Za-z_][\w.]*", re.ASCII)  # What can stand in an expression.


class Reading:
    """A field on each side, as a `flag` of passes and fails, a `score`, `words`, or as none."""

    def __init__(self, tables: Sequence[Table], *paths: str) -> None:
        self.path, self.paths = paths[0], paths if paths[1:] else paths * len(tables)
        columns = [table.column(path) for table, path in zip(tables, self.paths, strict=True)]
        self.is_on = [any(column) for column in columns]
        self.is_named = is_named(RATING, self.path)
        counts = counts_of(chain(*columns))
        self.rule, self.note = draft_rule(counts)
        values: dict[str, Any] = {text: comparable(text) for text in counts}
        self.kind = "words" if len(counts) <= MAX_WORDS else ""
        if scale_of(counts) or is_named("loss", self.path):
            self.kind = "score"
            values = {text: float(n) for text, n in values.items() if isinstance(n, Decimal)}
        elif FILL_IN not in str(self.rule):
            grade = grader(Score.model_validate({"field": "@"} | self.rule))
            n_strays = sum(n for text, n in counts.items() if grade(text) is None)
            if self.is_named or n_strays <= MAX_STRAY_SHARE * counts.total():
                self.kind, values = "flag", {text: grade(text) for text in counts}
        self.word_for_no = next((text for text in counts if comparable(text) in ("no", "n")), None)
        self.sides = [[values.get(text or "") for text in column] for column in columns]
        self.values: list[Any] = list(chain(*self.sides))
        levels = [set(side) - {None} for side in self.sides]
        # What is on in one arm and off in the other is a setting.
        self.varies = len(set.union(*levels) if self.is_named else max(levels, key=len)) > 1
        self.is_of_problem = _is_of_problem(tables, self.path)
        self.is_plain = self.kind == "flag" and is_named("grade", self.path)
        self.is_fact = is_named(NO_GRADE, self.path) and not (self.is_named or "==" in self.path)
        is_own = self.varies and not self.is_of_problem
        self.is_possible = (self.varies or self.is_plain) if self.is_named else is_own
        is_shaped = self.is_named or self.kind == "flag"
        self.is_likely = self.is_possible and is_shaped and not self.is_fact
        # One that is so seldom false may only say that a request went through.
        is_high = all(side.count(1) >= FLAT_SHARE * len(side) for side in self.sides)
        self.is_flat = not self.varies or (self.kind == "flag" and is_high and not self.is_plain)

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
        pairs: set[Any] = {p for a, b, *on in sides if all(on) for p in zip(a, b, strict=True)}
        if two.kind == "flag":
            # The other may also say no more than which runs this one graded.
            is_same = all((a or 0) == (b or 0) for a, b in pairs)
            return is_same or all((a is not None) == bool(b) for a, b in pairs)
        if two.kind == "words":  # One word goes with every pass, and with no fail.
            passing = two.where(one, 1)
            return one.kind == "flag" and len(passing) == 1 and not passing & two.where(one, 0)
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
        is_fault = self.kind == "flag" and bool(self.word_for_no or not self.rule)
        if is_fault := is_fault and all(
            is_named("fault", p) and _PLAIN.fullmatch(p) for p in paths
        ):
            no = f"'{self.word_for_no}'" if self.word_for_no else "`false`"
            paths = tuple(f"{path} == {no}" for path in paths)
        for side in self.sides:
            known = [1 - value if is_fault else value for value in side if value is not None]
            mean = f"mean {fmean(known):.3g} of {len(known):,}" if known else "none"
            counts.append(f"{sum(known):,}/{len(side):,} passed" if self.kind == "flag" else mean)
        return Choice("outcome" if self.kind == "flag" else "score", paths, counts)


def draft_grade(tables: Sequence[Table]) -> None:
    """Puts `outcome`, `scores` or both, and gives each table its records' grades."""
    paths = dict.fromkeys(p for table in tables for p in table.own if p not in table.problem)
    tried = (Reading(tables, path) for path in dict.fromkeys([*named("outcome", paths), *paths]))
    fields = [field for field in tried if field.kind]
    fields.sort(key=lambda f: (not f.varies, not f.is_named, f.kind, f.is_of_problem))
    scores = [f for f in fields if f.kind == "score" and f.is_named and all(f.is_on)]
    outcome, primary = (
        Reading(tables, *(table.given[flag] for table in tables))
        if flag in tables[0].given
        else None
        for flag in ("outcome", "score")
    )
    is_open = False
    if not (outcome or primary):
        best = next((field for field in fields if field.is_likely and all(field.is_on)), None)
        note, offered = _doubt(tables, best, fields)
        if note and any(name_for(f.path) == tables[0].given.get("measure") for f in scores):
            best = None
        elif note:
            # Not even a draft that someone will read chooses between equals.
            flags = [f for f in offered if f.kind == "flag" and f.is_likely and f is not best]
            is_open = any(field.is_named or not (best and best.is_named) for field in flags)
            key = "scores" if best and best.kind == "score" else "outcome"
            tables[0].entry.doubts[key] = _with_choices(tables, note, offered)
        outcome, primary = (None, best) if best and best.kind == "score" else (best, None)
    used = [field.paths for field in (outcome, primary) if field]
    scores = [*([primary] if primary else []), *(f for f in scores if f.paths not in used)]
    for side, table in enumerate(tables):
        if outcome and outcome.kind == "flag":
            table.grades = outcome.sides[side]
            is_given = outcome.is_named or outcome.rule or "outcome" in table.given
            table.entry.is_pass_assumed = not is_given
        if outcome and not is_open:
            table.entry.put("outcome", {"field": outcome.paths[side]} | outcome.rule, outcome.note)
        elif outcome or not scores:
            table.entry.put("outcome", FILL_IN, "No field is plainly a pass, a fail or a score.")
        if scores:
            table.entry.put("scores", *_scores(scores[:MAX_SCORES], side, is_primary=not outcome))
    if primary and not outcome and "id" not in tables[0].given:
        _doubt_a_summary(tables[0])


def _doubt(
    tables: Sequence[Table], best: Reading | None, fields: list[Reading]
) -> tuple[str, list[Reading]]:
    """Why the likeliest reading is not enough, if it is not, and the readings to choose from."""
    matches = [Reading(tables, expression) for expression in _answers_against_keys(tables)]
    if best is None:
        shaped = [f for f in fields if f.kind == "flag" or not f.is_fact]
        offered = [*matches, *(field for field in shaped if field.is_named or field.varies)]
        return "No field is plainly the grade.", offered
    offered = [best, *(f for f in fields if f is not best and best.is_rivalled_by(f))]
    if best.kind != "words" and not (best.is_plain and best.varies):
        items = (Reading(tables, expression) for expression in _graded_items(tables[0]))
        matches = [] if any(map(best.agrees_with, matches)) else matches
        offered = [*filter(best.is_belied_by, matches), *offered, *filter(best.is_belied_by, items)]
    if offered[1:]:
        return "More than one field could be the grade, and they give different results.", offered
    is_answer = str(best.rule.get("pass")).lower() in ("yes", "y") or best.kind == "score"
    if best.varies and best.is_of_problem and is_answer and is_named("grade", best.path):
        return f"`{best.path}` is the same on both sides, as a gold answer is.", [best]
    if best.kind == "score" and (scales := _different_scales(best)):
        return f"`{best.path}` runs from {scales}. If the scales differ, convert one side first.", [
            best
        ]
    ids, own = set(tables[0].levels(tables[0].problem[0])), set(tables[0].samples)
    for sample in () if best.is_plain else tables[0].look.samples:
        if sample not in own and not sample.is_sheet and len(sample.ids & ids) > 1:
            return f"The grade may be in {sample.name}, which has the same problems.", [best]
    return "", []


def _answers_against_keys(tables: Sequence[Table]) -> Iterator[str]:
    """A key is named like one, or both sides have it. An answer takes its values, or quotes it."""
    table = tables[0]
    levels = {path: set(table.levels(path)) for path in filter(_PLAIN.fullmatch, table.own)}
    fixed = [path for path in levels if len(levels[path]) > 1 and _is_of_problem(tables, path)]
    keys = named("gold key", fixed if tables[1:] else levels)[:1]
    worded = [path for path in fixed if not re.search(r"(?i)\d|true", "".join(levels[path]))]
    for key, path in product(keys or worded, (p for p in levels if p not in (*fixed, *keys))):
        own, right = levels[path], levels[key]
        is_alike = 2 * len(own & right) > len(own) >= 0.75 * len(right)
        pairs = zip(table.column(key), table.column(path), strict=True)
        is_reply = keys and is_named("reply", path) and any(a in b for a, b in pairs if a and b)
        if is_reply or (is_alike and not is_named(f"grade done {NO_GRADE}", path)):
            yield f"{path} == {key}"


def _graded_items(table: Table) -> Iterator[str]:
    """Such as `steps[-1].reward` and `scores[0].value`. Of a history, only the end is tried."""
    for path in filter(_PLAIN.fullmatch, table.lists):
        length, *others = set(map(len, table.lists[path]))
        is_history = others or length > MAX_PLACES or is_named("verdicts messages", path)
        places = [-1] if is_history else range(length)
        for place, key in product(places, [*filter(str.isidentifier, table.keys_in(path))] or [""]):
            is_among_grades = is_named("grading", path) and not is_named(NO_GRADE, key)
            if is_among_grades or is_named("grade score loss", key):
                yield f"{path}[{place}].{key}".removesuffix(".")


def _different_scales(score: Reading) -> str:
    """Their ranges, if one side's scores fit a smaller scale and the other's are stretched."""
    known = ([value for value in side if value is not None] or [0] for side in score.sides)
    ends = [(max(side), min(side)) for side in known]
    (high, low), (far_high, far_low) = min(ends), max(ends)
    is_wider = high <= 1 or far_high - far_low >= MIN_STRETCH * (high - low)
    is_beyond = far_high >= MIN_STRETCH * high and any(0 < high <= t < far_high for t in SCALE_TOPS)
    return ", against ".join(f"{b:g} to {a:g}" for a, b in ends) if is_wider and is_beyond else ""


def _with_choices(tables: Sequence[Table], note: str, offered: list[Reading]) -> Doubt:
    if worded := [field.path for field in offered if field.kind == "words"]:
        note += f" Only a mapping can say which words of `{worded[0]}` pass."
    readings = {}
    for field in (field for field in offered if field.kind != "words"):
        # A side that lacks the field may have it under another name.
        alike = sorted((f for f in offered if f.kind == field.kind), key=lambda f: all(f.is_on))
        sides = range(len(tables))
        paths = [next((f for f in (field, *alike) if f.is_on[n]), field).path for n in sides]
        readings[tuple(paths)] = Reading(tables, *paths)
    ranked = sorted(readings.values(), key=lambda f: (f.is_of_problem, f.is_fact, f.is_flat))
    return Doubt(note, [reading.choice() for reading in ranked])


def _is_of_problem(tables: Sequence[Table], path: str) -> bool:
    """Whether each problem that two sides share has one value, on both."""
    sides = [set(zip(t.column(t.problem[0]), t.column(path), strict=True)) for t in tables]
    shared = dict(sides[0]).keys() & dict(sides[1]).keys() - {None} if sides[1:] else set()
    return 0 < len(shared) == sum(problem in shared for problem, _ in set.union(*sides))


def _doubt_a_summary(table: Table) -> None:
    """Its rows are metrics or whole tasks: they are few, have names, or give a sample's size."""
    origin = table.problem[0]
    ids = table.levels(origin)
    is_numbered = sum(bool(re.search(r"\d|(.+ ){4}", name)) for name in ids) > 0.8 * len(ids)
    signs = (len(ids) < MIN_PROBLEMS, not is_numbered, bool(guess("summary", table.own)))
    if sum(signs) > 1 or len(named(f"metric {RATING}", ids[:100])) > len(ids[:100]) / 2:
        table.entry.doubts["problem"] = Doubt(
            f"This looks like a summary, whose rows are no problems ({table.seen(origin)}) "
            "Compare the logs with a record for each problem.",
            [Choice("id", (origin,))] if isinstance(origin, str) else [],
        )


def _scores(fields: list[Reading], side: int, *, is_primary: bool) -> tuple[dict[str, Any], str]:
    drafted: dict[str, Any] = {}
    notes = []
    for field in fields:
        path, name = field.paths[side], name_for(field.path)
        name = f"{name}_{len(drafted)}" if name in (*drafted, *BUILT_IN_MEASURES) else name
        more: dict[str, Any] = {"lower_is_better": True} if is_named("loss", path) else {}
        numbers = sorted({value for value in field.sides[side] if isinstance(value, float)})
        if numbers[1:] and numbers[0] in (-1, -99, -100, -999) and numbers[1] >= 0:
            more |= {"range": [FILL_IN, FILL_IN]} if is_primary and not drafted else {}
            notes.append(f"If {numbers[0]:g} marks a failed grader, give {name} a range above it.")
        drafted[name] = {"field": path, **more} if more else path
    return drafted, " ".join([*notes, "The first is primary. Each may have a `range`."])


def counts_of(logged: Iterable[Any]) -> Counter[str]:
    counts = Counter(as_text(value) or "" for value in logged)
    return Counter({text: n for text, n in counts.items() if comparable(text) is not None})


def draft_rule(counts: Counter[str]) -> tuple[dict[str, Any], str]:
    """The keys of the rule for a pass, and the evidence for it."""
    seen = ", ".join(f"{text:.20} ({n:,})" for text, n in counts.most_common(6)) or "none"
    note = f"Its values: {seen}{', ...' if len(counts) > 6 else ''}."
    if scale_of(counts):
        return {"at_least": FILL_IN}, f"{note} Give the lowest that passes."
    found = {comparable(text): text for text in counts}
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
    return {"pass": FILL_IN, "fail": f"{FILL_IN}_TOO"}, f"{note} Say which pass and which fail."
