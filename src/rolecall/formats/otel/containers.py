"""Spans out of OTLP requests, Tempo's and Jaeger's exports, and lists that projects dump."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import Any, NamedTuple

from rolecall.formats.shared.shapes import as_object, as_objects, as_text, as_time, dig, unpacked
from rolecall.intake.records import Fields

TRACE_DIGITS, SPAN_DIGITS = 32, 16
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# OTLP's three levels, each under the names that it has had. A log record may carry a span's event.
_RESOURCES = ("resourceSpans", "resource_spans", "batches", "resourceLogs", "resource_logs")
_SCOPES = ("scopeSpans", "scope_spans", "instrumentationLibrarySpans", "scopeLogs", "scope_logs")
_LOGS = ("logRecords", "log_records")
_SCALARS = ("string", "int", "double", "bool", "bytes")
_START = ("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime", "start_timestamp")
_END = tuple(name.replace("start", "end") for name in _START)
_ATTRIBUTE_LIMIT, _USUAL_LIMIT = "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT", 128
_LIMITS = {
    _ATTRIBUTE_LIMIT: ("droppedAttributesCount", "dropped_attributes_count"),
    "OTEL_SPAN_EVENT_COUNT_LIMIT": ("droppedEventsCount", "dropped_events_count"),
}


class Event(NamedTuple):
    name: str
    attributes: Fields


class Span(NamedTuple):
    trace_id: str | None
    span_id: str | None
    parent_id: str | None
    name: str | None
    scope: str | None  # The instrumentation that wrote it.
    start_ns: int | None
    end_ns: int | None
    unreadable_time: str | None
    has_failed: bool
    limit_reached: str | None  # The limit of the SDK at which it dropped a part of the span.
    is_past_usual_limit: bool  # Then the limit was raised.
    attributes: Fields  # Flat, as `a.0.b`.
    resource: Fields
    events: list[Event]
    is_log: bool  # Then it is only an event of the span whose id it has.


def spans_in(document: Fields) -> Iterator[Span]:
    if resources := first_of(document, *_RESOURCES):
        for resource in as_objects(resources):
            described = _attributes(dig(resource, "resource", "attributes"))
            for group in as_objects(first_of(resource, *_SCOPES)):
                around = {
                    "resource": described or resource.get("resource"),
                    "scope": first_of(group, "scope", "instrumentationLibrary"),
                }
                for span in as_objects(first_of(group, "spans", *_LOGS)):
                    yield _span(around | span, is_log="spans" not in group)
    elif first_of(document, "span_id", "spanId", "spanID", "context.span_id") or dig(
        document, "context", "span_id"
    ):
        yield _span(document, is_log="body" in document and "name" not in document)
    elif isinstance(document.get("spans"), list):
        for span in as_objects(document["spans"]):
            process = dig(document, "processes", as_text(span.get("processID")) or "")
            around = {"trace_id": first_of(document, "trace_id", "traceId"), "process": process}
            yield from spans_in(
                around | {key: value for key, value in span.items() if value is not None}
            )
    else:
        inner = first_of(document, "data", "traces", "trace", "result")
        for part in [inner] if isinstance(inner, dict) else as_objects(inner):
            yield from spans_in(part)


def spelled_id(logged: Any, digits: int) -> str | None:
    """As hex, whether it was written so, as a UUID, in base64 or as an integer."""
    return _as_hex(as_text(logged) or "", digits, is_text=isinstance(logged, str))


@lru_cache(maxsize=256)  # A trace's id and a parent's come again and again.
def _as_hex(text: str, digits: int, *, is_text: bool) -> str | None:
    bare = text.removeprefix("0x").replace("-", "")
    if bare.isdecimal() and (not is_text or len(bare) > digits):
        text = f"{int(bare):0{digits}x}"
    elif re.fullmatch(r"[0-9a-fA-F]+", bare) and len(bare) >= digits // 2:
        text = bare.lower().zfill(digits)
    elif text.endswith("="):
        with suppress(ValueError):
            text = base64.urlsafe_b64decode(text).hex()
    return text if text.strip("0") or len(text) == 1 else None


def _span(span: Fields, *, is_log: bool) -> Span:
    span = span | {f"context.{key}": value for key, value in as_object(span.get("context")).items()}
    columns = {key[11:]: value for key, value in span.items() if key.startswith("attributes.")}
    attributes = _attributes(first_of(span, "attributes", "tags", "span_attributes")) | _flat(
        columns
    )
    own_id = first_of(span, "span_id", "spanId", "spanID", "context.span_id")
    parent = first_of(span, "parent_span_id", "parentSpanId", "parent_id", "parentId", "parent")
    if references := as_objects(span.get("references")):
        parent = parent or references[0].get("spanID")
    if isinstance(parent, dict):
        parent = first_of(parent, "span_id", "spanId")
    times = first_of(span, *_START, "timeUnixNano", "timestamp"), first_of(span, *_END)
    start, end = map(_nanoseconds, times)
    # A span that never ended has 0 for its end.
    unread = (
        time for time, read in zip(times, (start, end), strict=True) if not read and time != "0"
    )
    unreadable_time = next(filter(None, unread), None)
    if start and isinstance(span.get("duration"), int) and "operationName" in span:
        end = start + 1000 * span["duration"]
    status = span.get("status_code") or span.get("status") or attributes.get("otel.status_code")
    code = first_of(status, "code", "status_code") if isinstance(status, dict) else status
    resource = as_object(first_of(span, "resource", "process", "resource_attributes"))
    scope = first_of(span, "scope", "instrumentation_scope", "instrumentationScope")
    events = [span] if is_log else as_objects(first_of(span, "events", "span_events", "logs"))
    cut = (name for name, keys in _LIMITS.items() if first_of(span, *keys) not in (None, 0, "0"))
    # The console exporter does not say what was dropped, so a span that is full has to show it.
    is_of_console = "context" in span
    n_attributes = len(as_object(span.get("attributes"))) if is_of_console else 0
    return Span(
        trace_id=spelled_id(
            first_of(span, "trace_id", "traceId", "traceID", "context.trace_id"), TRACE_DIGITS
        ),
        span_id=spelled_id(own_id, SPAN_DIGITS),
        parent_id=spelled_id(parent, SPAN_DIGITS) if parent != own_id else None,
        name=as_text(first_of(span, "name", "operationName")),
        scope=as_text(dig(scope, "name") or attributes.get("otel.scope.name")),
        start_ns=start,
        end_ns=end or start,
        unreadable_time=f"time = {unreadable_time}"[:80] if unreadable_time else None,
        has_failed=code == 2 or "ERROR" in str(code).upper() or attributes.get("error") is True,
        limit_reached=next(cut, _ATTRIBUTE_LIMIT if n_attributes == _USUAL_LIMIT else None),
        is_past_usual_limit=n_attributes > _USUAL_LIMIT,
        attributes=attributes,
        resource=_flat({"service.name": resource.get("serviceName")})
        | _attributes(first_of(resource, "attributes", "tags") or resource),
        events=list(map(_event, events)),
        is_log=is_log,
    )


def _event(event: Fields) -> Event:
    attributes = _attributes(first_of(event, "attributes", "fields"))
    attributes |= _flat(as_object(unpacked(_value(event.get("body")))))
    name = first_of(event, "eventName", "event_name", "name")
    return Event(as_text(name or first_of(attributes, "event.name", "event")) or "", attributes)


def _attributes(logged: Any) -> Fields:
    if not logged:
        return {}
    logged = unpacked(logged)
    return _flat(_pairs(logged) if isinstance(logged, list) else as_object(logged))


def _pairs(pairs: Any) -> Fields:
    return {str(pair.get("key")): _value(pair.get("value")) for pair in as_objects(pairs)}


def _value(value: Any) -> Any:
    """OTLP wraps each value in the name of its type."""
    if not isinstance(value, dict) or len(value) > 1:
        return value
    for key, inner in value.items():
        if key == "stringValue":  # Nearly all are.
            return inner
        kind = key.removesuffix("Value").removesuffix("_value")
        if kind == key:
            return value
        if kind == "array":
            return [_value(item) for item in as_objects(dig(inner, "values"))]
        return inner if kind in _SCALARS else _pairs(dig(inner, "values"))
    return None


def _flat(nested: Fields, prefix: str = "") -> Fields:
    flat: Fields = {}
    for key, value in nested.items():
        if type(value) is str:
            flat[prefix + key] = value
        elif isinstance(value, list) and as_objects(value):
            flat |= _flat(
                {str(number): item for number, item in enumerate(value)}, f"{prefix}{key}."
            )
        elif isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif value is not None:
            flat[prefix + key] = value
    return flat


def _nanoseconds(logged: Any) -> int | None:
    """From ISO 8601, or from a count since 1970 whose size gives its unit."""
    text = as_text(logged) or ""
    with suppress(InvalidOperation):
        count = Decimal(text)
        for unit in (1, 10**3, 10**6, 10**9):
            if 10**17 <= count * unit < 2**63:
                return int(count * unit)
        return int(count) if 0 < count < 10**8 else None
    time = as_time(text)
    since = 1000 * ((time - EPOCH) // timedelta(microseconds=1)) if time else 0
    return since if 0 < since < 2**63 else None


def first_of(record: Fields, *keys: str) -> Any:
    for key in keys:
        if key in record and record[key] not in (None, ""):
            return record[key]
    return None


def nested_under(flat: Fields, prefix: str) -> Any:
    """The value of a flat key, or what the keys below it spell out, with lists in their order."""
    if prefix in flat:
        return unpacked(flat[prefix])
    tree: Fields = {}
    prefix += "."
    # Most spans lack most prefixes, which one search shows.
    for key, value in flat.items() if prefix in "".join(flat) else ():
        if key.startswith(prefix):
            *levels, last = key[len(prefix) :].split(".")
            branch = tree
            for level in levels:
                if not isinstance(branch.get(level), dict):
                    branch[level] = {}
                branch = branch[level]
            branch[last] = value
    return _with_lists(tree) if tree else None


def _with_lists(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if numbers := sorted(filter(str.isdecimal, tree), key=int):
        return [_with_lists(tree[number]) for number in numbers]
    return {key: _with_lists(value) for key, value in tree.items()}
