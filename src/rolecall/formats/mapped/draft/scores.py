"""Guesses which field is a pass or a fail, by what rule, and which are scores."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from rolecall.formats.config.fields import as_text, comparable
from rolecall.formats.config.logs import BUILT_IN_MEASURES, name_for
from rolecall.formats.config.rules import grader, scale_of
from rolecall.formats.config.values import FILL_IN, OPPOSITES, Score
from rolecall.formats.mapped.draft.entry import Entry, Table
from rolecall.formats.mapped.draft.names import guess, is_loss, outcomes, scores

MAX_SCORES = 8
Grades = list[int | None]


def draft_ratings(table: Table, entry: Entry) -> Grades:
    """Puts `outcome`, `scores` or both, and gives each record's grade."""
    counts = {
        path: _counts(table.column(path)) for path in (*outcomes(table.own), *scores(table.own))
    }
    named = [path for path in outcomes(table.own) if counts[path]]
    # A flag that is less plainly named than the scale beside it may only say that the run ended.
    flags = [] if named and scale_of(counts[named[0]]) else named
    flags = [path for path in flags if not scale_of(counts[path])]
    numbers = [path for path in counts if path not in flags and _numbers(counts[path])]
    numbers = [path for path in numbers if scale_of(counts[path]) or path in scores(table.own)]
    grades: Grades = [None] * len(table.records)
    if flags:
        grades = _draft_outcome(table, entry, flags)
    elif not numbers:
        likely = [path for path in table.own if len(table.levels(path)) == 2][:8]
        hint = f" These have two values: {', '.join(likely)}." if likely else ""
        entry.put("outcome", FILL_IN, f"The field with a pass or a fail; or use `scores`.{hint}")
    if numbers:
        _draft_scores(entry, {path: _numbers(counts[path]) for path in numbers[:MAX_SCORES]})
    return grades


def _draft_outcome(table: Table, entry: Entry, flags: list[str]) -> Grades:
    def graded(path: str) -> Grades:
        rule, _ = draft_rule(path, table.column(path))
        grade = grader(Score.model_validate(rule))
        by_value = {value: grade(value) for value in set(table.column(path))}
        return [by_value[value] for value in table.column(path)]

    best, grades = flags[0], graded(flags[0])
    rivals = [
        path
        for path in flags[1:]
        if path.count(".") == best.count(".")
        and {0, 1} <= set(other := graded(path))
        and any({one, two} == {0, 1} for one, two in zip(grades, other, strict=True))
    ]
    if rivals and not guess("grade", [best]):
        names = ", ".join([best, *rivals])
        note = f"These disagree: {names}. Name one; for an arm each, copy this entry."
        entry.put("outcome", FILL_IN, note)
    else:
        entry.put("outcome", *draft_rule(best, table.column(best)))
    return grades


def _draft_scores(entry: Entry, values: dict[str, list[Decimal]]) -> None:
    drafted: dict[str, Any] = {}
    notes = []
    for path, numbers in values.items():
        name = name_for(path)
        name = path.replace(".", "_") if name in (*drafted, *BUILT_IN_MEASURES) else name
        more: dict[str, Any] = {"lower_is_better": True} if is_loss(path) else {}
        notes.append(f"{name} runs from {float(numbers[0]):.3g} to {float(numbers[-1]):.3g}.")
        if numbers[0] in (-1, -99, -100, -999) and numbers[1:] and numbers[1] >= 0:
            more["range"] = [FILL_IN, FILL_IN]
            notes.append(f"If {numbers[0]} marks a grader that failed, leave it out of the range.")
        drafted[name] = {"field": path, **more} if more else path
    notes.append("The first is primary. Each may have a `range` and `lower_is_better`.")
    entry.put("scores", drafted, " ".join(notes))


def _counts(logged: Iterable[Any]) -> Counter[str]:
    counts = Counter(as_text(value) or "" for value in logged)
    return Counter({text: n for text, n in counts.items() if comparable(text) is not None})


def _numbers(counts: Counter[str]) -> list[Decimal]:
    return sorted({value for value in map(comparable, counts) if isinstance(value, Decimal)})


def draft_rule(field: str, logged: Iterable[Any]) -> tuple[dict[str, Any], str]:
    """The keys of the rule for a pass, and the evidence for it."""
    counts = _counts(logged)
    seen = ", ".join(f"{text:.20} ({n:,})" for text, n in counts.most_common(6)) or "none"
    note = f"Its values: {seen}{', ...' if len(counts) > 6 else ''}."
    if scale_of(counts):
        return {"field": field, "at_least": FILL_IN}, f"{note} Give the lowest that passes."
    if _numbers(counts) or not counts:
        return {"field": field}, note
    spellings = {comparable(text): text for text in counts}
    for word, opposites in OPPOSITES.items():
        fails = [spellings[key] for key in map(comparable, opposites) if key in spellings]
        # C is also the third of four choices.
        if word in spellings and not (word == "c" and {"a", "b", "d"} & spellings.keys()):
            rule = {"pass": spellings[word]} | ({"fail": fails} if fails else {})
            return {"field": field, **rule}, f"{note} Any other value leaves a run ungraded."
    rule = {"pass": FILL_IN, "fail": f"{FILL_IN}_TOO"}
    return {"field": field, **rule}, f"{note} Say which of them pass and which fail."
