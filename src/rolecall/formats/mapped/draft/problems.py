"""Chooses what names a record's problem, for all sides at once, and checks the pairing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from rolecall.formats.config.sources import COUNTERS
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Choice
from rolecall.formats.mapped.draft.names import candidates, guess, is_result, questions
from rolecall.formats.mapped.draft.table import FIRST_QUESTION, Origin, Table


def draft_problem(tables: Sequence[Table]) -> None:
    shared = [path for path in tables[0].own if all(path in table.own for table in tables)]
    # An id that the sides do not share is a run's, whatever it is called.
    named = [path for path in candidates("problem", shared) if _n_shared(tables, path) != 0]
    others = [path for path in shared if path not in named and _could_be_an_id(tables, path)]
    others.sort(
        key=lambda path: (bool(questions([path])), not path.lower().endswith(("id", "idx")))
    )
    for table in tables:
        origin = (
            table.given.get("id")
            or _finest(table, named)
            or _placed(table)
            or next(iter(others), None)
            or guess("problem", table.own)
        )
        table.problem = [origin or FILL_IN]
        unknown = "No field is plainly the problem's id. `_key` is a record's position."
        note = table.seen(origin) if origin else unknown
        table.entry.put("problem", table.value(table.problem[0], "problem"), note)
        asked = (*questions(shared), *questions(table.own))
        n_problems = len(table.levels(table.problem[0]))
        table.question = next((it for it in asked if len(table.levels(it)) > n_problems / 2), None)
    if tables[1:]:
        # A simulated user opens each run in new words, so this counts only as another id would.
        chats = (it for it in tables[0].listed if FIRST_QUESTION in it)
        _check_pairing(tables, [*named, *others, *(it for it in chats if _is_shared(tables, it))])


def _n_shared(tables: Sequence[Table], *origins: Origin) -> int | None:
    """None if they share none, but are too long to have been read to the end."""
    levels = (set(it.levels(origins[n % len(origins)])) for n, it in enumerate(tables))
    return len(set.intersection(*levels)) or (0 if all(it.is_whole for it in tables) else None)


def _could_be_an_id(tables: Sequence[Table], path: str) -> bool:
    """Its values are many, occur equally often, and are the same on every side."""
    counts = [Counter(table.column(path)) for table in tables]
    is_even = all(len(set(it.values())) == 1 and len(it) > 2 * max(it.values()) for it in counts)
    return _is_shared(tables, path) and (is_even or bool(questions([path]))) and not is_result(path)


def _is_shared(tables: Sequence[Table], path: str) -> bool:
    sizes = (len(set(table.column(path))) for table in tables)
    return (_n_shared(tables, path) or 0) >= 0.9 * min(sizes)


def _finest(table: Table, named: list[str]) -> str | None:
    sizes = {path: size for path in named if (size := len(table.levels(path))) > 1}
    best, n_records = next(iter(sizes), ""), len(table.records)
    for other, size in sizes.items():
        recurs = size <= n_records / 2
        # `task` may name a subset, and `id` may name the run.
        is_subset = guess("slice", [best]) and size > sizes[best] * (1 if recurs else 9)
        is_of_runs = guess("row", [best]) and sizes[best] == n_records and recurs
        if is_subset or (is_of_runs and questions([other])):
            return other
    return best or None


def _placed(table: Table) -> Origin | None:
    if isinstance(table.records[0].get("_key"), str) and len(table.level_parts) == 1:
        return "_key"
    places = [it for it in table.slots if it.field and not table.is_position(it)]
    if all(len(sample.records) <= 1 for sample in table.samples):
        places = table.slots
    # Problems tend to be the innermost level and the largest. Either may be the arms.
    places = [it for it in places if not any(guess(key, [it.word]) for key in COUNTERS)]
    sizes = {slot: len(table.levels(slot)) for slot in reversed(places)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    if largest and largest is not places[-1] and sizes[largest] < 3 * sizes[places[-1]]:
        return None
    return largest


def _check_pairing(tables: Sequence[Table], fields: list[str]) -> None:
    x, y = tables
    ids = [table.problem[0] for table in tables]
    n_problems = len(x.levels(ids[0]))
    fields = [it for it in fields if len(x.levels(it)) >= 0.9 * n_problems]
    rivals = [it for it in fields if len(x.levels(it)) <= 1.1 * n_problems]
    rivals = [it for it in rivals if _changes(*_by_problem(tables, it, it))[1]]
    note = "More than one field could be the problem's id, and they pair the runs differently."
    if x.question and y.question:
        asked = _by_problem(tables, x.question, y.question)
        n_changed, n_moved = min(_changes(*asked), _changes(*map(_without_template, asked)))
        if not n_changed and asked[0] != asked[1]:
            x.question = y.question = None  # Each side words the same questions in its own way.
        if not n_moved and n_changed <= len(asked[0]) / 2:
            rivals = []
        else:
            rivals = [FILL_IN, *rivals]
            note = f"{n_changed:,} of {len(asked[0]):,} ids name another question on each side."
    if _n_shared(tables, *ids) == 0:
        note, rivals = "No field is plainly an id that both sides share.", [*fields, FILL_IN]
    elif all(isinstance(it, str) for it in ids) and ids[0] != ids[1]:
        note, rivals = "The sides have the problem's id in different fields.", [*fields, FILL_IN]
    if rivals and "id" not in x.given:
        pairs = [(ids[0], ids[1]), *((it, it) for it in rivals)]
        pairs.sort(key=lambda pair: "".join(x.levels(pair[0])).isdecimal())  # Row numbers last.
        pairs = [(x.question, y.question), *pairs] if x.question and y.question else pairs
        choices = [
            Choice("id", (one, other), _counts(tables, one, other, n_shared))
            for one, other in dict.fromkeys(pairs)
            if isinstance(one, str) and isinstance(other, str)
            if (n_shared := _n_shared(tables, one, other))
        ]
        x.entry.doubt("problem", note, choices)


def _counts(tables: Sequence[Table], one: str, other: str, n_shared: int) -> list[str]:
    sizes = (len(table.levels(it)) for table, it in zip(tables, (one, other), strict=True))
    return [f"{n_shared:,}/{size:,} shared" for size in sizes]


def _by_problem(tables: Sequence[Table], *paths: str) -> list[dict[str, str]]:
    """On each side, the field's lowest value for each problem that both have it for."""
    found = []
    for table, path in zip(tables, paths, strict=True):
        pairs = zip(table.column(table.problem[0]), table.column(path), strict=True)
        known = ((problem, "".join(text.split())) for problem, text in pairs if problem and text)
        found.append(dict(sorted(known, reverse=True)))
    return [{key: side[key] for key in found[0].keys() & found[1].keys()} for side in found]


def _without_template(texts: dict[str, str]) -> dict[str, str]:
    start = _n_alike(texts.values())
    end = _n_alike(text[start:][::-1] for text in texts.values())
    return {problem: text[start : len(text) - end] for problem, text in texts.items()}


def _n_alike(texts: Iterable[str]) -> int:
    """The characters with which they all start."""
    return len(list(takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False))))


def _changes(x: dict[str, str], y: dict[str, str]) -> tuple[int, int]:
    """The problems whose value differs, and those of them whose value is under another id."""
    changed = [problem for problem in x if x[problem] != y[problem]]
    return len(changed), len({x[it] for it in changed} & {y[it] for it in changed})
