"""A span's messages, each marked as of the `prompt`, a `reply` or a tool's `result`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import orjson

from rolecall.formats.otel.containers import Span, first_of, nested_under
from rolecall.formats.otel.frameworks import repeats_a_call
from rolecall.formats.shared.chat import SMOLAGENTS_ROLES, chat_message, is_result
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, as_text, dig, unpacked
from rolecall.intake.records import Fields

_ROLES = {
    **SMOLAGENTS_ROLES,
    **dict.fromkeys(("model", "ai"), "assistant"),
    "function": "tool",
    "human": "user",
    "developer": "system",
}
# Where each generation of the conventions has them. The first that a span has is read.
_PROMPTS = ("gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt", "llm.prompts")
_REPLIES = ("gen_ai.output.messages", "llm.output_messages", "gen_ai.completion")
_RESULTS = (
    "gen_ai.tool.call.result",
    "gcp.vertex.agent.tool_response",
    "tool_response",
    "output.value",
    "traceloop.entity.output",
)
_ARGUMENTS = ("gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value")
_EVENT = re.compile(r"gen_ai\.(?:(system|user|assistant|tool)\.message|choice)")
_BLOCK_KEYS = {"text", "type", "toolUse", "toolResult", "reasoningContent", "image", "json"}
_REDACTED = "__REDACTED__"


def messages_of(span: Span, kind: str | None) -> list[Fields]:
    holder = span.attributes
    for event in span.events:
        holder = event.attributes | holder
    prompt, replies = _logged(span, holder)
    if kind == "tool":
        return [_result(holder, prompt, replies)]
    if kind == "model" and not (prompt or replies):
        prompt, replies = _listed(holder.get("input.value")), _listed(holder.get("output.value"))
    if span.limit_reached:  # What is left of a message that lost its role is no message.
        prompt = [one for one in prompt if dig(one, "role") or dig(one, "message", "role")]
    said = [read.copy() for message in prompt for read in _read_prompt(orjson.dumps(message))]
    if answered := [read for message in replies for read in _read(message, "assistant")]:
        # Several choices, or reasoning and calls that are listed apart, are still one reply.
        texts = [one["text"] for one in answered if one["text"] is not None]
        reply = {
            "text": "\n".join(texts) if texts else None,
            "finish_reason": answered[-1].get("finish_reason") or finish_reason(holder),
            "n_thought_chars": answered[0].get("n_thought_chars"),
            "tool_calls": [call for one in answered for call in one.get("tool_calls", ())],
        }
        said.append({"part": "reply", "role": "assistant"} | reply)
    return said


def finish_reason(holder: Fields) -> Any:
    reasons = holder.get("gen_ai.response.finish_reasons") or holder.get("llm.finish_reason")
    return next(iter(_listed(reasons)), None)


@lru_cache(maxsize=256)
def _read_prompt(message: bytes) -> list[Fields]:
    """Each call's prompt repeats the messages of the call before."""
    reads = _read(orjson.loads(message), "user")
    return [read | {"part": "prompt", "tool_calls": None} for read in reads]


def _result(holder: Fields, prompt: list[Any], replies: list[Any]) -> Fields:
    """A tool's span. With no attributes for them, its arguments and result are logged as events."""
    result = {
        "tool": as_text(first_of(holder, "gen_ai.tool.name", "tool.name", "traceloop.entity.name")),
        "call_id": as_text(first_of(holder, "gen_ai.tool.call.id", "tool_call.id", "tool.id")),
        "arguments": as_text(_value(holder, _ARGUMENTS) or dig(next(iter(prompt), 0), "content")),
        "is_error": holder.get("gen_ai.tool.status") == "error",
    }
    output = _value(holder, _RESULTS)
    # A framework may log the whole message that it makes of the result.
    message = as_object(unpacked(output))
    message = as_object(message.get("output")) or message
    message = as_object(first_of(message, "data", "kwargs")) or message
    if "tool_call_id" in message:
        read = next(_read(message | {"role": "tool"}, "tool"))
        result |= {key: value for key, value in read.items() if value}
    elif output is None and replies:
        output = next(_read(replies[0], "assistant"))["text"]
    return {"part": "result", "role": "tool", "text": as_text(output) or None} | result


def _value(holder: Fields, keys: tuple[str, ...]) -> Any:
    values = (holder[key] if key in holder else nested_under(holder, key) for key in keys)
    return next((value for value in values if value not in (None, _REDACTED)), None)


def _logged(span: Span, holder: Fields) -> tuple[list[Any], list[Any]]:
    request = as_object(nested_under(holder, "gcp.vertex.agent.llm_request"))
    response = as_object(nested_under(holder, "gcp.vertex.agent.llm_response"))
    prompt = _first_list(holder, _PROMPTS) or as_list(request.get("contents"))
    replies = _first_list(holder, _REPLIES) or _listed(response.get("content"))
    system = nested_under(holder, "gen_ai.system_instructions")
    system = system or dig(request, "config", "system_instruction")
    if system and not any(dig(turn, "role") == "system" for turn in prompt):
        prompt = [{"role": "system", "parts": _listed(system)}, *prompt]
    told: tuple[list[Any], list[Any]] = [], []
    for event in span.events:
        if found := _EVENT.fullmatch(event.name):
            body = nested_under({f"_.{key}": value for key, value in event.attributes.items()}, "_")
            body = as_object(unpacked(dig(body, "gen_ai", "event", "content")) or body)
            body |= {key: _blocks_in(body[key]) for key in ("content", "message") if key in body}
            told[not found[1]].append({"role": found[1]} | body)
    return prompt or told[0], replies or told[1]


def _blocks_in(content: Any) -> Any:
    """An event's attribute cannot hold objects, so a list of blocks is written as JSON text."""
    blocks = unpacked(content)
    is_list = isinstance(blocks, list) and blocks
    return blocks if is_list and all(_BLOCK_KEYS & set(as_object(b)) for b in blocks) else content


def _first_list(holder: Fields, keys: tuple[str, ...]) -> list[Any]:
    return next(filter(None, (_listed(nested_under(holder, key)) for key in keys)), [])


def _listed(value: Any) -> list[Any]:
    value = unpacked(value)
    # A whole request or response has them under a key.
    value = as_list(dig(value, "messages") or dig(value, "choices")) or value
    return [] if value in (None, _REDACTED) else value if isinstance(value, list) else [value]


def _read(message: Any, default_role: str) -> Iterator[Fields]:
    """Each tool's answer within a message is a message of its own."""
    if not isinstance(message, dict):
        message = {"content": message}
    inner = message.get("message")
    message = message | (inner if isinstance(inner, dict) else {"content": inner} if inner else {})
    role = str(message.get("role") or default_role).lower()
    role = _ROLES.get(role, role)
    content = first_of(message, "parts", "contents", "content")
    blocks, answers = [], []
    for block in map(_block, content) if isinstance(content, list) else ():
        if is_result(block):
            answers.append(chat_message({"content": [block]}))
        else:
            blocks.append(block)
    if role == "tool":  # Its answers may lie beside it, under the role's own name.
        beside = (as_object(unpacked(one)) for one in as_list(message.get("function")))
        answers += [chat_message(one | {"role": role}) for one in beside]
    # Beside a tool's answer, the other blocks of its message only repeat it.
    if not answers or (blocks and role != "tool"):
        calls = [one.get("tool_call", one) for one in as_objects(message.get("tool_calls"))]
        own = {"role": role, "content": blocks or content or None, "tool_calls": calls}
        answers.append(chat_message(message | own))
    for read in answers:
        read["role"] = role
        read["text"] = read["text"] if read["text"] not in ("", _REDACTED) else None
        if reason := message.get("finish_reason"):
            read["finish_reason"] = as_text(reason)
        for result in read.pop("results", ())[:1]:
            read |= {"role": "tool", "call_id": result["id"] or result["own_id"]}
            read |= {"tool": result["tool"], "is_error": result["is_error"]}
        yield read


def _block(block: Any) -> Any:
    """In a shape that `chat_message` knows."""
    if not isinstance(block, dict):
        return block
    if "inline_data" in block or block.get("type") == "blob":
        return {"type": "blob"}
    return None if repeats_a_call(block) else block.get("message_content", block)
