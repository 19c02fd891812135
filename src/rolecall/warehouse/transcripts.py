"""Runs as a reader follows them: how each ended and why, and its steps in order."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from heapq import merge
from itertools import chain, groupby
from operator import itemgetter
from typing import Literal

from duckdb import DuckDBPyConnection

from rolecall.common.terminal import counted
from rolecall.common.values import readable
from rolecall.warehouse.rows import Row, literal, records
from rolecall.warehouse.text import messages_with_text

# The tables that are read, each with the order of a run's rows.
TABLES = {
    "annotations": "annotation_index",
    "messages": "message_index",
    "tool_calls": "call_index",
    "enforcement_events": "event_index",
    "evaluator_calls": "call_index",
    "agent_answers": "round, length(agent), agent",
    "debate_votes": "round_number",
    "scores": "score_name",
}
# All that is needed of a row of `trajectories`.
RUN_COLUMNS = """trajectory_id, replicate, source_file, source_line, graded, is_score_only,
    final_correct_prereg, attrition_cause, hard_failure, stopping_condition, error, gold_answer,
    final_answer_held, last_submitted_answer, f18_mismatch, unmet_checks"""
MAX_NAMED = 4  # Agents that hold one answer, and answers of one round. The rest are counted.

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


@dataclass(frozen=True)
class Transcript:
    run: Row
    result: str  # Such as `failed`, or `rating 3` for a run that has only scores.
    facts: list[tuple[str, str]]  # Why it ended so, and where it is logged.
    steps: list[Step]
    has_messages: bool
    # False when the log has too few times to say how turns, rejections and verdicts interleave.
    is_interleaved: bool


def transcripts(warehouse: DuckDBPyConnection, runs: Sequence[Row]) -> list[Transcript]:
    """`runs` are rows of `trajectories`. However many they are, each table is read once."""
    if not runs:
        return []
    where = among(runs)
    rows: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table, order in TABLES.items():
        source = messages_with_text(warehouse, where) if table == "messages" else f"main.{table}"
        for row in records(warehouse, f"from {source} where {where} order by {order}"):
            rows[row["trajectory_id"]][table].append(row)
    return [_transcript(run, rows[run["trajectory_id"]]) for run in runs]


def among(runs: Sequence[Row]) -> str:
    """One text to split, since DuckDB is slow to parse a list of thousands."""
    ids = literal(" ".join(run["trajectory_id"] for run in runs))
    return f"trajectory_id in (select unnest(string_split({ids}, ' ')))"


def clipped(text: str, limit: int) -> str:
    """The start and the end, since that is where a message usually gives its answer."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[{len(text) - 2 * half:,} more characters]\n{text[-half:]}"


def _transcript(run: Row, rows: dict[str, list[Row]]) -> Transcript:
    # A rejection may be logged as a message, as a validation event, or as both.
    unclaimed: dict[tuple[object, ...], deque[Row]] = defaultdict(deque)
    for event in rows["enforcement_events"]:
        if event["was_rejected"]:
            unclaimed[_attempt(event)].append(event)
    turns = {row["message_index"]: _turn(row, unclaimed) for row in rows["messages"]}
    for row in rows["agent_answers"]:
        if row["answer"] is not None and (turn := turns.get(row["message_index"])):
            turn.answer = _answer(row)
    of_run: list[str] = []
    for row in rows["annotations"]:
        turn = turns.get(row["message_index"])
        (turn.annotations if turn else of_run).append(_annotation(row, is_placed=bool(turn)))

    events = sorted(chain(*unclaimed.values()), key=itemgetter("event_index"))
    kinds = [
        _with_calls(turns, rows["tool_calls"]),
        [_rejection(event, event, None) for event in events],
        [_verdict(number, call) for number, call in enumerate(rows["evaluator_calls"], 1)],
    ]
    steps = list(chain(*kinds))
    is_timed = all(step.at for step in steps)
    if is_timed:
        steps = list(merge(*kinds, key=lambda step: step.at or datetime.min))
    facts = [*_facts(run, rows), *_rounds(rows, turns), *(("Annotation", text) for text in of_run)]
    return Transcript(
        run,
        _result(run, rows["scores"]),
        [(label, str(value)) for label, value in facts if value is not None],
        steps,
        has_messages=bool(turns),
        is_interleaved=is_timed or sum(map(bool, kinds)) < 2,
    )


def _result(run: Row, scores: list[Row]) -> str:
    if run["is_score_only"]:
        return _scores(scores) or "not scored"
    return (
        "not graded" if not run["graded"] else "passed" if run["final_correct_prereg"] else "failed"
    )


def _scores(scores: list[Row]) -> str | None:
    return ", ".join(f"{row['score_name']} {readable(row['value'])}" for row in scores) or None


def _facts(run: Row, rows: dict[str, list[Row]]) -> Iterator[tuple[str, object]]:
    line = "" if run["source_line"] is None else f":{run['source_line']}"
    yield "Run", run["trajectory_id"]
    yield "Source", f"{run['source_file']}{line}"
    yield "Scores", None if run["is_score_only"] else _scores(rows["scores"])
    yield "Cause", run["attrition_cause"]
    yield "Stopped", run["hard_failure"] or run["stopping_condition"]
    yield "Error", run["error"]
    last = next((vote for vote in rows["debate_votes"] if vote["is_endpoint"]), {})
    yield "Answer", run["final_answer_held"] or run["last_submitted_answer"] or last.get("majority")
    if run["f18_mismatch"]:
        yield "Graded on", f"an earlier answer: {run['last_submitted_answer']}"
    yield "Gold", run["gold_answer"] or last.get("correct_label")
    yield from (("Unmet", check) for check in (run["unmet_checks"] or "").splitlines())


def _rounds(rows: dict[str, list[Row]], turns: dict[int, Step]) -> Iterator[tuple[str, str]]:
    votes = {vote["round_number"]: vote for vote in rows["debate_votes"]}
    for number, group in groupby(rows["agent_answers"], itemgetter("round")):
        answers = list(group)
        if rows["agent_answers"][1:]:  # A lone answer is the run's.
            # A round goes by the name that its steps have, where the log gives one.
            turn = turns.get(answers[0]["message_index"])
            label = "At the end" if number is None else f"Round {(turn and turn.round) or number}"
            yield label, _round(answers, votes.get(number))


def _round(answers: list[Row], vote: Row | None) -> str:
    """Commonest first, so that the line is as short for fifty agents as for five."""
    holders = defaultdict(list)
    for row in answers:
        holders[_answer(row)].append(row["agent"])
    ranked = sorted(holders.items(), key=lambda held: -len(held[1]))
    parts = [f"{answer} from {_agents(agents)}" for answer, agents in ranked[:MAX_NAMED]]
    if others := ranked[MAX_NAMED:]:
        parts.append(f"other answers from {_agents([*chain(*(names for _, names in others))])}")
    if vote and vote["has_majority"] and ranked[1:]:
        parts.append(f"the vote is {vote['majority']}{', by a tie' if vote['is_tie'] else ''}")
    return "; ".join(parts)


def _agents(names: Sequence[str]) -> str:
    if len(names) > MAX_NAMED:
        return counted(len(names), "agent")
    noun = "agents " if names[1:] else "agent "
    return (noun if names[0].isdigit() else "") + ", ".join(names)


def _answer(row: Row) -> str:
    if row["answer"] is None:
        return "no answer"
    return str(row["answer"]) + {True: " (right)", False: " (wrong)", None: ""}[row["is_right"]]


def _annotation(row: Row, *, is_placed: bool) -> str:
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
            _agents([agent]) if agent else role or "message",
            role if agent and role not in (agent, "assistant", "user") else None,
            message["is_thought"] and "thinking",
            message["route"] and f"route: {message['route']}",
            message["feedback_in_prompt"] and "saw feedback",
            message["forced_submission"] and "submission forced",
        ]
        kind: Kind = "prompt" if not agent and role in ("system", "user") else "turn"
        title = ", ".join(filter(None, remarks))
        step = Step(kind, title, _texts(message["text"]), message["timestamp"], _place(message))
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
    return Step("rejection", title, texts, row["timestamp"], _place(row))


def _verdict(number: int, call: Row) -> Step:
    kind: Kind = "unreadable" if call["verdict"] is None else "pass" if call["verdict"] else "fail"
    texts = _texts(None, submitted=call["candidate_raw"], evaluator=call["evaluator_raw"])
    result = "MISSING OR UNREADABLE" if kind == "unreadable" else kind.upper()
    return Step(kind, f"verdict {number}: {result}", texts, call["timestamp"])


def _place(row: Row) -> str:
    rounds = (row["outer_round"], row["inner_round"])
    return ".".join(str(number) for number in rounds if number is not None)


def _texts(text: str | None, **labelled: str | None) -> list[str]:
    others = [f"{label}: {value}" for label, value in labelled.items() if value is not None]
    return [text, *others] if text else others
