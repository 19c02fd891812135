"""The steps of a run: its messages with their calls, its rejections and its verdicts."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from heapq import merge
from itertools import chain
from operator import itemgetter
from typing import Literal

from rolecall.common.terminal import counted
from rolecall.warehouse.rows import Row

MAX_NAMED = 4  # Agents that hold one answer, and answers of one round. The rest are counted.

Rows = dict[str, list[Row]]  # Of one run, by table.
Kind = Literal["turn", "prompt", "result", "error", "rejection", "pass", "fail", "unreadable"]
_attempt = itemgetter("role", "outer_round", "inner_round", "attempt_index")


@dataclass(eq=False)
class Call:
    tool: str
    arguments: str
    is_error: bool | None
    result: "Step | None" = None  # If it came straight back. A later one is a step of the run.


@dataclass(eq=False)
class Step:
    kind: Kind
    title: str
    texts: list[str]
    at: datetime | None
    round: str = ""
    number: int | None = None  # Its `message_index`, so that it means the same as in the tables.
    agent: str | None = None
    calls: list[Call] = field(default_factory=list)
    answer: str | None = None  # In words, such as `42 (right)`.
    annotations: list[str] = field(default_factory=list)

    @property
    def is_annotated(self) -> bool:
        results = (call.result for call in self.calls if call.result)
        return any(step.annotations for step in (self, *results))


def in_order(rows: Rows) -> tuple[list[Step], bool]:
    """The steps, and whether the log says how turns, rejections and verdicts interleave."""
    # A rejection may be logged as a message, as a validation event, or as both.
    unclaimed: dict[tuple[object, ...], deque[Row]] = defaultdict(deque)
    for event in rows["enforcement_events"]:
        if event["was_rejected"]:
            unclaimed[_attempt(event)].append(event)
    turns = {row["message_index"]: _turn(row, unclaimed) for row in rows["messages"]}
    for row in rows["agent_answers"]:
        if row["answer"] is not None and (turn := turns.get(row["message_index"])):
            turn.answer = answer(row)
    for row in rows["annotations"]:
        if turn := turns.get(row["message_index"]):
            turn.annotations.append(annotation(row, is_placed=True))

    events = sorted(chain(*unclaimed.values()), key=itemgetter("event_index"))
    kinds = [
        _with_calls(turns, rows["tool_calls"]),
        [_rejection(event, event, None) for event in events],
        [_verdict(number, call) for number, call in enumerate(rows["evaluator_calls"], 1)],
    ]
    if all(step.at for step in chain(*kinds)):
        return list(merge(*kinds, key=lambda step: step.at or datetime.min)), True
    return list(chain(*kinds)), sum(map(bool, kinds)) < 2


def agents(names: Sequence[str]) -> str:
    if len(names) > MAX_NAMED:
        return counted(len(names), "agent")
    noun = "agents " if names[1:] else "agent "
    return (noun if names[0].isdigit() else "") + ", ".join(names)


def answer(row: Row) -> str:
    if row["answer"] is None:
        return "no answer"
    return str(row["answer"]) + {True: " (right)", False: " (wrong)", None: ""}[row["is_right"]]


def annotation(row: Row, *, is_placed: bool) -> str:
    about = [
        row["agent"],
        not is_placed and row["message_index"] is not None and f"at step {row['message_index']}",
        row["annotator"] and f"by {row['annotator']}",
    ]
    name = " = ".join(filter(None, [row["name"], row["label"]]))
    name += f" ({', '.join(filter(None, about))})" if any(about) else ""
    return ": ".join(filter(None, [name, row["note"]]))


def _with_calls(turns: dict[int, Step], calls: list[Row]) -> list[Step]:
    """Takes each call out of its message's text, and puts its result beneath it."""
    asked: dict[int, Call] = {}  # By the message that answers.
    for row in calls:
        call = Call(row["tool"] or "tool", row["arguments"] or "", row["is_error"])
        if caller := turns.get(row["message_index"]):
            caller.calls.append(call)
            line = f"{call.tool}({call.arguments})"
            rests = ("".join(text.rpartition(line)[::2]).rstrip() for text in caller.texts)
            caller.texts = list(filter(None, rests))
        if (result := turns.get(row["result_message_index"])) and result is not caller:
            asked[row["result_message_index"]] = call
            result.kind = "error" if call.is_error or result.kind == "error" else "result"
            # Where no call is logged, the result is all that tells who ran the tool.
            speaker = f"{result.title}: " if result.agent and not caller else ""
            result.title = f"{speaker}{result.kind} of {call.tool}"
    steps: list[Step] = []
    for number, turn in turns.items():
        if number in asked and steps and asked[number] in steps[-1].calls and not turn.calls:
            asked[number].result, turn.title = turn, turn.kind
        else:
            steps.append(turn)
    return steps


def _turn(message: Row, events: dict[tuple[object, ...], deque[Row]]) -> Step:
    """Takes the event that rejected `message`, if there is one, out of `events`."""
    role, agent = message["role"], message["agent"]
    if message["rejected"]:
        alike = events[_attempt(message)]
        step = _rejection(message, alike.popleft() if alike else {}, message["text"])
    else:
        remarks = [
            agents([agent]) if agent else role or "message",
            role if agent and role not in (agent, "assistant", "user") else None,
            message["is_thought"] and "thinking",
            message["route"] and f"route: {message['route']}",
            message["feedback_in_prompt"] and "saw feedback",
            message["forced_submission"] and "submission forced",
        ]
        kind: Kind = "prompt" if not agent and role in ("system", "user") else "turn"
        title = ", ".join(filter(None, remarks))
        step = Step(kind, title, _texts(message["text"]), message["timestamp"], round_of(message))
    step.number, step.agent = message["message_index"], agent
    return step


def _rejection(row: Row, event: Row, text: str | None) -> Step:
    title = f"{row['role'] or 'output'} REJECTED"
    if constraint := row["violated_constraint"] or event.get("violated_constraint"):
        title += f": {constraint}"
    if event.get("was_regenerated") is False:
        title += ", not regenerated"
    output = text or event.get("rejected_output_truncated_2000chars")
    texts = _texts(output, validator=event.get("validation_detail"))
    return Step("rejection", title, texts, row["timestamp"], round_of(row))


def _verdict(number: int, call: Row) -> Step:
    kind: Kind = "unreadable" if call["verdict"] is None else "pass" if call["verdict"] else "fail"
    texts = _texts(None, submitted=call["candidate_raw"], evaluator=call["evaluator_raw"])
    result = "MISSING OR UNREADABLE" if kind == "unreadable" else kind.upper()
    return Step(kind, f"verdict {number}: {result}", texts, call["timestamp"])


def round_of(row: Row) -> str:
    rounds = (row["outer_round"], row["inner_round"])
    return ".".join(str(number) for number in rounds if number is not None)


def _texts(text: str | None, **labelled: str | None) -> list[str]:
    others = [f"{label}: {value}" for label, value in labelled.items() if value is not None]
    return [text, *others] if text else others
