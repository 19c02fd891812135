"""Chooses what says how well a run did, for all sides at once.

Every field is tried as the grade, and so are the places in lists and an answer held against its
key. Any such reading that would give another result than the likeliest is a rival, and so a doubt.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import Any

from rolecall.formats.config.logs import BUILT_IN_MEASURES, name_for
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Choice, Doubt
from rolecall.formats.mapped.draft.names import NO_GRADE, RATING, guess, is_named, named
from rolecall.formats.mapped.draft.readings import PLAIN_PATH, Reading, is_of_problem
from rolecall.formats.mapped.draft.samples import MIN_PROBLEMS
from rolecall.formats.mapped.draft.table import Table

MAX_SCORES = 8
MAX_PLACES = 8  # Of a longer list, only the last item is tried.
SCALE_TOPS = (1, 5, 10, 100)
MIN_STRETCH = 1.8  # Of one side's scores against the other's, as from 1-5 to 1-10.


def draft_grade(tables: Sequence[Table]) -> None:
    """Puts `outcome`, `scores` or both, and gives each table its records' grades."""
    own = (path for table in tables for path in table.own if path not in table.problem)
    paths = [path for path in own if not is_named("row", path)]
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
    if outcome and outcome.kind == "flag":
        scores = [field for field in scores if not _is_tally(field, outcome)]
    used = [field.paths for field in (outcome, primary) if field]
    scores = [*([primary] if primary else []), *(f for f in scores if f.paths not in used)]
    for side, table in enumerate(tables):
        if outcome and outcome.kind == "flag":
            table.grades = outcome.sides[side]
            is_worded = outcome.rule and not outcome.is_yes_or_no  # Such as `passed`.
            is_given = outcome.is_named or is_worded or "outcome" in table.given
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
    # Such as `first_attempt.correct`, which may grade only a part of the run.
    is_of_part = "." in best.path and not is_named("grading outcome", best.path.rpartition(".")[0])
    if best.kind != "words" and (is_of_part or not (best.is_plain and best.varies)):
        items = (Reading(tables, expression) for expression in _graded_items(tables[0]))
        matches = [] if any(map(best.agrees_with, matches)) else matches
        offered = [*filter(best.is_belied_by, matches), *offered, *filter(best.is_belied_by, items)]
    if offered[1:]:
        return "More than one field could be the grade, and they give different results.", offered
    is_answer = str(best.rule.get("pass")).lower() in ("yes", "y") or best.kind == "score"
    if best.varies and best.is_of_problem and is_answer and is_named("grade", best.path):
        return f"`{best.path}` is the same on both sides, as a gold answer is.", [best]
    if is_named("done", best.path) and (reply := _reply_that_it_marks(tables, best)):
        return f"`{best.path}` is true wherever there is a `{reply}`, so may be no grade.", [best]
    if best.kind == "score" and (scales := _different_scales(best)):
        advice = "If the scales differ, convert one side first."
        return f"`{best.path}` runs from {scales}. {advice}", [best]
    ids, own = set(tables[0].levels(tables[0].problem[0])), set(tables[0].samples)
    for sample in () if best.is_plain else tables[0].look.samples:
        if sample not in own and not sample.is_sheet and len(sample.ids & ids) > 1:
            return f"The grade may be in {sample.name}, which has the same problems.", [best]
    return "", []


def _reply_that_it_marks(tables: Sequence[Table], flag: Reading) -> str | None:
    for path in named("by_product", named("reply", tables[0].own)):  # No answer, as to a puzzle.
        if flag.values == [bool(reply) for table in tables for reply in table.column(path)]:
            return path if flag.varies else None
    return None


def _is_tally(score: Reading, outcome: Reading) -> bool:
    """Whether it is the number or the share of the passes so far in its file."""
    passes = list(accumulate(bool(grade) for grade in outcome.sides[0][:MIN_PROBLEMS]))
    shares = [n / place for place, n in enumerate(passes, 1)]
    return len(set(shares)) > 2 and any(
        all(abs((value or 0) - n) < 0.01 for value, n in zip(score.sides[0], tally, strict=False))
        for tally in (passes, shares)
    )


def _answers_against_keys(tables: Sequence[Table]) -> Iterator[str]:
    """A key is named like one, or both sides have it. An answer takes its values, or quotes it."""
    table = tables[0]
    levels = {path: set(table.levels(path)) for path in filter(PLAIN_PATH.fullmatch, table.own)}
    fixed = [path for path in levels if len(levels[path]) > 1 and is_of_problem(tables, path)]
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
    for path in filter(PLAIN_PATH.fullmatch, table.lists):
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
        name = f"{name}_score" if name in BUILT_IN_MEASURES else name
        name = f"{name}_{len(drafted)}" if name in drafted else name
        more: dict[str, Any] = {"lower_is_better": True} if is_named("loss spending", path) else {}
        numbers = sorted({value for value in field.sides[side] if isinstance(value, float)})
        if numbers[1:] and numbers[0] in (-1, -99, -100, -999) and numbers[1] >= 0:
            more |= {"range": [FILL_IN, FILL_IN]} if is_primary and not drafted else {}
            notes.append(f"If {numbers[0]:g} marks a failed grader, give {name} a range above it.")
        drafted[name] = {"field": path, **more} if more else path
    return drafted, " ".join(notes) or "The first is primary. Each may have a `range`."
