"""One run, with its turns, rejections and verdicts in the order in which they happened."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from heapq import merge
from itertools import chain
from operator import itemgetter
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.warehouse.connection import identifier, literal
from rolecall.warehouse.marts import marts
from rolecall.warehouse.rows import Row, records
from rolecall.warehouse.text import messages_with_text

MAX_CHOICES = 6
SHOWN = ("trajectories", "messages", "enforcement_events", "evaluator_calls", "agent_answers")

Attempt = tuple[object, ...]
_attempt = itemgetter("role", "outer_round", "inner_round", "attempt_index")


@dataclass(frozen=True)
class Step:
    kind: Literal["turn", "rejection", "pass", "fail", "unreadable"]
    at: datetime | None
    place: str
    title: str
    texts: tuple[str | None, ...]
    number: int | None = None  # Its `message_index`, if it is a message.


@dataclass(frozen=True)
class Timeline:
    run: Row
    steps: list[Step]
    # False when the log has too few times to say how turns, rejections and verdicts interleave.
    is_interleaved: bool
    has_messages: bool
    # How many rows other marts, such as one study's own, have on this run.
    elsewhere: dict[str, int]
    # For each round, each distinct answer with the agents that gave it, the commonest first.
    answers: list[Row]


class Story(NamedTuple):
    steps: list[Step]
    is_interleaved: bool
    has_messages: bool


def timeline(warehouse: DuckDBPyConnection, name: str) -> Timeline:
    run = _find(warehouse, name)
    ids = [run["trajectory_id"]]
    answers = f"""
        select round, answer, is_right, list(agent order by message_index, agent) as agents
        from main.agent_answers where {among(ids)}
        group by round, answer, is_right order by round, answer is null, count(*) desc, answer"""
    story, elsewhere = steps_of(warehouse, ids)[ids[0]], _elsewhere(warehouse, among(ids))
    return Timeline(run, *story, elsewhere, list(records(warehouse, answers)))


def among(ids: Sequence[str]) -> str:
    return f"trajectory_id in ({', '.join(map(literal, ids))})"


def is_score_only(run: Row) -> bool:
    """Such a run has neither passed nor failed."""
    return run["final_correct_prereg"] is None


def steps_of(warehouse: DuckDBPyConnection, ids: Sequence[str]) -> dict[str, Story]:
    where = among(ids)

    def by_run(source: str, order: str) -> dict[str, list[Row]]:
        rows = defaultdict(list)
        for row in records(warehouse, f"from {source} where {where} order by {order}"):
            rows[row["trajectory_id"]].append(row)
        return rows

    messages = by_run(messages_with_text(warehouse, where), "message_index")
    events = by_run("main.enforcement_events", "event_index")
    calls = by_run("main.evaluator_calls", "call_index")
    return {it: _story(messages[it], events[it], calls[it]) for it in ids}


def _story(messages: list[Row], events: list[Row], calls: list[Row]) -> Story:
    # A rejection may be logged as a message, as a validation event, or as both.
    unclaimed: dict[Attempt, deque[Row]] = defaultdict(deque)
    for event in events:
        if event["was_rejected"]:
            unclaimed[_attempt(event)].append(event)
    turns = [replace(_turn(row, unclaimed), number=row["message_index"]) for row in messages]
    events = sorted(chain(*unclaimed.values()), key=itemgetter("event_index"))
    rejections = [_rejection(event, event, None) for event in events]
    verdicts = [_verdict(n, call) for n, call in enumerate(calls, 1)]

    kinds = [steps for steps in (turns, rejections, verdicts) if steps]
    steps = [step for kind in kinds for step in kind]
    is_timed = all(step.at for step in steps)
    if is_timed:
        steps = list(merge(*kinds, key=lambda step: step.at or datetime.min))
    return Story(steps, is_timed or len(kinds) < 2, bool(turns))


def _elsewhere(warehouse: DuckDBPyConnection, where: str) -> dict[str, int]:
    counts = {}
    for mart in marts(warehouse):
        if mart.name not in SHOWN and any(c.name == "trajectory_id" for c in mart.columns):
            query = f"select count(*) from main.{identifier(mart.name)} where {where}"
            counts[mart.name] = warehouse.execute(query).fetchall()[0][0]
    return {name: n for name, n in counts.items() if n}


def _find(warehouse: DuckDBPyConnection, name: str) -> Row:
    query = f"""
        from main.trajectories
        where trajectory_key = {literal(name)} or starts_with(trajectory_id, {literal(name)})
        order by collection, trajectory_id
        limit {MAX_CHOICES + 1}
    """
    runs = records(warehouse, query)
    if not runs:
        raise RolecallError(
            f"No run has the id or key {name}; find one with "
            '`rolecall sql "select trajectory_id, trajectory_key, outcome from trajectories"`.'
        )
    if len(runs) > 1:
        choices = [f"{run['trajectory_id']} ({run['collection']})" for run in runs[:MAX_CHOICES]]
        more = " and more" if runs[MAX_CHOICES:] else ""
        raise RolecallError(f"{name} fits several runs; choose among {', '.join(choices)}{more}.")
    return runs[0]


def _turn(message: Row, events: dict[Attempt, deque[Row]]) -> Step:
    """Takes the event that rejected `message`, if there is one, out of `events`."""
    if message["rejected"]:
        alike = events[_attempt(message)]
        event = alike.popleft() if alike else None
        return _rejection(message, event, message["text"])
    remarks = [
        message["route"] and f"route: {message['route']}",
        message["feedback_in_prompt"] and "saw feedback",
        message["forced_submission"] and "submission forced",
    ]
    speaker, agent = message["role"] or "message", message.get("agent")
    speaker += f" ({agent})" if agent not in (None, speaker) else ""
    title = ", ".join(filter(None, [speaker, *remarks]))
    return Step("turn", message["timestamp"], _place(message), title, (message["text"],))


def _rejection(row: Row, event: Row | None, text: str | None) -> Step:
    event = event or {}
    title = f"{row['role'] or 'output'} REJECTED"
    if constraint := row["violated_constraint"] or event.get("violated_constraint"):
        title += f": {constraint}"
    if event.get("was_regenerated") is False:
        title += ", not regenerated"
    output = text or event.get("rejected_output_truncated_2000chars")
    texts = (output, _labelled("validator", event.get("validation_detail")))
    return Step("rejection", row["timestamp"], _place(row), title, texts)


def _verdict(number: int, call: Row) -> Step:
    kind: Literal["pass", "fail", "unreadable"] = (
        "unreadable" if call["verdict"] is None else "pass" if call["verdict"] else "fail"
    )
    texts = (
        _labelled("submitted", call["candidate_raw"]),
        _labelled("evaluator", call["evaluator_raw"]),
    )
    result = "MISSING OR UNREADABLE" if kind == "unreadable" else kind.upper()
    return Step(kind, call["timestamp"], "", f"verdict {number}: {result}", texts)


def _place(row: Row) -> str:
    rounds = (row["outer_round"], row["inner_round"])
    return ".".join(str(number) for number in rounds if number is not None)


def _labelled(label: str, text: str | None) -> str | None:
    return None if text is None else f"{label}: {text}"
