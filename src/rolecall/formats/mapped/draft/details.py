"""Guesses the keys of an entry that follow once its problem and its grade are known."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rolecall.common.terminal import counted
from rolecall.formats.config.fields import as_text, comparable
from rolecall.formats.config.logs import name_for
from rolecall.formats.config.sources import EFFORT, compile_pattern
from rolecall.formats.config.values import FILL_IN
from rolecall.formats.mapped.draft.design import Design
from rolecall.formats.mapped.draft.effort import effort_field
from rolecall.formats.mapped.draft.entry import Doubt, Entry
from rolecall.formats.mapped.draft.names import guess, is_named, is_of_judge, named
from rolecall.formats.mapped.draft.readings import MAX_WORDS, counts_of, draft_rule
from rolecall.formats.mapped.draft.table import Origin, Slot, Table
from rolecall.formats.mapped.frameworks import wrapper_of
from rolecall.formats.shared.chat import TOOL_ROLES
from rolecall.formats.shared.shapes import as_object, as_objects
from rolecall.intake.records import Fields

DETAILS = ("answer", "retries", *EFFORT, "started_at", "ended_at")
MAX_SLICE_VALUES = 100
_PARSERS = {"number": r"-?[\d,]*\.?\d+", "letter": "[A-J]", "boxed": "(?s).*"}  # By their golds.
_OUTAGE = r"(?i)^(error|crashed|exception)$|^(\w+\.)?api.*error|rate.?limit|overloaded|connection"
_CRASH = r"(?i)(?<!assertion)error|exception|time(d )?out|limit|connect|crash|kill|^true$"


def error_field(tables: Sequence[Table]) -> str | None:
    """None for an assertion's message, which comes with every fail and seldom names a crash."""
    error = guess("error", (path for table in tables for path in table.own))
    if not error:
        return None
    pairs = (pair for t in tables for pair in zip(t.grades, t.column(error), strict=True))
    of_fails = [text for grade, text in pairs if grade == 0]
    n_crashes = sum(bool(re.search(_CRASH, text or "")) for text in of_fails)
    return None if all(map(comparable, of_fails)) and n_crashes < len(of_fails) / 2 else error


def draft_details(table: Table, entry: Entry, error: str | None) -> None:
    error = error if error in table.own else None
    _draft_ungraded(table, entry, error)
    design = Design(table)
    design.draft()
    _draft_labels(table, entry, design)
    folders, known = top_folders(table), [o for o in design.used if o not in table.problem]
    if table.levels(folders)[1:] and known and not table.separates(folders, known):
        note = "The folders only sort what the records say, so they are no separate studies."
        entry.put("collection", {"value": "default"}, note)
    own = [path for path in table.own if not is_of_judge(path)]
    guessed = {k: effort_field(table, k) if k in EFFORT else guess(k, own) for k in DETAILS}
    for key, path in ({"error": error} | guessed).items():
        if path:
            entry.put(key, path)
    _draft_lists(table, entry)
    if chats := table.samples[0].chats:
        _draft_debate(table, entry, chats)
    _draft_files(table, entry)
    used = set(re.findall(r"'([^']*)'", str(entry.keys.values())))
    paths = (path for path in (*table.scalars, *table.lists) if path.count(".") < 2)
    entry.other_fields = [path for path in paths if path not in used and path != "_key"]


def top_folders(table: Table) -> Slot:
    """Each file's collection: its top-level folder, unless that was found to mean something."""
    top = table.file_parts[: table.file_parts.index("/")] if "/" in table.file_parts else []
    is_collection = top and not any(isinstance(part, Slot) and part.key for part in top)
    return Slot([s.name.partition("/")[0] if is_collection else "" for s in table.samples])


def _draft_files(table: Table, entry: Entry) -> None:
    pattern = "".join(map(str, table.file_parts))
    note = f"Matches {counted(len(table.samples), 'file')}."
    note += "" if table.is_whole else f" The guesses rest on {len(table.records):,} records."
    entry.put("files", pattern, note)
    own, matches = {sample.name for sample in table.samples}, compile_pattern(pattern).fullmatch
    if strangers := [name for name in table.look.names if name not in own and matches(name)]:
        entry.put("exclude", strangers, "These have another shape.")
    if records := "".join(map(str, table.level_parts)):
        entry.put("records", records, "Where each file keeps its records.")
    if lost := next(filter(None, (sample.lost_runs for sample in table.samples)), None):
        entry.doubts["records"] = Doubt(
            f"`{lost}` has runs that `{records}` lacks. To count them, repeat this entry with "
            f"`records: {lost}`, `outcome: {{value: false}}`, and their error under `ungraded`."
        )


def _draft_ungraded(table: Table, entry: Entry, error: str | None) -> None:
    """Signs of a crash that come only with a failing score, which may then be a default."""
    signs: list[tuple[dict[str, Any], list[bool]]] = []
    if error:
        is_set = [comparable(value) not in (None, 0) for value in table.column(error)]
        signs.append(({"field": error, "cause": "error"}, is_set))
    for path in () if error else named("trouble", table.own):
        outages = [word for word in table.levels(path) if re.search(_OUTAGE, word)]
        is_out = list(map(set(outages).__contains__, table.column(path)))
        if len(outages) == len(table.levels(path)):
            signs.append(({"field": path, "cause": "error"}, is_out))
        elif len(outages) <= MAX_WORDS:
            signs.append(({"field": path, "is": outages, "cause": "error"}, is_out))
    for path in named("grader", table.scalars):
        if any(isinstance(record.get(path), dict) for record in table.records):
            is_null = [record.get(path) is None for record in table.records]
            signs.append(({"field": path, "is": None, "cause": "never_graded"}, is_null))
    for condition, holds in signs if 1 in table.grades else ():
        pairs = list(zip(table.grades, holds, strict=True))
        # An outage is one however many runs it hits. Other signs may be how any fail is logged.
        is_credible = sum(holds) < len(holds) / 2 or is_named("trouble", condition["field"])
        if any(holds) and is_credible and (1, True) not in pairs:
            table.grades = [None if held else grade for grade, held in pairs]
            note = "CHECK: no record that meets this passes. Were they graded?"
            entry.put("ungraded", [*entry.keys.get("ungraded", ()), condition], note)


def _draft_labels(table: Table, entry: Entry, design: Design) -> None:
    most = min(MAX_SLICE_VALUES, table.n_distinct(*table.problem) / 2)

    def is_slice(origin: Origin) -> bool:
        return 1 < len(table.levels(origin)) <= most and not table.separates(origin, table.problem)

    free = [path for path in table.scalars if path not in design.used]
    words = [slot for slot in design.slots if not slot.key and _are_words(slot.values)]
    slices: dict[str, Any] = {}
    for origin in filter(is_slice, [*table.problem[:-1], *named("slice", free), *words]):
        slices.setdefault(design.name(origin), table.value(origin, design.name(origin)))
    if slices:
        note = "Each has one value for a problem. If one is the benchmark, map it as `benchmark`."
        entry.put("slices", slices, note)
    if conditions := {name_for(path): path for path in reversed(named("condition", free))}:
        entry.put("conditions", conditions, "The audit says if arms differ in these.")
    if table.question in free:
        entry.put("question", table.question)


def _are_words(names: list[str]) -> bool:
    """As `gsm8k` and `math` are, but not `part1` and `part2`, or hashes."""
    words = {re.sub(r"[\W\d_]", "", name) for name in names}
    return len(words) == len(set(names)) and not re.search(r"[0-9a-f]{6}", str(names))


def _draft_lists(table: Table, entry: Entry) -> None:
    for path in (*named("messages", table.lists), *table.lists):
        keys = table.keys_in(path)
        found = _message_keys([item for items in table.lists[path] for item in as_objects(items)])
        if "role" in found and "text" in found:
            entry.put("messages", {"list": path} | found)
            for key in ("input_tokens", "output_tokens"):
                part = guess(key, keys)
                if key not in entry.keys and re.fullmatch(r"[\w.]+ \w+", f"{path} {part or ''}"):
                    entry.put(key, f"sum({path}[].{part})")
            break
    path = guess("verdicts", table.lists) or ""
    outcome = path and guess("outcome", table.keys_in(path))
    if outcome and "outcome" in entry.keys and "attempt" not in entry.keys:
        items = (item for items in table.lists[path] for item in as_objects(items))
        rule, note = draft_rule(outcome, counts_of(Counter(as_text(i.get(outcome)) for i in items)))
        if FILL_IN not in str(rule):
            entry.put("verdicts", {"list": path, "outcome": {"field": outcome} | rule}, note)


def _message_keys(items: list[Fields]) -> dict[str, str]:
    if len(wrappers := set(map(wrapper_of, items))) == 1 and (wrapper := wrappers.pop()):
        inner = _message_keys([as_object(item[wrapper]) for item in items])
        return {part: f"{wrapper}.{name}" for part, name in inner.items()}
    keys = list(dict.fromkeys(key for item in items for key in item))
    if "parts" in keys and any(item.get("kind") == "response" for item in items):  # pydantic-ai.
        return {"role": "kind", "text": "parts"}
    found = {part: guess(part, keys) for part in ("role", "agent", "text")}
    if found["role"] in (None, "name") and any(item.get("type") == "ai" for item in items):
        found["role"] = "type"  # LangChain.
    if found["role"] == "from" and "value" in keys:  # ShareGPT.
        found["text"] = "value"
    if found["agent"] == "name" and not _names_speakers(items, found["role"] or ""):
        found["agent"] = None
    return {part: name for part, name in found.items() if name}


def _names_speakers(items: list[Fields], role: str) -> bool:
    """On a tool's call or result, `name` is the tool's."""
    others = (one for one in items if str(one.get(role)).lower() not in (*TOOL_ROLES, "system"))
    spoken = [one for one in others if one.get("name")]
    has_calls = any("call" in str(one.get("type")) or "arguments" in one for one in spoken)
    return not has_calls and any(one["name"] not in (one.get(role), "user") for one in spoken)


def _draft_debate(table: Table, entry: Entry, chats: str) -> None:
    note = "One chat for each agent."
    if not (gold := guess("gold", table.own)):
        note += " To count votes, add `gold: FIELD` and `answers: number`, `letter` or `boxed`."
    entry.put("messages", {"chats": chats}, note)
    if entry.keys.get("outcome") == FILL_IN:  # Transcripts load without a grade.
        del entry.keys["outcome"], entry.doubts["outcome"]
    if gold:
        entry.put("gold", gold, table.seen(gold))
        golds = table.levels(gold)
        fitting = (name for name, p in _PARSERS.items() if all(re.fullmatch(p, g) for g in golds))
        parser = next(fitting)
        note = (
            f"`answers: {parser}` takes the agents' answers from their replies, to hold their "
            f"vote against `{gold}`; the dry run shows what it takes."
        )
        entry.put("answers", parser, note)
    if "outcome" not in entry.keys:  # Then these keys decide the grade, or there is none.
        entry.doubts["answers" if gold else "messages"] = Doubt(note)
