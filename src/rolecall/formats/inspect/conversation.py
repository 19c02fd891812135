"""A sample's messages as text, each with the call that gave it and the agent that spoke."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import Any

import orjson

from rolecall.common.groups import keyed
from rolecall.formats.shared.chat import media_name
from rolecall.formats.shared.shapes import as_object, as_objects, as_text
from rolecall.formats.shared.transcript import transcript
from rolecall.intake.records import Fields

ATTACHMENT = "attachment://"
_MAX_TURNS_PASSED = 200
_CALL_LINE = re.compile(r"^([\w.-]+)\(", re.MULTILINE)


def mark_examples(messages: list[Fields], given: Any) -> None:
    """What came with the sample, nobody did. `run()` calls all that it hands to an agent input."""
    ids = set(map(id_of, as_objects(given)))
    for message in messages if ids else ():
        is_given = message.get("source") == "input" and id_of(message) in ids
        message["is_example"] = is_given and message.get("role") in ("assistant", "tool")


def outline_conversation(
    messages: list[Fields], calls: list[Fields], tool_events: list[Fields], attachments: Fields
) -> Fields:
    """Its messages and tool calls. Each model call is told which message is its reply."""
    conversation = transcript(_messages(messages, calls, attachments))
    if not any(call["message_id"] for call in calls):  # Early logs give a message no id.
        replies = [n for n, message in enumerate(messages) if _is_generated(message)]
        own = [call for call in calls if not (call["by_grader"] or call["by_user"])]
        for call, position in zip(own, replies, strict=True) if len(own) == len(replies) else ():
            call["message"] = position
    # A sub-agent's calls may be in no message, and only an event says how long a tool took.
    rows = keyed(reversed(conversation["tool_calls"]), lambda row: (row.get("id"), row["tool"]))
    unlisted = []
    for event in tool_events:
        if alike := rows.get((as_text(event.get("id")), event.get("function"))):
            row = alike.pop()  # Some providers number each turn's calls afresh.
        else:
            row = _tool_call(event, attachments) | {"agent": event["agent"] or "assistant"}
            unlisted.append(row)
        if not event.get("pending"):
            row["is_error"] = bool(event.get("error") or event.get("failed"))
        row["latency_s"] = event.get("working_time")
    _place_rewritten(unlisted, conversation["messages"])
    conversation["tool_calls"] += unlisted
    return conversation


def _place_rewritten(calls: list[Fields], messages: list[Fields]) -> None:
    """After a handoff, a call is a line of its agent's text, and its result the user's message."""
    places = defaultdict[tuple[Any, Any], deque[tuple[int, int]]](deque)
    for position, message in enumerate(messages) if calls else ():
        if message["role"] == "assistant" and _is_signed(message["text"], message["agent"]):
            for result, tool in enumerate(_CALL_LINE.findall(message["text"]), position + 1):
                places[message["agent"], tool].append((position, result))
    for call in calls:
        if waiting := places[call["agent"], call["tool"]]:
            call["message"], result = waiting.popleft()
            if result < len(messages) and messages[result]["role"] == "user":
                call["result_message"] = result


def _messages(messages: list[Fields], calls: list[Fields], attachments: Fields) -> Iterator[Fields]:
    numbers = {call["message_id"]: n for n, call in enumerate(calls) if call["message_id"]}
    agents = sorted({str(call["agent"]) for call in calls if call["agent"]})
    n_spent = 0
    for position, message in enumerate(messages):
        made = [_tool_call(call, attachments) for call in as_objects(message.get("tool_calls"))]
        text, number = _text(message, made, attachments), numbers.get(id_of(message))
        reply = {} if number is None else calls[number]
        agent = reply.get("agent")
        if number is not None:
            n_spent = number + 1
            reply |= {"message": position, "has_text": bool(text)}
        elif agents and _is_generated(message):
            # Inspect gives a message a new id when it rewrites it. After a handoff it puts the
            # agent's name first; otherwise the message is a later turn of a leading agent.
            agent = next((name for name in agents if _is_signed(text, name)), None)
            if agent is None and (turn := _turn_of(text, calls, n_spent, attachments)) is not None:
                agent, n_spent = calls[turn]["agent"], turn + 1
                calls[turn].setdefault("message", position)
        parts = parts_of(message)
        thoughts = takewhile(lambda part: part.get("type") == "reasoning", parts)
        result = {
            "id": as_text(message.get("tool_call_id")),
            "tool": as_text(message.get("function")),
            "is_error": bool(message.get("error") or message.get("tool_error")),
        }
        if message.get("is_example"):
            yield {"role": "example", "text": text}
            continue
        yield {
            "role": message.get("role"),
            "text": text,
            "timestamp": reply.get("timestamp"),
            "finish_reason": reply.get("stop_reason"),
            "agent": agent,
            "n_thought_chars": len("\n".join(_part_text(part, {}) for part in thoughts)) or None,
            "tool_calls": [*(_provider_call(p, attachments) for p in parts if _is_use(p)), *made],
            "results": [result] if message.get("role") == "tool" else None,
        }


def _turn_of(text: str, calls: list[Fields], start: int, attachments: Fields) -> int | None:
    """The next, unless the text ends with what another agent went on to say or submit."""
    turns = (n for n in range(start, len(calls)) if calls[n]["is_leading"])
    first = next(turns, None)
    for number in () if first is None else chain([first], islice(turns, _MAX_TURNS_PASSED)):
        reply = calls[number]["reply"]
        arguments = (as_object(one.get("arguments")) for one in as_objects(reply.get("tool_calls")))
        said = [part.get("text") for part in parts_of(reply)]
        said += [value for own in arguments for value in own.values()]
        if any(end and text.endswith(str(resolved(end, attachments))) for end in said):
            return first if calls[number]["agent"] == calls[first or 0]["agent"] else number
    return first


def _is_signed(text: str, agent: Any) -> bool:
    return f"[{agent}] " in text[:200]


def _is_generated(message: Fields) -> bool:
    return message.get("role") == "assistant" and message.get("source") != "input"


def ends_in_silence(messages: list[Fields]) -> bool:
    """Whether the last reply holds nothing but reasoning, if that."""
    reply = next((one for one in reversed(messages) if one.get("role") == "assistant"), None)
    if reply is None or reply.get("tool_calls"):
        return False
    said = (part for part in parts_of(reply) if part.get("type") != "reasoning")
    return not any(_part_text(part, {}).strip() for part in said)


def _tool_call(call: Fields, attachments: Fields) -> Fields:
    arguments = orjson.dumps(resolved(call.get("arguments"), attachments)).decode()
    return {"id": as_text(call.get("id")), "tool": call.get("function"), "arguments": arguments}


def _is_use(part: Fields) -> bool:
    return part.get("type") == "tool_use"


def _provider_call(part: Fields, attachments: Fields) -> Fields:
    """Of a tool that the provider ran, such as a web search, within the reply."""
    arguments = as_text(resolved(part.get("arguments"), attachments))
    return {"tool": part.get("name"), "arguments": arguments, "is_error": bool(part.get("error"))}


def _call_line(call: Fields) -> str:
    return f"{call['tool']}({call['arguments']})"


def _text(message: Fields, made: list[Fields], attachments: Fields) -> str:
    of_tool = message.get("role") == "tool"
    lines = [_part_text(part, attachments, of_tool=of_tool) for part in parts_of(message)]
    lines += map(_call_line, made)
    if error := as_object(message.get("error")):
        lines.append(f"[error] {error.get('message')}")
    return "\n".join(filter(None, lines))


def _part_text(part: Fields, attachments: Fields, *, of_tool: bool = False) -> str:
    if part.get("type") == "text":
        return str(resolved(part.get("text"), attachments) or "")
    if _is_use(part):
        return _call_line(_provider_call(part, attachments))
    return media_name(part, of_tool=of_tool)


def parts_of(message: Fields) -> list[Fields]:
    content = message.get("content")
    return [{"type": "text", "text": content}] if isinstance(content, str) else as_objects(content)


def id_of(message: Fields) -> str | None:
    return name if isinstance(name := message.get("id"), str) else None


def resolved(value: Any, attachments: Fields) -> Any:
    """With the text in place of each reference to an attachment."""
    if isinstance(value, str) and value.startswith(ATTACHMENT):
        return attachments.get(value.removeprefix(ATTACHMENT), value)
    if attachments and isinstance(value, dict):
        return {key: resolved(item, attachments) for key, item in value.items()}
    return value
