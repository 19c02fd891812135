"""What a span's attributes mean. One trace may mix both conventions, and several versions."""

import re
from functools import lru_cache
from typing import Any

import orjson

from rolecall.formats.otel import frameworks
from rolecall.formats.otel.containers import Span, first_of, nested_under
from rolecall.formats.shared.settings import all_but, setup, without_hosts
from rolecall.formats.shared.shapes import as_number, as_object, as_objects, as_text
from rolecall.intake.records import Fields

_KIND_KEYS = (
    "gen_ai.operation.name",
    "openinference.span.kind",
    "traceloop.span.kind",
    "llm.request.type",
)
_KINDS = {
    **dict.fromkeys(("chat", "generate_content", "text_completion", "completion", "llm"), "model"),
    **dict.fromkeys(("invoke_agent", "agent"), "agent"),
    **dict.fromkeys(("execute_tool", "tool"), "tool"),
    **dict.fromkeys(("embeddings", "embedding", "reranker"), "embedding"),
    **dict.fromkeys(("evaluator", "evaluate", "evaluation"), "judge"),
}
# The model that was asked for comes first, as a call that failed has no other.
_MODEL = ("gen_ai.request.model", "llm.model_name", "gen_ai.response.model")
_TOKENS = {
    "input_tokens": ("input_tokens", "prompt_tokens", "prompt"),
    "output_tokens": ("output_tokens", "completion_tokens", "completion"),
    "total_tokens": ("total_tokens", "total"),
    "cached_input_tokens": (
        *("cache_read.input_tokens", "cache_read_input_tokens", "input_tokens.cached"),
        "prompt_details.cache_read",
    ),
    "cache_write_tokens": (
        *("cache_creation.input_tokens", "cache_creation_input_tokens", "cache_write_input_tokens"),
        *("cache_write.input_tokens", "prompt_details.cache_write"),
    ),
    "reasoning_tokens": (
        *("reasoning.output_tokens", "reasoning_tokens", "output_tokens.reasoning"),
        "completion_details.reasoning",
    ),
}
_TOKEN_KEYS = {
    prefix + key: name
    for prefix in ("gen_ai.usage.", "llm.token_count.", "llm.usage.")
    for name, keys in _TOKENS.items()
    for key in keys
}
_COST = ("llm.cost.total", "gen_ai.usage.cost", "gen_ai.cost.total_cost", "operation.cost")
_OF_A_CALL = ("llm.", "gen_ai.prompt.", "gen_ai.completion.")
_OF_MODELS = re.compile(r"gen_ai\.|openinference\.span\.kind|llm\.input_messages\.")
_AGENT = ("gen_ai.agent.name", "agent.name", "graph.node.id")
# These name an arm first. Any other setting does where they agree.
_SAMPLING = (
    *("temperature", "top_p", "reasoning_effort"),
    *("max_tokens", "max_completion_tokens", "max_output_tokens"),
)
# What a request asks, whom it goes to and how, and what the provider keeps of it.
_NOT_SETTINGS = (
    *("messages", "input", "prompt", "contents", "model", "model_name", "model_id", "_type"),
    *("stream", "streaming", "is_stream", "stream_options", "timeout", "request_timeout"),
    *("user", "metadata", "store", "previous_response_id", "conversation", "safety_identifier"),
)
# Like its prompts, these are what a system is, so two systems may well differ in them.
_OF_THE_SYSTEM = r"(.*tool|function|stop|system|instructions|\w*_format|text|ls_).*"


def is_about_models(span: Span) -> bool:
    return any(map(_OF_MODELS.match, [*span.attributes, *(event.name for event in span.events)]))


def kind_of(span: Span) -> str | None:
    """`model`, `agent`, `tool`, `judge`, `embedding`, or None for any other."""
    attrs = span.attributes
    if span.is_log or frameworks.is_repeat(span):
        return None
    if logged := [str(attrs[key]).lower() for key in _KIND_KEYS if key in attrs]:
        return next(filter(None, map(_KINDS.get, logged)), None)
    if span.limit_reached and any(key.startswith(_OF_A_CALL) for key in attrs):
        return "model"  # Its kind was among the attributes that were dropped.
    return "model" if first_of(attrs, *_MODEL) and "gen_ai.agent.name" not in attrs else None


def describe(span: Span, kind: str | None) -> Fields:
    attrs = {} if span.is_log else span.attributes
    service = without_hosts(span.resource.get("service.name")) or "unknown_service"
    tokens = {
        _TOKEN_KEYS[key]: as_number(attrs[key]) for key in sorted(attrs.keys() & _TOKEN_KEYS.keys())
    }
    # No call has an empty prompt. Zeros are what a stream that reported no usage leaves.
    is_empty = all(tokens.get(name) in (None, 0) for name in ("input_tokens", "output_tokens"))
    request = _request(attrs) if kind == "model" else {}
    habits = frameworks.habits(span, kind)
    return habits | {
        "tokens": None if is_empty or habits["is_cached"] else tokens,
        "cost": None if habits["is_cached"] else as_number(first_of(attrs, *_COST)),
        "agent": as_text(first_of(span.attributes, *_AGENT) or _implied_agent(span, kind)),
        "names_agent": first_of(attrs, *_AGENT) is not None,
        "model": without_hosts(first_of(attrs, *_MODEL)),
        "response_id": as_text(attrs.get("gen_ai.response.id")),
        "asked_for": without_hosts(request.get("model")),  # It may be an alias of `model`.
        "settings": _settings(request) if kind == "model" else None,
        "service": None if service.startswith("unknown_service") else service,
        "error": _error(span),
        "evaluations": list(evaluations_of(span)),
    }


def evaluations_of(span: Span) -> Fields:
    """The `score` and the `label` of each, by its name."""
    holders = [span.attributes, *(event.attributes for event in span.events)]
    found = {
        str(holder["gen_ai.evaluation.name"]): {
            "score": holder.get("gen_ai.evaluation.score.value"),
            "label": holder.get("gen_ai.evaluation.score.label"),
        }
        for holder in holders
        if "gen_ai.evaluation.name" in holder
    }
    for key in ("annotation", "evaluation"):
        for item in as_objects(nested_under(span.attributes, f"{key}s")):
            item = as_object(item.get(key)) or item
            if "name" in item:
                found[str(item["name"])] = {part: item.get(part) for part in ("score", "label")}
    return found


def _implied_agent(span: Span, kind: str | None) -> Any:
    if (named := frameworks.graph_agent(span)) or kind != "agent":
        return named
    entity = span.attributes.get("traceloop.entity.name")
    return entity or (span.name or "").removeprefix("invoke_agent ")


def _request(attributes: Fields) -> Fields:
    given = as_object(nested_under(attributes, "llm.invocation_parameters"))
    return given | as_object(nested_under(attributes, "gen_ai.request"))


def _settings(given: Fields) -> list[Fields]:
    return _setup(orjson.dumps({key: given[key] for key in given if key not in _NOT_SETTINGS}))


@lru_cache(maxsize=256)
def _setup(parameters: bytes) -> list[Fields]:
    """Most calls of a system have the same."""
    given = orjson.loads(parameters)
    sampling = {name: given.get(name) for name in _SAMPLING}
    return setup(sampling, rest=all_but(given, *_SAMPLING), own=_OF_THE_SYSTEM)


def _error(span: Span) -> str | None:
    """Only its type, since its text may hold keys and addresses."""
    if not (span.has_failed or "error.type" in span.attributes):
        return None
    types = (event.attributes.get("exception.type") for event in span.events)
    return as_text(span.attributes.get("error.type") or next(filter(None, types), "error"))
