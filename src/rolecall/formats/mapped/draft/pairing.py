"""Checks that the ids which were chosen pair the runs of two sides as no rival would."""

import os
from collections.abc import Sequence

from rolecall.formats.mapped.draft.entry import Choice, Doubt
from rolecall.formats.mapped.draft.names import guess, is_named
from rolecall.formats.mapped.draft.table import Origin, Table, word_of

Texts = dict[str, str]  # By problem.


def _n_shared(tables: Sequence[Table], *origins: Origin) -> int:
    """Given one origin for all sides, or one for each."""
    levels = (set(table.levels(origins[n % len(origins)])) for n, table in enumerate(tables))
    return len(set.intersection(*levels))


def may_overlap(tables: Sequence[Table], *origins: Origin) -> bool:
    return bool(_n_shared(tables, *origins)) or not all(table.is_whole for table in tables)


def is_shared(tables: Sequence[Table], path: str) -> bool:
    return _n_shared(tables, path) >= 0.9 * min(table.n_distinct(path) for table in tables)


def check_pairing(tables: Sequence[Table], fields: list[str]) -> None:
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
    if not may_overlap(tables, *ids) or (ids[0] != ids[1] and {*map(type, ids)} == {str}):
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
