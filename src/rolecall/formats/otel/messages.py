"""A span's messages, each marked as of the `prompt`, a `reply` or a tool's `result`."""

import re
from collections.abc import Iterator
from typing import Any

from rolecall.formats.otel.containers import Span, first_of, nested_under
from rolecall.formats.shared.chat import message_text
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, as_text, dig, unpacked
from rolecall.intake.records import Fields

_ROLES = {
    **dict.fromkeys(("model", "ai", "tool-call"), "assistant"),
    **dict.fromkeys(("function", "tool-response"), "tool"),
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
_EVENT = re.compile(r"gen_ai\.(?:(system|user|assistant|tool)\.message|choice)")
_REDACTED = "__REDACTED__"


def messages_of(span: Span, kind: str | None) -> list[Fields]:
    holder = span.attributes
    for event in span.events:
        holder = event.attributes | holder
    if kind == "tool":
        results = (
            nested_under(holder, key) if key not in holder else holder[key] for key in _RESULTS
        )
        text = as_text(next((it for it in results if it is not None), None))
        return [{"part": "result", "role": "tool", "text": text}] if text else []
    prompt, replies = _logged(span, holder)
    if kind == "model" and not (prompt or replies):
        prompt, replies = _listed(holder.get("input.value")), _listed(holder.get("output.value"))
    said = [it | {"part": "prompt"} for message in prompt for it in _read(message, "user")]
    answered = [it for message in replies for it in _read(message, "assistant")]
    if answered:
        # Several choices, or reasoning and calls that are listed apart, are still one reply.
        texts = [it["text"] for it in answered if it["text"] is not None]
        reasons = holder.get("gen_ai.response.finish_reasons") or holder.get("llm.finish_reason")
        reason = answered[-1]["finish_reason"] or next(iter(_listed(reasons)), None)
        text = "\n".join(texts) if texts else None
        said.append({"part": "reply", "role": "assistant", "text": text, "finish_reason": reason})
    return said


def _logged(span: Span, holder: Fields) -> tuple[list[Any], list[Any]]:
    request = as_object(nested_under(holder, "gcp.vertex.agent.llm_request"))
    response = as_object(nested_under(holder, "gcp.vertex.agent.llm_response"))
    prompt = _first_list(holder, _PROMPTS) or as_list(request.get("contents"))
    replies = _first_list(holder, _REPLIES) or _listed(response.get("content"))
    system = nested_under(holder, "gen_ai.system_instructions")
    system = system or dig(request, "config", "system_instruction")
    if system and not any(dig(it, "role") == "system" for it in prompt):
        prompt = [{"role": "system", "parts": _listed(system)}, *prompt]
    told: tuple[list[Any], list[Any]] = [], []
    for event in span.events:
        if found := _EVENT.fullmatch(event.name):
            body = nested_under({f"_.{key}": it for key, it in event.attributes.items()}, "_")
            body = as_object(unpacked(dig(body, "gen_ai", "event", "content")) or body)
            told[not found[1]].append({"role": found[1]} | body)
    return prompt or told[0], replies or told[1]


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
    blocks = []
    for block in content if isinstance(content, list) else [content]:
        answer = as_object(dig(block, "function_response")) or as_object(block)
        if answer.get("type") == "tool_call_response" or dig(block, "function_response"):
            text = as_text(first_of(answer, "response", "result", "content"))
            yield {"role": "tool", "text": text, "call_id": answer.get("id"), "finish_reason": None}
        else:
            blocks.append(_block(block))
    if blocks or not content:
        calls = [
            as_object(it.get("tool_call")) or it for it in as_objects(message.get("tool_calls"))
        ]
        text = message_text(blocks, calls) or message.get("content")
        yield {
            "role": role,
            "text": text if isinstance(text, str) and text != _REDACTED else None,
            "call_id": as_text(message.get("tool_call_id")),
            "finish_reason": as_text(message.get("finish_reason")),
        }


def _block(block: Any) -> Any:
    """In a shape that `message_text` knows."""
    if not isinstance(block, dict):
        return block
    if call := as_object(block.get("function_call")):
        return call | {"type": "tool_call"}
    if "inline_data" in block or block.get("type") == "blob":
        return {"type": "blob"}
    return block.get("message_content", block)
