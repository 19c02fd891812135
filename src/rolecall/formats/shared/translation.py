"""What a tool's format is: a translation of its files into launches and runs.

It has two steps. An *outliner* sees one document and keeps what matters of it, as flat records
that say what they are under `outline_of`. That is done once for each file. Where a tool spreads a
run over several files, an *assembler* then sees all outlines, and says which belong together.
Identity, duplicates, arms, plans and totals are left to `models/staging/translated/`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import count
from operator import itemgetter
from typing import Any, Literal

from rolecall.common.terminal import listed
from rolecall.formats.shared.outlines import SIGN_BYTES, Outliner, is_outline, read_outlines
from rolecall.formats.shared.shapes import impossible_amounts
from rolecall.intake.assembly import Assembly, Outlines, Row
from rolecall.intake.format import FileKind, Format
from rolecall.intake.records import Fields
from rolecall.intake.schema import ELEMENT_COLUMNS, RECORD_KEY

STAGED_AS = "translated"
_CALLS = ("model_calls", "tool_calls")
_LISTS = ("messages", *_CALLS)
_STARTS = {name: f"n_earlier_{name}" for name in _LISTS}
_RECORD_KEY = itemgetter(*RECORD_KEY)
# These lists of a run land apart, since most formats have none.
_OF_FEW_RUNS = ("labels", "verdicts", "trusted_grades", "turns")
_TABLES = {
    f"translated_{name}": {"record": "string"}
    for name in ("launches", "runs", "notes", *_OF_FEW_RUNS)
} | {f"translated_records_{name}": ELEMENT_COLUMNS for name in _CALLS}


@dataclass(kw_only=True, eq=False)
class Launch:
    """One start of a tool, for one model, agent, benchmark and set of settings."""

    path: str  # Of the file that describes it. Its top folder is the collection.
    run_id: str | None = None
    # If it is not logged, it is that of the launches with the same problems, or else the default.
    benchmark: str | None = None
    default_benchmark: str | None = None
    model: str | None = None
    # By default the model without its vendor. A `short_name` is used unless two models share it.
    actor: str | None = None
    short_name: str | None = None
    agent: str | None = None
    settings: list[Fields] | None = None  # From `setup`. None if they were not logged.
    arm: str | None = None  # By default the agent, with the settings that vary.
    # What rolecall.yml calls the parts of its cell, if the assembler had to ask.
    named: Fields | None = None
    # For Inspect, whose settings have kinds of their own. See `stg_translated__settings`.
    eval_setup: Fields | None = None
    # Launches that agree in all of the above and in their seed may differ in code or weights. They
    # stay apart, under `own_arm` or a number. With `may_be_shard`, only if they ran the same trial.
    seed: str | None = None
    own_arm: str | None = None
    may_be_shard: bool = False
    # Each has a `file`, a count `n` or None, and a `key`. Equal keys in a cell count once. One that
    # `is_false_start` counts only in a cell without runs.
    plans: list[Fields] = field(default_factory=list)
    # The figures that the tool states, with the columns of `int_staged_headlines`.
    headlines: list[Fields] = field(default_factory=list)
    is_reported_empty: bool = False  # It has no runs, and a note says so.


@dataclass(kw_only=True)
class Run:
    """Keys that a mapping has too mean what they do there."""

    launch: Launch | None = None
    # Its outlines, the one to cite first. Each may have a `set_aside_reason` of its own.
    parts: list[Fields]
    # The outlines whose messages and calls are the run's, in order.
    transcripts: Sequence[Fields] = ()
    set_aside_reason: str | None = None
    detail: str | None = None  # More on why it is set aside.
    excerpt: str | None = None
    problem: str | None = None
    repeat: float | None = None
    # In place of `repeat`: which pass over the problems it is of. A cell numbers them in order.
    sweep: list[int] | None = None
    # Tells it from the other runs of its problem and cell, but not from its copies. Without one, a
    # launch has one run of each problem. An `own_id` does that whatever the cell is called.
    key: list[Any] | None = None
    own_id: list[Any] | None = None
    is_copy: bool = False  # Then it gives way to its original.
    domain: str | None = None
    question: str | None = None
    run_id: str | None = None
    config_version: str | None = None
    outcome: int | None = None
    # Each has a `name`, a `value` as text and a `place`. See `stg_translated__scores` for the rest.
    scores: list[Fields] | None = None
    is_score_only: bool | None = None
    ungraded_cause: str | None = None  # If it proves to have no grade.
    failure_kind: str | None = None  # If it proves to have failed.
    gold: str | None = None
    answer: str | None = None
    unmet_checks: list[str] | None = None
    stopping_condition: str | None = None
    error: str | None = None
    retries: float | None = None
    # The tool's own totals. Calls are added up in SQL.
    actor_calls: float | None = None
    input_tokens: float | None = None
    output_tokens: float | None = None
    cost_usd: float | None = None
    other_input_tokens: float | None = None
    other_output_tokens: float | None = None
    other_cost_usd: float | None = None
    lacks_calls: bool | None = None
    wall_time_s: float | None = None
    started_at: datetime | str | None = None
    ended_at: datetime | str | None = None
    # Columns of the contract that the tool states. `stg_translated__logged` lists them.
    settled: Fields = field(default_factory=dict)
    # Each has a `kind`, `name` and `value`. `metadata` is a slice if it is the problem's.
    labels: list[Fields] | None = None
    # The keys of these are listed where SQL calls the macro `run_items`.
    verdicts: list[Fields] | None = None
    trusted_grades: list[Fields] | None = None
    # In place of `transcripts`, where messages must be picked from many records.
    turns: list[Fields] | None = None
    # With `turns`, in the shape that `transcript` gives. They land as those of the first part.
    model_calls: list[Fields] | None = None
    tool_calls: list[Fields] | None = None


@dataclass(kw_only=True)
class Note:
    """What a tool's files lack, or leave unclear. `translated_checks.csv` lists the checks."""

    check_name: str
    about: Launch | str | None  # A launch's cell, the collection of a file, or all logs.
    status: Literal["ok", "warn", "not_checkable"] = "warn"
    summary: str
    detail: str | None = None
    advice: str | None = None
    # It is left out if the cells' plans from its file have this many runs, and so say it already.
    unless_planned: float | None = None


Assembler = Callable[[Outlines], Iterable[Launch | Run | Note]]


def file_kind(name: str, outline: Outliner | None = None, **keys: Any) -> FileKind:
    """`sign` is a pattern that the start of such a file has. `read` can replace `outline`."""
    keys["reshape"] = partial(_reshaped, keys.get("reshape", dict))
    usual = {
        "read": outline and partial(read_outlines, outline),
        "matches": is_outline if "sign" in keys else None,
        "sign_bytes": SIGN_BYTES,
        "collection_in_records": True,
    }
    return FileKind(name, "translated_records", lists=_LISTS, version="4", **usual | keys)


def _reshaped(reshape: Callable[[Fields], Fields], record: Fields) -> Fields:
    """An outline's calls land apart, where no assembler sees what is wrong with them."""
    outline = reshape(record)
    found = min(impossible_amounts(outline.get("model_calls") or ()), default=None)
    return outline | {"impossible_amount": found} if found else outline


def one_run_each(outlines: Outlines) -> Iterator[Run]:
    """The assembler of a tool whose outlines each hold a whole `run`, with its `launch`."""
    launches: dict[str, Launch] = {}
    for outline in outlines.read():
        described = {"path": outline["source_file"]} | outline["launch"]
        launch = launches.setdefault(str(described), Launch(**described))
        yield Run(launch=launch, parts=[outline], transcripts=[outline], **outline["run"])


def translation(*kinds: FileKind, assemble: Assembler = one_run_each, **keys: Any) -> Format:
    return Format(kinds, assembly=Assembly(STAGED_AS, _TABLES, partial(_rows, assemble)), **keys)


def set_aside(outline: Fields, reason: str, excerpt: str | None = None) -> Run:
    """For an outline that is part of no run."""
    return Run(parts=[outline], set_aside_reason=reason, excerpt=excerpt)


def whole_file(name: str) -> Fields:
    """Stands in `Run.parts` for a file that shows that there was a run, and gave no record."""
    return {"source_file": name, "record_number": 0, "source_line": 1, "_lengths": {}}


def _rows(assemble: Assembler, outlines: Outlines) -> Iterator[Row]:
    launches: dict[Launch, str] = {}
    names = (f"{outlines.format} {number}" for number in count())

    def id_of(launch: Launch) -> str:
        return launches.setdefault(launch, f"{outlines.format} {len(launches)}")

    def note_row(note: Note) -> Row:
        about = note.about
        scope: Fields = {"launch": id_of(about)} if isinstance(about, Launch) else {"path": about}
        return "translated_notes", vars(note) | {"about": None} | scope

    for item in assemble(outlines):
        if isinstance(item, Launch):
            id_of(item)
        elif isinstance(item, Note):
            yield note_row(item)
        else:
            yield from _run_rows(item, id_of(item.launch) if item.launch else None, next(names))
            if item.launch and not item.set_aside_reason and (note := _note_on_amounts(item)):
                yield note_row(note)
    for launch, name in launches.items():
        if outlines.options and launch.named is None:
            yield from map(note_row, _apply_names(launch, outlines))
        yield "translated_launches", vars(launch) | {"launch": name, "format": outlines.format}


def _run_rows(run: Run, launch: str | None, name: str) -> Iterator[Row]:
    row = {key: value for key, value in vars(run).items() if value is not None}
    row.update(run=name, launch=launch, parts=_parts(run), transcripts=None)
    row["has_messages"] = any("messages" in part["_lengths"] for part in run.transcripts)
    for key in _OF_FEW_RUNS:
        if items := row.pop(key, None):
            yield f"translated_{key}", {"run": name, "items": items}
    for key in _CALLS:
        for position, call in enumerate(row.pop(key, ())):
            yield f"translated_records_{key}", *_RECORD_KEY(run.parts[0]), position, call
    yield "translated_runs", row


def _note_on_amounts(run: Run) -> Note | None:
    found = [*impossible_amounts([vars(run), *(run.model_calls or ())])]
    found += [tuple(one) for part in run.transcripts if (one := part.get("impossible_amount"))]
    if not found:
        return None
    (name, amount), place = min(found), "{source_file}:{source_line}".format_map(run.parts[0])
    return Note(
        check_name="impossible_amount",
        about=run.launch,
        summary=f"The run at {place} logs {name} = {amount}.",
        detail="No real count, cost or duration reaches 1e12, so it is null.",
        advice="Check its unit, or whether it marks a missing value.",
    )


def _apply_names(launch: Launch, outlines: Outlines) -> Iterator[Note]:
    arguments = {setting["name"]: setting["value"] for setting in launch.settings or ()}
    logged = {"task": launch.benchmark, "solver": launch.agent, "arguments": arguments}
    launch.named, unmatched = outlines.options.names(vars(launch) | logged)
    if unmatched:
        yield Note(
            check_name="unmatched_label",
            about=launch,
            summary=f"The rule for {unmatched} under `{outlines.format}` in rolecall.yml does not "
            f"fit {launch.path}, which keeps its usual name.",
            advice="Correct the rule.",
        )


def _parts(run: Run) -> list[Fields]:
    """Where each record lies, and where its messages and calls start within the run's."""
    kept = ("source_file", "record_number", "source_line", "set_aside_reason")
    rows = {id(part): {key: part[key] for key in kept if key in part} for part in run.parts}
    so_far = dict.fromkeys(_STARTS.values(), 0)
    for part in run.transcripts:
        rows.get(id(part), {}).update(so_far)
        for name, length in part["_lengths"].items():
            so_far[_STARTS[name]] += length
    return list(rows.values())


def name_some(names: Iterable[str]) -> str:
    """For a note: the first few, and how many more there are."""
    return listed(sorted(set(names)), 3)
