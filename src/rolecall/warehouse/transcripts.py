"""Runs as a reader follows them: how each ended and why, above its steps."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from duckdb import DuckDBPyConnection

from rolecall.common.values import readable
from rolecall.warehouse import steps
from rolecall.warehouse.rows import Row, literal, records
from rolecall.warehouse.steps import MAX_NAMED, Rows, Step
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
    rows: dict[str, Rows] = defaultdict(lambda: defaultdict(list))
    for table, order in TABLES.items():
        source = messages_with_text(warehouse, where) if table == "messages" else f"main.{table}"
        for row in records(warehouse, f"from {source} where {where} order by {order}"):
            rows[row["trajectory_id"]][table].append(row)
    return [_transcript(run, rows[run["trajectory_id"]]) for run in runs]


def among(runs: Sequence[Row]) -> str:
    """One text to split, since DuckDB is slow to parse a list of thousands."""
    ids = literal(" ".join(run["trajectory_id"] for run in runs))
    return f"trajectory_id in (select unnest(string_split({ids}, ' ')))"


def _transcript(run: Row, rows: Rows) -> Transcript:
    ordered, is_interleaved = steps.in_order(rows)
    rounds = {row["message_index"]: steps.round_of(row) for row in rows["messages"]}
    loose = [row for row in rows["annotations"] if row["message_index"] not in rounds]
    facts = [*_facts(run, rows), *_rounds(rows, rounds)]
    facts += [("Annotation", steps.annotation(row, is_placed=False)) for row in loose]
    return Transcript(
        run,
        _result(run, rows["scores"]),
        [(label, str(value)) for label, value in facts if value is not None],
        ordered,
        has_messages=bool(rounds),
        is_interleaved=is_interleaved,
    )


def _result(run: Row, scores: list[Row]) -> str:
    if run["is_score_only"]:
        return _scores(scores) or "not scored"
    return (
        "not graded" if not run["graded"] else "passed" if run["final_correct_prereg"] else "failed"
    )


def _scores(scores: list[Row]) -> str | None:
    return ", ".join(f"{row['score_name']} {readable(row['value'])}" for row in scores) or None


def _facts(run: Row, rows: Rows) -> Iterator[tuple[str, object]]:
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


def _rounds(rows: Rows, names: dict[int, str]) -> Iterator[tuple[str, str]]:
    votes = {vote["round_number"]: vote for vote in rows["debate_votes"]}
    for number, group in groupby(rows["agent_answers"], itemgetter("round")):
        answers = list(group)
        if rows["agent_answers"][1:]:  # A lone answer is the run's.
            # A round goes by the name that its steps have, where the log gives one.
            name = names.get(answers[0]["message_index"]) or number
            label = "At the end" if number is None else f"Round {name}"
            yield label, _round(answers, votes.get(number))


def _round(answers: list[Row], vote: Row | None) -> str:
    """Commonest first, so that the line is as short for fifty agents as for five."""
    holders = defaultdict(list)
    for row in answers:
        holders[steps.answer(row)].append(row["agent"])
    ranked = sorted(holders.items(), key=lambda held: -len(held[1]))
    parts = [f"{answer} from {steps.agents(agents)}" for answer, agents in ranked[:MAX_NAMED]]
    if others := [agent for _, agents in ranked[MAX_NAMED:] for agent in agents]:
        parts.append(f"other answers from {steps.agents(others)}")
    if vote and vote["has_majority"] and ranked[1:]:
        parts.append(f"the vote is {vote['majority']}{', by a tie' if vote['is_tie'] else ''}")
    return "; ".join(parts)
