"""The habits of agent frameworks in the chats that they save, which no mapping has to name."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rolecall.formats.mapped.speakers import is_reply
from rolecall.formats.shared.chat import SMOLAGENTS_ROLES, is_item
from rolecall.formats.shared.shapes import as_object, dig, unpacked
from rolecall.intake.records import Fields

_TURNS = {"request": "user", "response": "assistant"}  # pydantic-ai.


def wrapper_of(item: Fields) -> str | None:
    """The key under which LangChain's `messages_to_dict` or `dumpd` puts the message."""
    if "data" in item and item.keys() == {"type", "data"}:
        return "data"
    return "kwargs" if "lc" in item and "kwargs" in item else None


def mark_kind(message: Fields, own: Fields) -> None:
    """Notes on `message`, which has what the mapping found, what kind of item `own` says it is."""
    kind = own.get("type")
    if kind == "reasoning" and "summary" in own:  # The Responses API.
        message["role"] = message.get("role") or "assistant"
        message["text"] = message.get("text") or own["summary"]
        message["is_thought"] = message["is_no_call"] = True
    elif "models_usage" in own and not own["models_usage"]:
        # So AutoGen marks an event, such as a summary that repeats a call and its result. Plain
        # text may be a person's or a program's, or a reply of a model that nobody metered.
        message["tool_calls"] = None
        message["may_be_no_call" if kind == "TextMessage" else "is_no_call"] = True
        if kind == "ThoughtEvent":
            message["is_thought"] = True
        elif kind == "SelectSpeakerEvent":
            message["role"], message["agent"] = "system", None
    elif "response_metadata" in own and dig(own, "response_metadata", "__is_handoff_back"):
        message["is_no_call"] = True  # LangGraph's supervisor writes it in an agent's name.
    elif "tool_responses" in own and message.get("agent") == "_Group_Tool_Executor":  # AG2.
        message["agent"] = None


def usual_shape(message: Fields, own: Fields) -> Fields:
    """Its role, content and calls, as `chat_message` reads them."""
    role, content, calls = message.get("role"), message.get("text"), message.get("tool_calls")
    if role == "function_call" and isinstance(unpacked(content), dict | list):  # ShareGPT.
        return {"role": "gpt", "content": None, "tool_calls": content}
    role = (_TURNS if "parts" in own else SMOLAGENTS_ROLES).get(str(role), role)
    return {"role": role, "content": content, "tool_calls": calls}


def mark_habits(messages: Sequence[Fields], logged: Sequence[Any]) -> None:
    """Those that show only beside other messages, in a chat with calls of tools."""
    if any(message.get("tool_calls") for message in messages):
        _join_items(messages, logged)
        _name_callers(messages, logged)
        _mark_passed_on(messages)


def _mark_passed_on(messages: Sequence[Fields]) -> None:
    """LangGraph's teams pass on an agent's last reply as a human's, which drops its usage."""
    unfinished: dict[Any, Any] = {}
    for message in (one for one in messages if one["role"] in ("ai", "human") and one.get("agent")):
        if message["role"] == "human" and unfinished.get(message["agent"]):
            message["is_passed_on"] = True
        unfinished[message["agent"]] = message.get("tool_calls")


def _join_items(messages: Sequence[Fields], logged: Sequence[Any]) -> None:
    """The Responses API lists the words and the calls of one reply as items of their own."""
    items = [is_item(as_object(item)) for item in logged]
    pairs = pairwise(zip(messages, items, strict=True)) if any(items) else ()
    for (before, was_item), (message, is_one) in pairs:
        is_same = before.get("agent") == message.get("agent")
        if (was_item or is_one) and is_same and is_reply(before) and is_reply(message):
            message["continues"] = message["is_no_call"] = True


def _name_callers(messages: Sequence[Fields], logged: Sequence[Any]) -> None:
    """AG2 may name only who ran a tool. Of two agents, the other one asked for it."""
    names = {message.get("agent") for message in messages} - {None}
    pairs = zip(messages, messages[1:], logged[1:], strict=False) if len(names) == 2 else ()
    for message, result, item in pairs:
        is_unnamed = "tool_calls" in message and not message.get("agent")
        if is_unnamed and dig(item, "tool_responses") and result.get("agent"):
            (message["agent"],) = names - {result["agent"]}


def mark_opening(messages: Sequence[Fields]) -> None:
    """AG2 logs a group's task as the one message without a name, and as the assistant's."""
    first, rest = next(iter(messages), {}), messages[1:]
    if first.get("role") == "assistant" and not (first.get("agent") or first.get("tool_calls")):
        spoken = [one for one in rest if "results" not in one]
        agents = {one.get("agent") for one in spoken}
        peers = {one.get("agent") for one in spoken if one.get("role") == "user"}
        if None not in agents and len(peers - {"user"}) > 1:
            first["role"] = "user"
