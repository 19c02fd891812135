"""Lands each span as an outline. No other attribute is kept: they hold headers and addresses."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from rolecall.formats.otel.containers import Span, spans_in
from rolecall.formats.otel.conventions import describe, is_about_models, kind_of
from rolecall.formats.otel.messages import finish_reason, messages_of
from rolecall.formats.shared.outlines import mentions, path_of
from rolecall.formats.shared.shapes import as_object
from rolecall.intake.json_records import read_json
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.source import SourceFile, container_of
from rolecall.intake.streams import Stream

_MODEL_SIGN = rb'gen_ai[."]|openinference[."]'
SIGN = rb'span_?[iI][dD]"|"resource_?(?:[sS]pans|[lL]ogs)"|' + _MODEL_SIGN
_KEPT = (
    *("trace_id", "span_id", "parent_id", "is_log", "limit_reached", "is_past_usual_limit"),
    *("start_ns", "end_ns", "unreadable_time"),
)

# For a file, a function that gives the fields which rolecall.yml adds to each span's outline.
Namer = Callable[[Stream], Callable[[Span], Fields]]


def is_wanted(record: Fields) -> bool:
    return record.get("is_wanted_span") is True


def as_outline(record: Fields) -> Fields:
    """A record that lies among spans is accounted for too."""
    return record | {"outline_of": "span"}


def read_spans(namer: Namer | None, stream: Stream) -> Iterator[Item]:
    name = namer(stream) if namer else None
    folder = stream.source.path.parent
    place = {
        "path": path_of(stream.source.name).as_posix(),
        "collection": next(iter(stream.source.folders), "default"),
        "picked": {},
    }
    landed: set[str | None] = set()
    for number, item in enumerate(read_json(stream)):
        if isinstance(item, Record):
            spans = spans_in(item.fields)
            if not (first := list(islice(spans, 1))):
                yield item._replace(fields=dict.fromkeys(item.fields))
        else:
            is_whole_file = number == 0 and item.reason == "torn_line"
            first, spans = _before_the_break(stream.source) if is_whole_file else [], iter(())
            yield item._replace(excerpt="")
        # A document's repair is counted once, however many spans it has.
        is_repaired = isinstance(item, Record) and item.repaired
        for span in chain(first, spans):
            fields = _outline(span, landed) | place | (name(span) if name else {})
            # The root of a trace ends last, and may be exported in a file with no model's span.
            wanted = span.trace_id is not None and bool(
                name
                or fields["is_about_models"]
                or _has_model_spans(folder, folder.stat().st_mtime_ns)
            )
            yield Record(item.line, fields | {"is_wanted_span": wanted}, is_repaired)
            is_repaired = False


def _before_the_break(file: SourceFile) -> list[Span]:
    """Those of a single document that was not copied in full. The last may lack a part."""
    from pydantic_core import from_json

    with suppress(ValueError), Stream(file) as stream:
        document = from_json(b"".join(stream.text()), allow_partial=True)
        return list(spans_in(as_object(document)))[:-1]
    return []


def _outline(span: Span, landed: set[str | None]) -> Fields:
    """Prompts repeat their history, so a text lands once in a file, and goes by its digest."""
    kind = kind_of(span)
    described = describe(span, kind)
    messages = messages_of(span, kind)
    if described["error"] and not described["tokens"]:  # A refused request may log an empty reply.
        messages = [one for one in messages if one["part"] != "reply" or one["text"] is not None]
    has_text = kind != "tool" and any(message["text"] is not None for message in messages)
    is_call = kind == "model" or (kind is None and described["tokens"] is not None)
    if is_call and not described["error"] and all(turn["part"] != "reply" for turn in messages):
        unsaid = {"part": "reply", "role": "assistant", "text": None}
        messages.append(unsaid | {"finish_reason": finish_reason(span.attributes)})
    texts = {}
    for message in messages:
        text = message["text"]
        message["text"] = key = text and hashlib.sha256(text.encode()).hexdigest()[:24]
        if key not in landed and span.trace_id and span.span_id:
            landed.add(key)
            texts[key] = {"text": text, "n_thought_chars": message.pop("n_thought_chars", None)}
    outline = described | {key: getattr(span, key) for key in _KEPT}
    outline |= {"is_about_models": is_about_models(span), "kind": kind, "has_text": has_text}
    return outline | {"said": messages, "texts": list(texts), "messages": list(texts.values())}


@lru_cache(maxsize=16)
def _has_model_spans(folder: Path, _changed_at: int) -> bool:
    names = (name for name in os.listdir(folder) if container_of(name) == "json")  # noqa: PTH208
    return any(mentions(folder / name, _MODEL_SIGN) for name in names if (folder / name).is_file())
