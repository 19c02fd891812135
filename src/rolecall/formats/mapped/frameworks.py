"""The habits of agent frameworks in the chats that they save, which no mapping has to name."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rolecall.formats.mapped.speakers import is_reply
from rolecall.formats.shared.chat import is_item
from rolecall.formats.shared.shapes import as_object, dig, unpacked
from rolecall.intake.records import Fields

ROLES = {"tool-call": "assistant", "tool-response": "tool"}  # smolagents.
_TURNS = {"request": "user", "response": "assistant"}  # pydantic-ai.


def wrapper_of(item: Fields) -> str | None:
    """The key under which LangChain's `messages_to_dict` or `dumpd` puts the message."""
    if "data" in item and item.keys() == {"type", "data"}:
        return "data"
    return "kwargs" if "lc" in item and "kwargs" in item else None


def restate(message: Fields, item: Any) -> tuple[Fields, Fields]:
    """The item without its wrapper, and its role, content and calls in the usual shape.

    It marks `message`, which has what the mapping found, as a thought, or as no call of a model.
    """
    own, calls = as_object(item), message.pop("tool_calls", None)
    if key := wrapper_of(own):
        own = as_object(own[key])
        calls = calls or own.get("tool_calls")
    role, kind = message.get("role"), own.get("type")
    content = item if isinstance(item, str) else message.get("text")
    if role == "function_call" and isinstance(unpacked(content), dict | list):  # ShareGPT.
        role, content, calls = "gpt", None, content
    role = (_TURNS if "parts" in own else ROLES).get(str(role), role)
    if kind == "reasoning" and "summary" in own:  # The Responses API.
        role, content = role or "assistant", content or own["summary"]
        message["is_thought"] = message["is_no_call"] = True
    elif "models_usage" in own and not own["models_usage"]:
        # So AutoGen marks what is no reply, such as a summary that repeats a call and its result.
        calls, message["is_no_call"] = None, True
        if kind == "ThoughtEvent":
            message["is_thought"] = True
        elif kind == "SelectSpeakerEvent":
            role, message["agent"] = "system", None
    elif "response_metadata" in own and dig(own, "response_metadata", "__is_handoff_back"):
        message["is_no_call"] = True  # LangGraph's supervisor writes it in an agent's name.
    elif "tool_responses" in own and message.get("agent") == "_Group_Tool_Executor":  # AG2.
        message["agent"] = None
    return own, {"role": role, "content": content, "tool_calls": calls}


def join_items(messages: Sequence[Fields], logged: Sequence[Any]) -> None:
    """The Responses API lists the words and the calls of one reply as items of their own."""
    items = [is_item(as_object(item)) for item in logged]
    pairs = pairwise(zip(messages, items, strict=True)) if any(items) else ()
    for (before, was_item), (message, is_one) in pairs:
        is_same = before.get("agent") == message.get("agent")
        if (was_item or is_one) and is_same and is_reply(before) and is_reply(message):
            message["continues"] = message["is_no_call"] = True


def name_callers(messages: Sequence[Fields], logged: Sequence[Any]) -> None:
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
    if first.get("role") == "assistant" and not (first.get("agent") or "tool_calls" in first):
        spoken = [one for one in rest if "results" not in one]
        agents = {one.get("agent") for one in spoken}
        is_group = len(agents - {"user"}) > 1 and None not in agents
        if is_group and any(one.get("role") == "user" for one in spoken):
            first["role"] = "user"
