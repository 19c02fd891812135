"""Guesses the keys of one entry of `logs`."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from rolecall.formats.config.fields import comparable
from rolecall.formats.config.logs import name_for
from rolecall.formats.config.sources import EFFORT, compile_pattern
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.design import Design
from rolecall.formats.mapped.draft.entry import Choice, Entry
from rolecall.formats.mapped.draft.grades import counts_of, draft_grade, draft_rule
from rolecall.formats.mapped.draft.names import candidates, guess
from rolecall.formats.mapped.draft.problems import draft_problem
from rolecall.formats.mapped.draft.table import Origin, Slot, Table
from rolecall.formats.shared.shapes import as_objects

DETAILS = ("answer", "retries", *EFFORT, "started_at", "ended_at")
MAX_SLICE_VALUES = 100
_CRASH = re.compile(
    r"(?i)(?<!assertion)error|exception|time(d )?out|limit|connect|crash|kill|^true$"
)
_GRADER_FIELD = re.compile(r"(reward|grad|eval|judg|scor)\w*$")


def draft_entries(tables: Sequence[Table]) -> None:
    """Fills the entries of tables that are to be compared, so that they read the same fields."""
    draft_problem(tables)
    draft_grade(tables)
    error = _error_field(tables)
    for table in tables:
        _draft_entry(table, table.entry, error)
    for one, other in permutations((table.entry for table in tables), 2):
        if "attempt" in one.keys and "repeat" in other.keys and "attempt" not in other.keys:
            counter = other.keys["repeat"]
            choices = [Choice("repeat", (counter,), [])] if isinstance(counter, str) else []
            one.doubt("attempt", "One side seems to log attempts, and the other repeats.", choices)


def require_arms(tables: Sequence[Table]) -> None:
    """Of one folder's entries, no two may have the same problems and leave the arm unnamed."""
    problems = {
        table: set(table.rows([_folders(table), *table.problem]))
        for table in tables
        if table.entry.keys.keys().isdisjoint(("benchmark", "actor", "arm", "factors"))
    }
    for table, own in problems.items():
        if any(own & others for other, others in problems.items() if other is not table):
            note = "Another entry has the same problems. Name this arm, or they count as copies."
            table.entry.put("arm", {"value": FILL_IN}, note)


def _error_field(tables: Sequence[Table]) -> str | None:
    """None for an assertion's message, which comes with every fail and seldom names a crash."""
    error = guess("error", (path for table in tables for path in table.own)) or ""
    pairs = (pair for it in tables for pair in zip(it.grades, it.column(error), strict=True))
    of_fails = [text for grade, text in pairs if grade == 0]
    n_crashes = sum(bool(_CRASH.search(text or "")) for text in of_fails)
    is_reason = all(map(comparable, of_fails)) and n_crashes < len(of_fails) / 2
    return None if is_reason else error


def _draft_entry(table: Table, entry: Entry, error: str | None) -> None:
    _draft_ungraded(table, entry, error)
    design = Design(table)
    design.draft()
    _draft_labels(table, entry, design)
    _draft_collection(table, entry, design)
    if error in table.own:
        entry.put("error", error)
    for key in DETAILS:
        if path := guess(key, table.own):
            entry.put(key, path)
    _draft_lists(table, entry)
    if chats := table.samples[0].chats:
        _draft_debate(table, entry, chats)
    _draft_files(table, entry)
    used = str(entry.keys.values())
    paths = dict.fromkeys(path for record in table.records[:1000] for path in record)
    entry.other_fields = [
        path
        for path in paths
        if path.count(".") < 2 and not path.startswith(("_parts", "_key"))
        if not re.search(rf"'{re.escape(path)}['.]", used) and path != "_parent"
    ]


def _draft_files(table: Table, entry: Entry) -> None:
    samples, pattern = table.samples, "".join(map(str, table.file_parts))
    note = f"Matches {len(samples):,} file{'s' if samples[1:] else ''}."
    if not table.is_whole:
        n_opened = sum(bool(sample.records) for sample in samples)
        note += f" The guesses rest on {len(table.records):,} records from {n_opened:,} of them."
    entry.put("files", pattern, note)
    own, matches = {sample.name for sample in samples}, compile_pattern(pattern).fullmatch
    if strangers := [name for name in table.look.names if name not in own and matches(name)]:
        entry.put("exclude", strangers, "These have another shape.")
    if records := "".join(map(str, table.level_parts)):
        entry.put("records", records, "Where each file keeps its records.")


def _folders(table: Table) -> Slot:
    """Each file's collection: its top-level folder, unless that was found to mean something."""
    top = table.file_parts[: table.file_parts.index("/")] if "/" in table.file_parts else []
    is_collection = bool(top) and not any(isinstance(it, Slot) and it.key for it in top)
    return Slot([it.name.partition("/")[0] if is_collection else "" for it in table.samples], "")


def _draft_collection(table: Table, entry: Entry, design: Design) -> None:
    """A folder is no collection if it is only a model's or an arm's."""
    folders, known = _folders(table), [it for it in design.used if it not in table.problem]
    if table.levels(folders)[1:] and known and not design.separates(folders, known):
        note = "The folders only sort what the records say, so they are no separate studies."
        entry.put("collection", {"value": "default"}, note)


def _draft_ungraded(table: Table, entry: Entry, error: str | None) -> None:
    """Signs of a crash that come only with a failing score, which may then be a default."""
    signs: list[tuple[dict[str, Any], list[bool]]] = []
    if error and error in table.own:
        is_set = [comparable(value) not in (None, 0) for value in table.column(error)]
        signs.append(({"field": error, "cause": "error"}, is_set))
    for path in filter(_GRADER_FIELD.search, table.scalars):
        if any(isinstance(record.get(path), dict) for record in table.records):
            is_null = [record.get(path) is None for record in table.records]
            signs.append(({"field": path, "is": None, "cause": "never_graded"}, is_null))
    kept = []
    for condition, holds in signs:
        met = [grade for grade, held in zip(table.grades, holds, strict=True) if held]
        if 0 < len(met) < len(holds) / 2 and 1 not in met:
            kept.append(condition)
            pairs = zip(table.grades, holds, strict=True)
            table.grades = [None if held else grade for grade, held in pairs]
    if kept and 1 in table.grades:
        entry.put("ungraded", kept, "CHECK: no record that meets this passes. Were they graded?")


def _draft_labels(table: Table, entry: Entry, design: Design) -> None:
    problems = table.rows(table.problem)

    def is_slice(origin: Origin) -> bool:
        n_problems, n_values = len(set(problems)), len(table.levels(origin))
        is_of_problem = len(set(zip(problems, table.column(origin), strict=True))) == n_problems
        return is_of_problem and 1 < n_values <= min(MAX_SLICE_VALUES, n_problems / 2)

    free = [path for path in table.scalars if path not in design.used]
    words = [it for it in table.slots if not it.key and not re.search(r"\d", "".join(it.values))]
    origins = (*design.problem[:-1], *candidates("slice", free), *words)
    if slices := {design.name(it): it for it in reversed(origins) if is_slice(it)}:
        values = {name: table.value(it, name) for name, it in reversed(slices.items())}
        entry.put("slices", values, "Each has one value for a problem.")
    if paths := candidates("condition", free):
        conditions = {name_for(path): path for path in reversed(paths)}
        entry.put("conditions", conditions, "The audit says if arms differ in these.")
    if table.question in free:
        entry.put("question", table.question)


def _draft_debate(table: Table, entry: Entry, chats: str) -> None:
    note = "One chat for each agent."
    gold = guess("gold", table.own)
    if not gold:
        note += " To count votes, add `gold: FIELD` and `answers: number`, `letter` or `boxed`."
    entry.put("messages", {"chats": chats}, note)
    if entry.keys.get("outcome") == FILL_IN:  # Transcripts load without a grade.
        del entry.keys["outcome"], entry.doubts["outcome"]
    if gold:
        entry.put("gold", gold, table.seen(gold))
        note = "This parser suits the gold answers. The dry run shows what it takes from replies."
        entry.put("answers", _parser_for(table.levels(gold)), note)
    if "outcome" not in entry.keys:  # Then these keys decide the grade, or there is none.
        entry.doubt("answers" if gold else "messages", note)


def _parser_for(golds: Sequence[str]) -> str:
    for parser, pattern in (("number", r"-?[\d,]*\.?\d+"), ("letter", "[A-J]")):
        if all(re.fullmatch(pattern, gold) for gold in golds):
            return parser
    return "boxed"


def _draft_lists(table: Table, entry: Entry) -> None:
    lists = {path: as_objects(items) for path, items in table.lists.items()}
    keys = {path: {key for item in items for key in item} for path, items in lists.items()}
    for path in (*candidates("messages", lists), *lists):
        role, text = guess("role", keys[path]), guess("text", keys[path])
        if role and text:
            agent = {"agent": name} if (name := guess("agent", keys[path])) else {}
            entry.put("messages", {"list": path, "role": role, **agent, "text": text})
            for key in ("input_tokens", "output_tokens"):
                part = guess(key, keys[path])
                if key not in entry.keys and re.fullmatch(r"[\w.]+ \w+", f"{path} {part or ''}"):
                    entry.put(key, f"sum({path}[].{part})")
            break
    has_verdicts = "outcome" in entry.keys and "attempt" not in entry.keys
    for path in candidates("verdicts", lists) if has_verdicts else ():
        if outcome := guess("outcome", keys[path]):
            rule, note = draft_rule(counts_of(item.get(outcome) for item in lists[path]))
            if FILL_IN not in str(rule):
                entry.put("verdicts", {"list": path, "outcome": {"field": outcome} | rule}, note)
            break
