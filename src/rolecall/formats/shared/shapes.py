"""Logged values as the shape that they should have; empty if they have another."""

import math
from contextlib import suppress
from typing import Any

import orjson

from rolecall.intake.records import Fields


def as_object(value: Any) -> Fields:
    return value if isinstance(value, dict) else {}


def as_objects(value: Any) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def dig(value: Any, *keys: str) -> Any:
    """What lies under the keys, each within the one before; None if one is not there."""
    for key in keys:
        value = as_object(value).get(key)
    return value


def unpacked(value: Any) -> Any:
    """A table's cell may hold a list or an object as JSON text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(value)
    return value


def as_text(value: Any) -> str | None:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | list | dict | orjson.Fragment):
        return orjson.dumps(value, default=str).decode()
    return str(value)
