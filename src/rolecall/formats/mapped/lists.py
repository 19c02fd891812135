"""Reads the lists in records. Messages become a transcript, with the calls and answers in it."""

from copy import copy
from itertools import chain, islice, repeat
from typing import Any

from rolecall.formats.config.cells import as_json
from rolecall.formats.config.fields import finder
from rolecall.formats.config.logs import Items, Log, Messages
from rolecall.formats.config.picking import Column, Many
from rolecall.formats.mapped import calls, frameworks, rounds, speakers
from rolecall.formats.mapped.columns import Columns, Table
from rolecall.formats.mapped.notes import JUDGES, UNHEARD
from rolecall.formats.shared.chat import SMOLAGENTS_ROLES, TOOL_ROLES, chat_message
from rolecall.formats.shared.shapes import as_object, as_text, impossible_amounts
from rolecall.formats.shared.transcript import transcript
from rolecall.intake.records import Fields

_OF_SPEECH = {"role", "name", "agent", "speaker", "content", "text", "round", "timestamp"}
_OF_TOOLS = {*TOOL_ROLES, *SMOLAGENTS_ROLES, "function_call"}


def read_list(columns: Columns, name: str, items: Items, records: Many) -> Table:
    """The list `name` of each record, or None; and what a transcript implies."""
    lists = list(map(as_json, map(finder(items.source), columns.rows_for(items.source, records))))
    owners: Column = [None] * len(records)
    if isinstance(items, Messages) and items.chats:
        lists, owners = map(list, zip(*map(rounds.chats_in, lists), strict=True))
    lists = [listed if isinstance(listed, list) else None for listed in lists]
    if lists.count(None) < len(lists):
        columns.found.add(name)
    logged = list(chain.from_iterable(filter(None, lists)))
    (of_items := copy(columns)).remarks = {}  # They are JSON, even in a table.
    table = of_items.of_keys(f"{name}.", logged)
    rows = map(dict, map(zip, repeat(list(table)), zip(*table.values(), strict=True)))
    picked = [listed and list(islice(rows, len(listed))) for listed in lists]
    if name == "answers":
        if not all(isinstance(item, dict) for item in logged):
            columns.found.add("answers.answer")
        pairs = zip(lists, picked, strict=True)
        return {name: [listed and rounds.listed_answers(listed, own) for listed, own in pairs]}
    if name != "messages":
        return {name: picked}
    if any(isinstance(item, str) for item in logged):
        columns.found.add("messages.text")
    asked = columns.log.answers and columns.log.question
    questions = columns.column("question", asked, records) if asked else [None] * len(records)
    transcripts = [
        {} if listed is None else _transcript(columns.log, listed, *own)
        for listed, *own in zip(lists, picked, owners, questions, strict=True)
    ]
    made = (call for one in transcripts for call in one.get("model_calls", ()))
    for key, amount in impossible_amounts(made):
        columns.notes.examples.setdefault(f"messages.{key}", amount)
    for key in (UNHEARD, JUDGES):
        columns.notes.count(key, (name for one in transcripts for name in one.get(key, ())))
    keys = ("takes_turns", "messages", "model_calls", "tool_calls", "answers")
    return {key: [one.get(key) for one in transcripts] for key in keys}


def _transcript(
    log: Log, logged: list[Any], picked: list[Fields], owners: list[str] | None, question: Any
) -> Fields:
    """`picked` has what the mapping's keys found in each item of `logged`, and `owners` the agent
    in whose chat each lies."""
    speakers.mark_developer(picked)
    if not _is_only_speech(logged, picked):
        for item, message in zip(logged, picked, strict=True):
            _complete(message, item)
        speakers.mark_results(picked)
        frameworks.mark_habits(picked, logged)
    frameworks.mark_opening(picked)
    if question:
        speakers.mark_examples(picked, owners, str(question))
    # Asked before `interleaved` gives every message a round.
    lacks_rounds = log.answers and all(message.get("round") is None for message in picked)
    if owners is not None:
        picked = rounds.interleaved(picked, owners)
    elif log.answers:
        speakers.mark_task(picked, logged, question)
    kinds, takes_turns = log.roles, False
    for message in picked if kinds else ():
        message["role_kind"] = kinds.get(message["role"]) or kinds.get(message.get("agent") or "")
        takes_turns |= message["role_kind"] in rounds.TAKING_TURNS
    has_rounds = log.answers and log.messages and log.messages.agent and log.messages.round
    if owners is not None or has_rounds:
        for message in picked:
            if (is_reply := speakers.is_reply(message)) and "is_no_call" not in message:
                message.setdefault("call", {})
            if (is_reply or message.get("is_thought")) and not takes_turns:
                message["role_kind"] = message.get("role_kind") or "debating"
    if has_rounds and owners is None and not takes_turns:
        rounds.address_prompts(picked)
    found: Fields = {"takes_turns": takes_turns}
    if log.answers and not log.answers.source:
        found["answers"] = rounds.reply_answers(picked, log.answers)
        found[UNHEARD] = speakers.unheard_speakers(picked)
        answers = found["answers"]
        if lacks_rounds and (judges := rounds.judges(picked, answers, has_order=owners is None)):
            found[JUDGES] = judges
            found["answers"] = [one for one in answers if one["agent"] not in judges]
            for message in picked:
                if owners and message.get("agent") in judges:
                    message["role_kind"] = "other"
    calls.settle_calls(picked)
    return found | transcript(picked)


def _is_only_speech(logged: list[Any], picked: list[Fields]) -> bool:
    """As many chats are. Then no message has a call, a result or usage to look for."""
    return (
        set(map(type, logged)) == {dict}
        and set().union(*logged, picked[0].keys() - {"tool_calls"}) <= _OF_SPEECH
        and "role" in picked[0]
        and all(type(one.get("text")) is str and not one.get("tool_calls") for one in picked)
        and _OF_TOOLS.isdisjoint(str(role).lower() for role in {one["role"] for one in picked})
    )


def _complete(message: Fields, item: Any) -> None:
    """The usual chat shapes need no keys for results and usage. A key that is given wins."""
    own = as_object(item)
    if isinstance(item, str):
        message["text"] = item
    elif key := frameworks.wrapper_of(own):
        own = as_object(own[key])
        message["tool_calls"] = message.get("tool_calls") or own.get("tool_calls")
    frameworks.mark_kind(message, own)
    said = frameworks.usual_shape(message, own)
    message.pop("tool_calls", None)
    message |= chat_message(own | said)
    tool, is_ok = message.pop("tool", None), message.pop("tool_ok", None)
    if tool and "results" not in message:
        message["results"] = [{"id": as_text(own.get("tool_call_id"))}]
    for result in message.get("results", ()):
        result["tool"], result["latency_s"] = tool or result.get("tool"), message.get("latency_s")
        if is_ok is not None:
            result["is_error"] = not is_ok
        # In the usual shapes, `name` is the agent on a reply, but the tool on a result.
        if speakers.role_of(message) in TOOL_ROLES and message.get("agent") == result["tool"]:
            message["agent"] = None
    if "thought" in message:
        message["is_thought"] = message.pop("thought") == 1
    calls.read_call(message, own)
