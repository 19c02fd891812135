"""Guesses the keys of one entry of `logs`."""

import re
from typing import Any

from rolecall.formats.config.fields import comparable
from rolecall.formats.config.logs import name_for
from rolecall.formats.config.patterns import compile_pattern
from rolecall.formats.config.sources import EFFORT
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.design import Design
from rolecall.formats.mapped.draft.entry import Entry, Origin, Table
from rolecall.formats.mapped.draft.names import candidates, guess
from rolecall.formats.mapped.draft.paths import Slot
from rolecall.formats.mapped.draft.samples import Sample
from rolecall.formats.mapped.draft.scores import Grades, draft_ratings, draft_rule
from rolecall.intake.records import Fields

DETAILS = ("answer", "error", "retries", *EFFORT, "started_at", "ended_at")
MAX_SLICE_VALUES = 100
_GRADER_FIELD = re.compile(r"(reward|grad|eval|judg|scor)\w*$")
_FIRST_KEYS = ("files", "exclude", "records", "problem")


def draft_entries(groups: list[list[Sample]], all_names: list[str]) -> list[Entry]:
    entries = [_draft_entry(group, all_names) for group in groups]
    for entry in entries:
        if any(entry.armless & other.armless for other in entries if other is not entry):
            note = "Another entry has the same problems. Name this arm, or they count as copies."
            entry.put("arm", {"value": FILL_IN}, note)
    return entries


def _draft_entry(samples: list[Sample], all_names: list[str]) -> Entry:
    table, entry = Table(samples), Entry()
    grades = draft_ratings(table, entry)
    _draft_ungraded(table, entry, grades)
    design = Design(table, entry, grades)
    design.draft()
    _draft_labels(table, entry, design)
    _draft_collection(table, entry, design)
    for key in DETAILS:
        if path := guess(key, table.own):
            entry.put(key, path)
    _draft_lists(table, entry)
    _draft_files(table, entry, all_names)
    first = {key: entry.guesses[key] for key in _FIRST_KEYS if key in entry.guesses}
    entry.guesses = first | entry.guesses
    used = str(entry.keys.values())
    paths = dict.fromkeys(path for record in table.records[:1000] for path in record)
    entry.other_fields = [
        path
        for path in paths
        if path.count(".") < 2 and not path.startswith(("_parts", "_key"))
        if not re.search(rf"'{re.escape(path)}['.]", used) and path != "_parent"
    ]
    return entry


def _draft_files(table: Table, entry: Entry, all_names: list[str]) -> None:
    samples, pattern = table.samples, "".join(map(str, table.file_parts))
    note = f"Matches {len(samples):,} file{'s' if samples[1:] else ''}."
    if not all(sample.is_whole for sample in samples):
        n_opened = sum(bool(sample.records) for sample in samples)
        note += f" The guesses rest on {len(table.records):,} records from {n_opened:,} of them."
    entry.put("files", pattern, note)
    own, matches = {sample.name for sample in samples}, compile_pattern(pattern).fullmatch
    if strangers := [name for name in all_names if name not in own and matches(name)]:
        entry.put("exclude", strangers, "These have another shape.")
    if records := "".join(map(str, table.level_parts)):
        entry.put("records", records, "Where each file keeps its records.")


def _draft_collection(table: Table, entry: Entry, design: Design) -> None:
    """A top-level folder is a collection, which is wrong if it is only a model's or an arm's."""
    folders = Slot([sample.name.partition("/")[0] for sample in table.samples], "")
    top = table.file_parts[: table.file_parts.index("/")] if "/" in table.file_parts else []
    is_collection = bool(top) and not any(isinstance(it, Slot) and it.key for it in top)
    column = table.column(folders) if is_collection else [None] * len(table.records)
    known = [table.column(origin) for origin in design.used if origin not in design.problem]
    cells = list(zip(*known, strict=True))
    if (
        cells
        and len(set(column)) > 1
        and len(set(zip(cells, column, strict=True))) == len(set(cells))
    ):
        note = "The folders only sort what the records say, so they are no separate studies."
        entry.put("collection", {"value": "default"}, note)
    if not entry.guesses.keys() & {"benchmark", "actor", "arm", "factors"}:
        entry.armless = set(zip(column, *map(table.column, design.problem), strict=True))


def _draft_ungraded(table: Table, entry: Entry, grades: Grades) -> None:
    """Signs of a crash that come only with a failing score, which may then be a default."""
    signs: list[tuple[dict[str, Any], list[bool]]] = []
    if error := guess("error", table.scalars):
        is_set = [comparable(value) not in (None, 0) for value in table.column(error)]
        signs.append(({"field": error, "cause": "error"}, is_set))
    for path in filter(_GRADER_FIELD.search, table.scalars):
        if any(isinstance(record.get(path), dict) for record in table.records):
            is_null = [record.get(path) is None for record in table.records]
            signs.append(({"field": path, "is": None, "cause": "never_graded"}, is_null))
    kept, n_records = [], 0
    for condition, holds in signs:
        met = [grade for grade, held in zip(grades, holds, strict=True) if held]
        if 0 < len(met) < len(holds) / 2 and 1 not in met and 1 in grades:
            kept.append(condition)
            n_records += len(met)
    if kept:
        note = f"CHECK: {n_records:,} records meet this and none passes. Were they graded?"
        entry.put("ungraded", kept, note)


def _draft_labels(table: Table, entry: Entry, design: Design) -> None:
    problems = list(zip(*map(table.column, design.problem), strict=True))

    def is_slice(origin: Origin) -> bool:
        n_problems, n_values = len(set(problems)), len(table.levels(origin))
        is_of_problem = len(set(zip(problems, table.column(origin), strict=True))) == n_problems
        return is_of_problem and 1 < n_values <= min(MAX_SLICE_VALUES, n_problems / 2)

    free = [path for path in table.scalars if path not in design.used]
    words = [it for it in table.slots if not it.key and not re.search(r"\d", "".join(it.values))]
    origins = (*design.problem[:-1], *candidates("slice", free), *words)
    if slices := {design.name(it): it for it in reversed(origins) if is_slice(it)}:
        values = {name: design.value(it, name) for name, it in reversed(slices.items())}
        entry.put("slices", values, "Each has one value for a problem.")
    if paths := candidates("condition", free):
        conditions = {name_for(path): path for path in reversed(paths)}
        entry.put("conditions", conditions, "The audit says if arms differ in these.")
    if question := guess("question", (path for path in table.own if path in free)):
        entry.put("question", question)


def _draft_lists(table: Table, entry: Entry) -> None:
    lists: dict[str, list[Fields]] = {}
    for record in table.records[:1000]:
        for path, value in record.items():
            if isinstance(value, list) and not path.startswith("_parent"):
                lists.setdefault(path, []).extend(it for it in value if isinstance(it, dict))
    keys = {path: {key for item in items for key in item} for path, items in lists.items()}
    for path in (*candidates("messages", lists), *lists):
        role, text = guess("role", keys[path]), guess("text", keys[path])
        if role and text:
            agent = {"agent": name} if (name := guess("agent", keys[path])) else {}
            entry.put("messages", {"list": path, "role": role, **agent, "text": text})
            for key in ("input_tokens", "output_tokens"):
                part = guess(key, keys[path])
                if key not in entry.guesses and re.fullmatch(r"[\w.]+ \w+", f"{path} {part or ''}"):
                    entry.put(key, f"sum({path}[].{part})")
            break
    has_verdicts = "outcome" in entry.guesses and "attempt" not in entry.guesses
    for path in candidates("verdicts", lists) if has_verdicts else ():
        if outcome := guess("outcome", keys[path]):
            rule, note = draft_rule(outcome, (item.get(outcome) for item in lists[path]))
            entry.put("verdicts", {"list": path, "outcome": rule}, f"In order. {note}")
            break
