"""What a sample says of its problem: the question, and its metadata."""

from collections.abc import Iterator
from typing import Any

from rolecall.formats.inspect.conversation import parts_of, resolved
from rolecall.formats.inspect.settings import spelled
from rolecall.formats.shared.settings import digest, is_private, redacted
from rolecall.formats.shared.shapes import as_object, as_objects
from rolecall.intake.records import Fields

_LEFT_OUT = "<base64-data-removed>"
_LONGEST_LABEL = 80


def outline_problem(sample: Fields, attachments: Fields) -> Fields:
    choices = choices_of(sample)
    question = _question(sample.get("input"), attachments)
    # A letter is no part of the problem: it moves when the choices are shuffled.
    target = None if choices else sample.get("target")
    question = question and "\n".join([question, *sorted(choices)])
    return {
        "question": question,
        "question_key": question and _key("".join(question.split())),
        "choice_order": _key(choices) if choices else None,
        "particulars": _key([target, *map(sample.get, ("files", "setup", "sandbox"))]),
        "metadata": list(_metadata(as_object(sample.get("metadata")))),
    }


def _key(value: Any) -> str:
    return digest(value, 16)[1:]


def choices_of(sample: Fields) -> list[str]:
    choices = sample.get("choices")
    return list(map(str, choices)) if isinstance(choices, list) else []


def target_of(logged: Any) -> str | None:
    targets = logged if isinstance(logged, list) else [logged]
    return " | ".join(str(target) for target in targets if target not in (None, "")) or None


def _question(given: Any, attachments: Fields) -> str | None:
    """The input without its system prompt. None if an image or the like was not logged."""
    lines = []
    for message in [{"content": given}] if isinstance(given, str) else as_objects(given):
        for part in parts_of(message) if message.get("role") != "system" else ():
            content = resolved(part.get(str(part.get("type"))), attachments)
            if content == _LEFT_OUT:
                return None
            lines.append(str(content) if part.get("type") == "text" else _key(content))
    return "\n".join(lines) or None


def _metadata(metadata: Fields, prefix: str = "") -> Iterator[Fields]:
    for key, logged in metadata.items():
        if is_private(key, logged) or logged is None or isinstance(logged, list):
            continue
        if isinstance(logged, dict):
            yield from () if prefix else _metadata(logged, f"{key}.")
        elif isinstance(logged, str) and len(logged) > _LONGEST_LABEL:
            yield {"name": prefix + key, "value": _key(logged)}
        else:
            value = redacted(logged) if isinstance(logged, str) else spelled(logged)
            is_measured = isinstance(logged, float) and not logged.is_integer()
            yield {
                "name": prefix + key,
                "value": value,
                "kind": None if is_measured else "metadata",
            }
