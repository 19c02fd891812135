"""The text of a chat message, in the shapes that the common model APIs log."""

from typing import Any

from rolecall.formats.shared.shapes import as_text, unpacked
from rolecall.intake.records import Fields


def chat_message(message: Fields) -> Fields:
    text = message_text(message.get("content"), message.get("tool_calls"))
    return {"role": message.get("role"), "text": text}


def message_text(content: Any, tool_calls: Any) -> str | None:
    """What was said, and then a line `name(arguments)` for each tool that was called."""
    calls = unpacked(tool_calls)
    calls = [calls] if isinstance(calls, dict) else calls if isinstance(calls, list) else []
    parts = [_content(content), *map(_call, calls)]
    return "\n".join(filter(None, parts)) if calls else parts[0]


def _content(content: Any) -> str | None:
    if isinstance(content, list):
        return "\n".join(filter(None, map(_block, content)))
    return as_text(content)


def _block(block: Any) -> str | None:
    if not isinstance(block, dict):
        return as_text(block)
    kind = block.get("type")
    if kind in ("tool_use", "tool_call", "function_call"):
        return _call(block)
    for key in ("text", "content", "thinking"):
        if block.get(key) is not None:
            return _content(block[key])
    return f"[{kind}]" if kind else as_text(block)  # An image is named, not spelled out.


def _call(call: Any) -> str | None:
    if not isinstance(call, dict):
        return as_text(call)
    if isinstance(call.get("function"), dict):
        call = call["function"]
    name = call.get("name") or call.get("function")
    if name is None:
        return as_text(call)
    arguments = next((call[key] for key in ("arguments", "args", "input") if key in call), None)
    return f"{name}({as_text(arguments) or ''})"
