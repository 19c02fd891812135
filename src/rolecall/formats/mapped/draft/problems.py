"""Chooses what names a record's problem, for all sides at once, and checks the pairing."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from rolecall.common.groups import keyed
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Choice, Doubt
from rolecall.formats.mapped.draft.names import COUNTER, RESULT, guess, is_named, named
from rolecall.formats.mapped.draft.samples import MIN_PROBLEMS
from rolecall.formats.mapped.draft.table import Origin, Slot, Table, word_of

_NO_PROBLEM = f"slice benchmark actor arm factor {COUNTER}"
_TIME = r"20\d\d-?[01]\d-?[0-3]\d[T_ -][0-2]\d"
Texts = dict[str, str]  # By problem.


def draft_problem(tables: Sequence[Table]) -> None:
    shared = [path for path in tables[0].own if all(path in table.own for table in tables)]
    # An id that the sides do not share is a run's, whatever it is called.
    usual = [path for path in named("problem", shared) if _may_overlap(tables, path)]
    others = [path for path in shared if path not in usual and _could_be_an_id(tables, path)]
    others.sort(key=lambda p: (is_named("question", p), not p.lower().endswith(("id", "idx"))))
    others.sort(key=lambda path: is_named("gold key", path))
    if not tables[1:]:  # One table has no other side to show which fields are a run's own.
        others.sort(key=lambda path: tables[0].n_distinct(path) == len(tables[0].records))
    # A topic may be as evenly spread as an id, but it holds several questions.
    if others and is_named("slice", others[0]):
        n_first = tables[0].n_distinct(others[0])
        finer = [p for p in named("question", others) if tables[0].n_distinct(p) >= 2 * n_first]
        others = list(dict.fromkeys([*finer, *others]))
    for table in tables:
        origin = table.given.get("id") or _finest(table, usual, others) or _placed(table)
        origin = origin or next(iter(others), None) or guess("problem", table.own)
        origin = _file_named_alike(table, origin) or origin
        table.problem = [origin or FILL_IN]
        unknown = "No field is plainly the problem's id. `_key` is a record's position."
        note = table.seen(origin) if origin else unknown
        table.entry.put("problem", table.value(table.problem[0], "problem"), note)
        if not tables[1:] and isinstance(origin, Slot) and re.search(_TIME, note):
            table.entry.doubts["problem"] = Doubt(
                f"A name with a time is a run's. Match only the problem's part of it. {note}"
            )
        asked = (*named("question", shared), *named("question", table.own))
        n_problems = len(table.levels(table.problem[0]))
        table.question = next((p for p in asked if len(table.levels(p)) > n_problems / 2), None)
        if origin and table.question and _is_reworded(table, origin, table.question):
            table.question = None
    if tables[1:]:
        # A simulated user opens each run in new words, so this counts only as another id would.
        texts = ((path, guess("text", tables[0].keys_in(path))) for path in tables[0].lists)
        openings = (f"{path}[?role=='user']|[0].{text}" for path, text in texts if text)
        _check_pairing(tables, [*usual, *others, *(p for p in openings if _is_shared(tables, p))])


def _n_shared(tables: Sequence[Table], *origins: Origin) -> int:
    """Given one origin for all sides, or one for each."""
    levels = (set(table.levels(origins[n % len(origins)])) for n, table in enumerate(tables))
    return len(set.intersection(*levels))


def _may_overlap(tables: Sequence[Table], *origins: Origin) -> bool:
    return bool(_n_shared(tables, *origins)) or not all(table.is_whole for table in tables)


def _is_shared(tables: Sequence[Table], path: str) -> bool:
    return _n_shared(tables, path) >= 0.9 * min(table.n_distinct(path) for table in tables)


def _could_be_an_id(tables: Sequence[Table], path: str) -> bool:
    """Its values are many, occur equally often, and are the same on every side."""
    counts = [list(Counter(table.column(path)).values()) for table in tables]
    is_even = all(len(set(side)) == 1 and len(side) > 2 * side[0] for side in counts)
    is_shaped = is_even or is_named("question", path)
    return is_shaped and _is_shared(tables, path) and not is_named(f"{RESULT} reply", path)


def _finest(table: Table, usual: list[str], others: list[str]) -> str | None:
    n_records = len(table.records)
    asked = named("question", [*usual, *others])
    repeated = _maybe_repeated(table, [*usual, *named("numbered", table.own), *others], asked)
    # `sample_id` may number the repeats of each problem.
    usual = [
        path
        for path in usual
        if not (is_named("repeat", path) and (size := len(table.levels(path))) < MIN_PROBLEMS)
        or not any(len(table.levels(p)) > size and _are_crossed(table, p, path) for p in repeated)
    ]
    sizes = {path: size for path in (*usual, *asked) if (size := len(table.levels(path))) > 1}
    if not (best := next((path for path in usual if path in sizes), "")):
        return None
    is_of_runs = is_named("row", best) and sizes[best] == n_records
    for other, size in sizes.items():
        recurs = size <= n_records / 2
        # `task` may name a subset, and `id` may name the run.
        if is_named("slice", best) and size > sizes[best] * (1 if recurs else 9):
            return other
        is_once_a_file = table.n_distinct(table.files, other) == n_records
        if is_of_runs and recurs and other in asked and (other in usual or is_once_a_file):
            return other
        if best in asked and is_named("row", other) and _names_problems(table, other, best):
            return other
    return (is_of_runs and _crossed_with_repeats(table, best, repeated)) or best


def _maybe_repeated(table: Table, fields: list[str], asked: list[str]) -> list[str]:
    """Those whose values recur, each with one question."""
    return [
        path
        for path in fields
        if len(table.levels(path)) <= len(table.records) / 2
        and (is_named("numbered question", path) or not is_named(_NO_PROBLEM, path))
        and not any(table.separates(question, [path]) for question in asked)
    ]


def _names_problems(table: Table, number: str, question: str) -> bool:
    """Whether a row's number names problems better than their text, which two may share, and
    which each file may wrap in a template of its own."""
    n_records, n_asked = len(table.records), table.n_distinct(table.files, question)
    if not table.n_distinct(number) < table.n_distinct(table.files, number) == n_records:
        return False
    is_shared = n_records / 2 < n_asked < n_records and not table.separates(question, [number])
    return is_shared or _is_reworded(table, number, question)


def _is_reworded(table: Table, problem: Origin, question: str) -> bool:
    """Whether most problems have several texts, which all hold the shortest."""
    if table.n_distinct(problem, question) < 1.5 * table.n_distinct(problem):
        return False
    texts = keyed((row for row in table.rows([problem, question]) if row[1]), itemgetter(0))
    alike = ([str(text) for _, text in own] for own in texts.values())
    return all(min(own, key=len) in text for own in alike for text in own)


def _crossed_with_repeats(table: Table, run_id: str, fields: list[str]) -> str | None:
    """What names the problem where the id is a run's: another field, or the id less its counter."""
    for counter in (p for p in named("repeat", table.own) if len(table.levels(p)) > 1):
        stems = [
            f"join('{mark}', split({run_id}, '{mark}')[:-1])"
            for mark in "_-/:#"
            if all(str(run).endswith(f"{mark}{n}") for run, n in table.rows([run_id, counter]))
        ]
        if path := next((p for p in (*fields, *stems) if _are_crossed(table, p, counter)), None):
            return path
    return None


def _are_crossed(table: Table, path: str, counter: str) -> bool:
    """Whether they could be problems and their repeats: each record is one pair of their values,
    and most pairs occur."""
    n, n_repeats = len(table.levels(path)), len(table.levels(counter))
    is_full = table.n_distinct(path, counter) == len(table.records) >= 0.6 * n * n_repeats
    return is_full and n >= min(n_repeats, MIN_PROBLEMS / 2)


def _file_named_alike(table: Table, origin: Origin | None) -> Slot | None:
    """A run that crashed may have logged no id, but its file is named after it."""
    if not origin or None not in table.column(origin):
        return None
    for slot in table.slots:
        if all(own in (None, name) for own, name in table.rows([origin, slot])):
            return slot
    return None


def _placed(table: Table) -> Origin | None:
    if isinstance(table.records[0].get("_key"), str) and len(table.level_parts) == 1:
        return "_key"
    places = [slot for slot in table.slots if slot.field and not table.is_position(slot)]
    if all(len(sample.records) <= 1 for sample in table.samples):
        places = table.slots
    sizes = {s: len(table.levels(s)) for s in reversed(places) if not is_named(COUNTER, s.word)}
    if not sizes:
        return None
    # Problems tend to be the innermost level and the largest. Either may be the arms.
    innermost, largest = next(iter(sizes)), max(sizes, key=sizes.__getitem__)
    return largest if largest is innermost or sizes[largest] >= 3 * sizes[innermost] else None


def _check_pairing(tables: Sequence[Table], fields: list[str]) -> None:
    """A rival is a field with as many values, by which other runs would be paired."""
    x, y = tables
    ids = x.problem[0], y.problem[0]
    n_problems = len(x.levels(ids[0]))
    fields = [path for path in fields if len(x.levels(path)) >= 0.9 * n_problems]
    rivals = [p for p in fields if len(x.levels(p)) <= 1.1 * n_problems and (p, p) != ids]
    rivals = [path for path in rivals if _changes(*_by_problem(tables, path, path))[1]]
    note = "More than one field could be the problem's id, and they pair the runs differently."
    questions = [(x.question, y.question)] if x.question and y.question else []
    is_doubted = bool(rivals)
    is_row_number = is_named("row", word_of(ids[0])) and "".join(x.levels(ids[0])).isdecimal()
    if questions:
        asked = _by_problem(tables, *questions[0])
        n_changed, n_moved = min(_changes(*asked), _changes(*map(_without_template, asked)))
        if not n_changed and asked[0] != asked[1]:
            x.question = y.question = None  # Each side words the same questions in its own way.
        is_doubted = bool(n_moved) or n_changed > len(asked[0]) / 2
        note = f"{n_changed:,} of {len(asked[0]):,} ids name another question on each side."
    elif is_row_number and (gold := guess("gold", x.own)) and gold in y.own:
        # Rows that were dropped or shuffled, and then numbered again.
        golds = _by_problem(tables, gold, gold)
        if (changes := _changes(*golds))[1] > 1:
            is_doubted = True
            note = f"{changes[0]:,} of {len(golds[0]):,} ids have another `{gold}` on each side."
    if not _may_overlap(tables, *ids) or (ids[0] != ids[1] and {*map(type, ids)} == {str}):
        is_doubted, note, rivals = True, "No one field is plainly an id on both sides.", fields
    if is_doubted and "id" not in x.given:
        pairs = [ids, *((path, path) for path in rivals)]
        pairs.sort(key=lambda pair: "".join(x.levels(pair[0])).isdecimal())  # Row numbers last.
        choices = [
            Choice(
                "id", (a, b), [f"{n:,}/{len(t.levels(p)):,} shared" for t, p in ((x, a), (y, b))]
            )
            for a, b in dict.fromkeys([*questions, *pairs])
            if isinstance(a, str) and isinstance(b, str) and (n := _n_shared(tables, a, b))
        ]
        x.entry.doubts["problem"] = Doubt(note, choices)


def _by_problem(tables: Sequence[Table], *paths: str) -> list[Texts]:
    """On each side, the field's lowest value for each problem that both have it for."""
    found = []
    for table, path in zip(tables, paths, strict=True):
        pairs = zip(table.column(table.problem[0]), table.column(path), strict=True)
        known = ((problem, "".join(text.split())) for problem, text in pairs if problem and text)
        found.append(dict(sorted(known, reverse=True)))
    return [{key: side[key] for key in found[0].keys() & found[1].keys()} for side in found]


def _without_template(texts: Texts) -> Texts:
    for _ in ("start", "end"):
        n_alike = len(os.path.commonprefix(list(texts.values())))  # noqa: RUF071 (no paths)
        texts = {problem: text[n_alike:][::-1] for problem, text in texts.items()}
    return texts


def _changes(x: Texts, y: Texts) -> tuple[int, int]:
    """The problems whose value differs, and those of them whose value is under another id."""
    changed = [problem for problem in x if x[problem] != y[problem]]
    return len(changed), len({x[key] for key in changed} & {y[key] for key in changed})
