"""Chooses what names a record's problem, for all sides at once."""

import re
from collections import Counter
from collections.abc import Sequence

from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.entry import Doubt
from rolecall.formats.mapped.draft.names import COUNTER, RESULT, guess, is_named, named
from rolecall.formats.mapped.draft.pairing import check_pairing, is_shared, may_overlap
from rolecall.formats.mapped.draft.samples import MIN_PROBLEMS
from rolecall.formats.mapped.draft.table import Origin, Slot, Table

_NO_PROBLEM = f"slice benchmark actor arm factor {COUNTER}"
_NEARLY_ALL = 0.95  # A resumed job logs a few runs twice, and a crash may log no id.
_TIME = r"20\d\d-?[01]\d-?[0-3]\d[T_ -][0-2]\d"


def draft_problem(tables: Sequence[Table]) -> None:
    shared = [path for path in tables[0].own if all(path in table.own for table in tables)]
    # An id that the sides do not share is a run's, whatever it is called.
    usual = [path for path in named("problem", shared) if may_overlap(tables, path)]
    others = [path for path in shared if path not in usual and _could_be_an_id(tables, path)]
    others.sort(key=lambda p: (is_named("question", p), not p.lower().endswith(("id", "idx"))))
    others.sort(key=lambda path: is_named("gold key", path))
    if not tables[1:]:  # One table has no other side to show which fields are a run's own.
        others.sort(key=lambda path: not _is_asked_in_each_file(tables[0], path))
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
        if origin and table.question and table.is_reworded([origin], table.question):
            table.question = None
    if tables[1:]:
        # A simulated user opens each run in new words, so this counts only as another id would.
        texts = ((path, guess("text", tables[0].keys_in(path))) for path in tables[0].lists)
        openings = (f"{path}[?role=='user']|[0].{text}" for path, text in texts if text)
        check_pairing(tables, [*usual, *others, *(p for p in openings if is_shared(tables, p))])


def _could_be_an_id(tables: Sequence[Table], path: str) -> bool:
    """Its values are many, occur equally often, and are the same on every side."""
    counts = [list(Counter(table.column(path)).values()) for table in tables]
    is_even = all(len(set(side)) == 1 and len(side) > 2 * side[0] for side in counts)
    is_shaped = is_even or is_named("question", path)
    return is_shaped and is_shared(tables, path) and not is_named(f"{RESULT} reply", path)


def _finest(table: Table, usual: list[str], others: list[str]) -> str | None:
    n_records = len(table.records)
    asked = named("question", [*usual, *others])
    repeated = _maybe_repeated(table, [*usual, *named("numbered", table.own), *others], asked)
    usual = [path for path in usual if not _numbers_repeats(table, path, repeated)]
    sizes = {path: size for path in (*usual, *asked) if (size := len(table.levels(path))) > 1}
    if not (best := next((path for path in usual if path in sizes), "")):
        return None
    is_of_runs = is_named("row", best) and sizes[best] >= _NEARLY_ALL * n_records
    for other, size in sizes.items():
        recurs = size <= n_records / 2
        # `task` may name a subset, and `id` may name the run.
        if is_named("slice", best) and size > sizes[best] * (1 if recurs else 9):
            return other
        is_asked_again = is_of_runs and recurs and other in asked
        if is_asked_again and (other in usual or _is_asked_in_each_file(table, other)):
            return other
        if best in asked and is_named("row", other) and _names_problems(table, other, best):
            return other
    return (is_of_runs and _crossed_with_repeats(table, best, repeated, asked)) or best


def _is_asked_in_each_file(table: Table, path: str) -> bool:
    if not is_named("question", path) or table.n_distinct(path) > len(table.records) / 2:
        return False
    return table.n_distinct(table.files, path) == len(table.records)


def _maybe_repeated(table: Table, fields: list[str], asked: list[str]) -> list[str]:
    """Those whose values recur, each with one question."""
    return [
        path
        for path in fields
        if len(table.levels(path)) <= len(table.records) / 2
        and (is_named("numbered question", path) or not is_named(_NO_PROBLEM, path))
        and not any(table.separates(question, [path]) for question in asked)
    ]


def _numbers_repeats(table: Table, path: str, repeated: list[str]) -> bool:
    if not is_named("sample", path) or (size := len(table.levels(path))) >= MIN_PROBLEMS:
        return False
    return any(len(table.levels(p)) > size and _are_crossed(table, p, path) for p in repeated)


def _names_problems(table: Table, number: str, question: str) -> bool:
    """Whether a row's number names problems better than their text, which two may share, and
    which each file may wrap in a template of its own."""
    n_records, n_asked = len(table.records), table.n_distinct(table.files, question)
    if not table.n_distinct(number) < table.n_distinct(table.files, number) == n_records:
        return False
    has_twins = n_records / 2 < n_asked < n_records and not table.separates(question, [number])
    return has_twins or table.is_reworded([number], question)


def _crossed_with_repeats(
    table: Table, run_id: str, fields: list[str], asked: list[str]
) -> str | None:
    """What names the problem where the id is a run's: another field, or the id less its counter."""
    for counter in (p for p in named("repeat sample", table.own) if len(table.levels(p)) > 1):
        stems = [
            f"join('{mark}', split({run_id}, '{mark}')[:-1])"
            for mark in "_-/:#"
            # `q7_3` is a repeat of `q7`, but `algebra_3` is a problem.
            if all(
                re.fullmatch(rf".*\d{mark}", str(run).removesuffix(str(n)))
                for run, n in table.rows([run_id, counter])
            )
        ]
        stems = [stem for stem in stems if not any(table.separates(q, [stem]) for q in asked)]
        if path := next((p for p in (*fields, *stems) if _are_crossed(table, p, counter)), None):
            return path
    return None


def _are_crossed(table: Table, path: str, counter: str) -> bool:
    """Whether they could be problems and their repeats: each record is one pair of their values,
    and most pairs occur."""
    n, n_repeats = len(table.levels(path)), len(table.levels(counter))
    least_share = 0.6 if table.is_whole else 0.01  # A sample of the records has few of them.
    least = max(_NEARLY_ALL * len(table.records), least_share * n * n_repeats)
    is_full = table.n_distinct(path, counter) >= least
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
