"""What is kept of a sample. Most of its bytes repeat the conversation, and are left behind."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any, NamedTuple

from rolecall.formats.inspect.conversation import (
    ends_in_silence,
    id_of,
    outline_conversation,
    resolved,
)
from rolecall.formats.inspect.problem import choices_of, outline_problem
from rolecall.formats.inspect.settings import is_user_role
from rolecall.formats.shared.chat import usage_of
from rolecall.formats.shared.shapes import as_object, as_objects
from rolecall.intake.records import Fields

_KEPT = ("epoch", "started_at", "completed_at", "total_time")


class _Span(NamedTuple):
    """What holds for the events within a span."""

    is_scoring: bool = False
    agents: tuple[Any, ...] = ()  # Outermost first.


def outline_sample(sample: Fields) -> Fields:
    attachments = as_object(sample.get("attachments"))
    # The earliest logs keep both under `transcript`.
    transcript = as_object(sample.get("transcript"))
    attachments = attachments or as_object(transcript.get("content"))
    events = as_objects(sample.get("events") or transcript.get("events"))
    calls, tool_events, scores = _read_events(events, attachments)
    for number, (scorer, score) in enumerate(as_object(sample.get("scores")).items()):
        scores += _score_rows(score, attachments, scorer=scorer, number=number, is_final=True)
    choices = dict(zip(ascii_uppercase, choices_of(sample), strict=False))
    for score in scores if choices else ():
        score["choice"] = choices.get(str(score["answer"]))
    name, retries, logged = map(sample.get, ("id", "error_retries", "messages"))
    messages = as_objects(logged)
    scorings = [event for event in events if event.get("event") in ("score", "score_edit")]
    fallbacks = as_objects(sample.get("model_fallbacks"))
    return {
        **{key: sample.get(key) for key in _KEPT},
        **outline_problem(sample, attachments),
        "id": int(name) if isinstance(name, float) and name.is_integer() else name,
        "first_event_at": events[0].get("timestamp") if events else None,
        "scored_at": scorings[-1].get("timestamp") if scorings else None,
        "error": as_object(sample.get("error")).get("message"),
        "limit": as_object(sample.get("limit")).get("type"),
        "is_invalidated": bool(sample.get("invalidation")),
        "retries": len(retries) if isinstance(retries, list) else None,
        "stop_reason": _first_choice(sample).get("stop_reason"),
        "ends_in_silence": ends_in_silence(messages),
        # The calls say it too, and whose they were.
        "fallback_model": fallbacks[0].get("fallback_model") if fallbacks and not calls else None,
        **outline_conversation(messages, calls, tool_events, attachments),
        **({} if logged else {"messages": logged}),
        "scores": scores,
        "model_calls": calls + _totals(sample, calls),
    }


def _read_events(events: list[Fields], attachments: Fields) -> tuple[list[Fields], ...]:
    """The calls of models, the team's of tools, and the scores that were given before the end."""
    calls: list[Fields] = []
    tool_events: list[Fields] = []
    scores: list[Fields] = []
    spans: dict[str, _Span] = {}
    is_in_scoring_step, n_scores = False, 0
    for event in events:
        match event.get("event"):
            case "span_begin":
                span = spans.get(str(event.get("parent_id")), _Span())
                if event.get("type") == "scorer":
                    span = span._replace(is_scoring=True)
                elif event.get("type") == "agent":
                    span = span._replace(agents=(*span.agents, event.get("name")))
                spans[str(event.get("id"))] = span
            case "step" if event.get("type") == "scorer":  # Logs from before there were spans.
                is_in_scoring_step = event.get("action") == "begin"
            case "model":
                span = spans.get(str(event.get("span_id")), _Span())
                calls.append(_call(event, _Span(True) if is_in_scoring_step else span))
            case "tool":
                span = spans.get(str(event.get("span_id")), _Span())
                if not (span.is_scoring or is_in_scoring_step):
                    tool_events.append(event | {"agent": next(reversed(span.agents), None)})
            case "score" if event.get("intermediate"):
                score = as_object(event.get("score"))
                _mark_grading(score, calls)
                scores += _score_rows(
                    score,
                    attachments,
                    scorer=event.get("scorer"),
                    number=n_scores,
                    is_final=False,
                    n_calls_before=len(calls),
                    timestamp=event.get("timestamp"),
                )
                n_scores += 1
    return calls, tool_events, scores


def _call(event: Fields, span: _Span) -> Fields:
    output, choice = as_object(event.get("output")), _first_choice(event)
    origin, role = event.get("origin"), event.get("role")
    usage, is_cached = usage_of(output.get("usage")), event.get("cache") == "read"
    has_failed = bool(event.get("error") or event.get("pending") or output.get("error"))
    is_turn = bool(span.agents) and origin in ("agent", None) and not span.is_scoring
    return {
        **{key: event.get(key) for key in ("model", "origin", "role", "timestamp")},
        "by_grader": span.is_scoring or origin == "scorer" or role == "grader",
        "by_user": is_user_role(role),
        "agent": span.agents[-1] if is_turn else role or next(reversed(span.agents), None),
        "is_leading": is_turn and len(span.agents) == 1,
        "is_cached": is_cached,
        "served_by": output.get("model"),
        "fallback_model": as_object(output.get("fallback")).get("fallback_model"),
        "message_id": id_of(as_object(choice.get("message"))),
        "stop_reason": choice.get("stop_reason"),
        "latency_s": event.get("working_time"),
        "is_unmetered": is_cached or (has_failed and not usage),
        # A reply from Inspect's cache repeats the usage of the call that it copies.
        **({} if is_cached else usage),
    }


def _first_choice(holder: Fields) -> Fields:
    return next(iter(as_objects(as_object(holder.get("output")).get("choices"))), {})


def _totals(sample: Fields, calls: list[Fields]) -> list[Fields]:
    """The sample's own totals by model, where its calls lack usage and none is a grader's."""
    is_metered = all("input_tokens" in call or call["is_unmetered"] for call in calls)
    if calls and (is_metered or any(call["by_grader"] or call["by_user"] for call in calls)):
        return []
    return [
        {"is_total": True, "model": model, **usage_of(usage)}
        for model, usage in as_object(sample.get("model_usage")).items()
    ]


def _mark_grading(score: Fields, calls: list[Fields]) -> None:
    """A model that grades in mid-run is in no scoring span, but its score quotes its reply."""
    quoted = set(map(id_of, as_objects(as_object(score.get("metadata")).get("grading")))) - {None}
    for call in calls if quoted else ():
        call["by_grader"] |= call["message_id"] in quoted


def _score_rows(score: Any, attachments: Fields, **known: Any) -> Iterator[Fields]:
    """One row, or one for each key if the value is an object."""
    score = as_object(score)
    known |= {key: resolved(score.get(key), attachments) for key in ("answer", "explanation")}
    # An edit keeps what the scorer said as the first entry of the history.
    history = as_objects(score.get("history"))
    original = history[0].get("value") if history else None
    reason = score.get("reason") or as_object(score.get("metadata")).get("unscored_reason")
    value = score.get("value")
    for key, part in value.items() if isinstance(value, dict) else [(None, value)]:
        yield known | {
            "key": key,
            "value": resolved(part, attachments),
            "reason": reason,
            "n_edits": len(history),
            "original": original.get(str(key)) if isinstance(original, dict) else original,
        }
