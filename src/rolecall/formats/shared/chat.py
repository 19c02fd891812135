"""Reads chat messages, as model APIs and frameworks log them, into the shape of `transcript`."""

import re
from collections.abc import Callable
from hashlib import md5
from itertools import takewhile
from typing import Any

from rolecall.formats.shared.shapes import any_known, as_object, as_text, unpacked
from rolecall.intake.records import Fields

TOOL_ROLES = ("tool", "function", "ipython")
SMOLAGENTS_ROLES = {"tool-call": "assistant", "tool-response": "tool"}
_CALL_BLOCKS = (
    *("tool_use", "server_tool_use", "mcp_tool_use"),
    *("tool_call", "tool-call", "builtin-tool-call", "function_call"),
)
_THOUGHT_BLOCKS = ("thinking", "redacted_thinking", "reasoning")
_MEDIA_BLOCKS = ("image", "image_url", "input_image", "audio", "video", "document")
_RESULT_BLOCKS = ("tool_result", "tool_call_response", "tool-return", "function_call_output")
# Gemini and Bedrock give a block no type, and put it under a key that names one.
_WRAPPERS = {
    **dict.fromkeys(("function_call", "functionCall", "toolUse"), "tool_call"),
    **dict.fromkeys(("function_response", "functionResponse", "toolResult"), "tool_call_response"),
}
_IDS = ("tool_call_id", "call_id", "tool_use_id", "toolUseId")
# The Responses API lists these beside the messages, as `function_call` or `web_search_call`.
_ITEM = re.compile(r"(\w+)_call(_output)?")
_ENDINGS = {"completed": False, "failed": True}
_STATUSES = {"error": True, "failed": True, "retried": True, "success": False, "ok": False}
_NO_ERROR: tuple[Any, ...] = (None, False, "", {}, [], "false", "False")
# What each key of a tool's result says: that it failed, that it did not, or nothing.
_SIGNS_OF_FAILURE: dict[str, Callable[[Any], bool | None]] = {
    **dict.fromkeys(("status", "outcome"), lambda status: _STATUSES.get(str(status).lower())),
    **dict.fromkeys(
        ("is_error", "isError"), lambda flag: None if flag is None else flag not in _NO_ERROR
    ),
    **dict.fromkeys(
        ("exit_code", "returncode", "return_code"),
        lambda code: code != 0 if isinstance(code, int) else None,
    ),
    "error": lambda error: error not in _NO_ERROR,  # Left empty, it says that there was none.
    "response": lambda answer: (  # Gemini's API reserves these two keys.
        answer.get("error") not in _NO_ERROR
        if as_object(answer).keys() & {"output", "error"}
        else None
    ),
}
_USAGE = {
    "input_tokens": ("input_tokens", "prompt_tokens", "promptTokenCount", "inputTokens"),
    "output_tokens": ("output_tokens", "completion_tokens", "candidatesTokenCount", "outputTokens"),
    "total_tokens": ("total_tokens", "totalTokenCount", "totalTokens"),
    "cached_input_tokens": (
        *("cached_tokens", "cache_read_input_tokens", "input_tokens_cache_read", "cache_read"),
        *("cache_read_tokens", "cachedContentTokenCount", "cacheReadInputTokens"),
    ),
    "cache_write_tokens": (
        *("cache_creation_input_tokens", "input_tokens_cache_write", "cache_creation"),
        *("cache_write_tokens", "cacheWriteInputTokens"),
    ),
    "reasoning_tokens": ("reasoning_tokens", "reasoning", "thoughtsTokenCount"),
    "cost_usd": ("cost_usd", "total_cost", "cost"),
}
_USAGE_KEYS = {key: name for name, keys in _USAGE.items() for key in keys}
# Anthropic and Inspect count these beside `input_tokens`. Others count them within it.
_CACHE_APART = {
    *("cache_read_input_tokens", "cache_creation_input_tokens"),
    *("input_tokens_cache_read", "input_tokens_cache_write"),
}


def chat_message(message: Fields) -> Fields:
    """Its text is what was said, and then a line `name(arguments)` for each tool it called."""
    role, content = message.get("role"), message.get("content")
    calls = message.get("tool_calls") or message.get("function_call")
    if role is None and (item := _bare_item(message)):
        role, content = "tool" if item[2] else "assistant", [_as_block(message, *item.groups())]
    fields: Fields = {"role": role}
    is_of_tool = str(role).lower() in TOOL_ROLES
    text = content if type(content) is str else _content(content, fields, of_tool=is_of_tool)
    if isinstance(content, list) and (thoughts := list(takewhile(_is_thought, content))):
        fields["n_thought_chars"] = len(_content(thoughts, {}) or "") or None
    if calls and isinstance(calls := unpacked(calls), (dict, list)):
        # LangChain lists a call again that the content has already.
        known = {made["id"] for made in fields.get("tool_calls", ())} - {None}
        listed = calls if isinstance(calls, list) else [calls]
        if known:
            listed = [one for one in listed if _call_id(as_object(one)) not in known]
        lines = [_call(one, fields) for one in listed]
        text = "\n".join(filter(None, [text, *lines]))
    if is_of_tool and "results" not in fields:
        # AutoGen puts a turn's results in one message, named after the agent that ran them.
        held = message.get("tool_responses")
        results = held if held and isinstance(held, list) else [message]
        fields["results"] = [_result(as_object(one)) for one in results]
    fields["text"] = text
    return fields


def _as_block(item: Fields, tool: str, is_output: str | None) -> Fields:
    if is_output:
        return item | {"type": "function_call_output"}
    said = _first(item, "arguments", "input", "action", "queries", "code")
    block = item | {"type": "tool_call", "name": item.get("name") or tool, "arguments": said}
    if tool != "function" and not item.get("call_id"):  # The provider ran it, and says how it went.
        block["has_failed"] = _ENDINGS.get(str(item.get("status")))
    return block


def is_item(message: Fields) -> bool:
    """A call or a result of the Responses API."""
    return "role" not in message and bool(_bare_item(message))


def _bare_item(message: Fields) -> re.Match[str] | None:
    return None if message.get("content") else _ITEM.fullmatch(str(message.get("type")))


def is_result(block: Any) -> bool:
    return isinstance(block, dict) and _typed(block)[0] in _RESULT_BLOCKS


def usage_of(logged: Any) -> Fields:
    """A call's tokens and cost, from the `usage` of any of the common APIs."""
    logged = as_object(unpacked(logged))
    usage: Fields = {}
    for key, value in logged.items():
        if isinstance(value, dict):
            if key.endswith("_details"):
                usage = usage_of(value) | usage
        elif value is not None and key in _USAGE_KEYS:
            usage[_USAGE_KEYS[key]] = value
    if "input_tokens" in logged and not _CACHE_APART.isdisjoint(logged):
        usage["is_cache_apart"] = True
    return usage


def media_name(block: Fields, *, of_tool: bool) -> str:
    """An image is named, not spelled out. A tool's has a digest too, so that screenshots which
    differ make no loop."""
    kind = _typed(block)[0]
    if not (of_tool and kind in _MEDIA_BLOCKS):
        return f"[{kind}]"
    return f"[{kind} {md5(str(block).encode(), usedforsecurity=False).hexdigest()[:8]}]"


def _content(content: Any, found: Fields, *, of_tool: bool = False) -> str | None:
    if isinstance(content, list):
        return "\n".join(filter(None, (_block(block, found, of_tool) for block in content)))
    return as_text(content)


def _is_thought(block: Any) -> bool:
    block = as_object(block)
    is_marked = block.get("thought") is True or block.get("reasoningContent")
    return bool(is_marked or _typed(block)[0] in _THOUGHT_BLOCKS)


def _typed(block: Fields) -> tuple[Any, Fields]:
    if kind := block.get("type") or block.get("part_kind"):
        # With this, pydantic-ai tells the model that its call failed.
        is_retry = kind == "retry-prompt" and block.get("tool_name")
        return ("tool-return", block | {"is_error": True}) if is_retry else (kind, block)
    if key := next((key for key in _WRAPPERS if as_object(block.get(key))), None):
        return _WRAPPERS[key], block[key]
    # AutoGen's have no type at all.
    if block.get("call_id") and "content" in block:
        return "tool_call_response", block
    return "tool_call" if block.get("name") and block.get("arguments") else None, block


def _block(block: Any, found: Fields, of_tool: bool) -> str | None:
    if not isinstance(block, dict):
        return as_text(block)
    kind, block = _typed(block)
    if kind in _CALL_BLOCKS:
        return _call(block, found)
    if kind in _RESULT_BLOCKS:
        # Anthropic's API defines a result without the flag as a success.
        flag = {"is_error": block.get("is_error") or False} if kind == "tool_result" else {}
        found.setdefault("results", []).append(_result(block | flag))
        if (said := _first(block, "content", "output")) is None:
            return as_text(_first(block, "response", "result"))
        return _content(said, {}, of_tool=True)
    if str(kind).endswith(("_tool_result", "-tool-return")):  # The provider ran it, in this reply.
        inner = as_object(block.get("content"))
        result, is_fault = _result(inner | block), str(inner.get("type")).endswith("_error")
        for made in found.get("tool_calls", ()):
            if made["id"] == result["id"]:
                made["is_error"] = result["is_error"] or is_fault
    if (said := _first(block, "text", "content", "thinking")) is not None:
        return _content(said, found)
    return media_name(block, of_tool=of_tool) if kind else as_text(block)


def _call(call: Any, found: Fields) -> str | None:
    if not isinstance(call, dict):
        return as_text(call)
    inner = as_object(call.get("function")) or call
    tool = as_text(inner.get("name") or inner.get("tool_name") or inner.get("function"))
    if tool is None:
        return as_text(inner)
    arguments = as_text(_first(inner, "arguments", "args", "input"))
    made = {"id": _call_id(call), "tool": tool, "arguments": arguments}
    made |= {"is_error": call["has_failed"]} if "has_failed" in call else {}
    found.setdefault("tool_calls", []).append(made)
    return f"{tool}({arguments or ''})"


def _call_id(call: Fields) -> str | None:
    return as_text(_first(call, *_IDS, "id"))


def _result(logged: Fields) -> Fields:
    """It failed if a flag, an exit code or a status says so. Its words are not read."""
    signs = [_SIGNS_OF_FAILURE[key](logged[key]) for key in logged if key in _SIGNS_OF_FAILURE]
    return {
        "id": as_text(_first(logged, *_IDS)),
        "own_id": as_text(logged.get("id")),
        "tool": as_text(_first(logged, "name", "tool_name")),
        "is_error": any_known(signs),
    }


def _first(holder: Fields, *keys: str) -> Any:
    for key in keys:
        if key in holder and holder[key] is not None:
            return holder[key]
    return None
