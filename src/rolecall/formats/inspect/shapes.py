"""The parts of Inspect's messages, and the attachments that they refer to."""

from typing import Any

from rolecall.formats.shared.shapes import as_objects
from rolecall.intake.records import Fields

ATTACHMENT = "attachment://"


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
