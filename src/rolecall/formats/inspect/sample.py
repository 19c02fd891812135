"""What is kept of a sample. Most of its bytes repeat the conversation, and are left behind."""

from collections.abc import Iterator
from operator import itemgetter
from string import ascii_uppercase
from typing import Any, NamedTuple

from rolecall.common.groups import keyed
from rolecall.formats.inspect.conversation import (
    ends_in_silence,
    id_of,
    mark_examples,
    outline_conversation,
    parts_of,
    resolved,
)
from rolecall.formats.inspect.header import is_user_role, seconds, spelled
from rolecall.formats.shared.chat import usage_of
from rolecall.formats.shared.settings import digest, is_private, redacted
from rolecall.formats.shared.shapes import (
    MAX_AMOUNT,
    as_list,
    as_name,
    as_number,
    as_object,
    as_objects,
    as_text,
    dig,
)
from rolecall.intake.records import Fields

_LEFT_OUT = "<base64-data-removed>"
_LONGEST_LABEL = 80


class _Span(NamedTuple):
    """What holds for the events within a span."""

    is_scoring: bool = False
    scorer: Any = None
    agents: tuple[Any, ...] = ()  # Outermost first.


def outline_sample(sample: Fields, header: Fields) -> Fields:
    # The earliest logs keep both under `transcript`.
    attachments = as_object(sample.get("attachments") or dig(sample, "transcript", "content"))
    events = as_objects(sample.get("events") or dig(sample, "transcript", "events"))
    calls, tool_events, scores = _read_events(events, attachments)
    for number, (scorer, score) in enumerate(as_object(sample.get("scores")).items()):
        scores += _score_rows(score, attachments, scorer, number=number, is_final=True)
    choices = list(map(str, as_list(sample.get("choices"))))
    lettered = dict(zip(ascii_uppercase, choices, strict=False))
    for score in scores if choices else ():
        score["choice"] = lettered.get(score["answer"])
    retries, logged = sample.get("error_retries"), sample.get("messages")
    messages, spec = as_objects(logged), as_object(header.get("eval"))
    mark_examples(messages, sample.get("input"))
    conversation = outline_conversation(messages, calls, tool_events, attachments)
    for call in calls:
        del call["reply"], call["is_turn"]
        call["party"] = _party(call, spec.get("model"))
        call["agent"] = call["agent"] or ("assistant" if call["party"] == "team" else None)
    scorings = [event for event in events if event.get("event") in ("score", "score_edit")]
    scored = seconds(scorings[-1].get("timestamp")) if scorings else 0
    limit = as_text(dig(sample, "limit", "type"))
    run = {
        "gold": _target(sample.get("target")),
        "stopping_condition": limit and f"{limit}_limit",
        "error": as_text(dig(sample, "error", "message")),
        "wall_time_s": sample.get("total_time") or 0,
        "started_at": sample.get("started_at") or dig(events and events[0], "timestamp"),
        "ended_at": sample.get("completed_at"),
    }
    epoch = as_number(sample.get("epoch"))
    return {
        "outline_of": "sample",
        "problem": as_name(sample.get("id")),
        "epoch": int(epoch) if epoch is not None and abs(epoch) < MAX_AMOUNT else 1,
        "run": run,
        "started": seconds(run["started_at"]),
        "scored": max(scored, seconds(dig(sample, "invalidation", "timestamp"))),
        "is_scored_late": 0 < seconds(run["ended_at"]) < scored - 1,
        "is_invalidated": bool(sample.get("invalidation")),
        "retries": len(retries) if isinstance(retries, list) else None,
        "shortfall": _shortfall(sample, calls, messages),
        "scores": scores,
        **_problem(sample, choices, attachments),
        **_served(sample, calls, spec.get("model")),
        **conversation,
        **({} if logged else {"messages": logged}),
        "model_calls": calls + _totals(sample, calls, spec),
    }


def _shortfall(sample: Fields, calls: list[Fields], messages: list[Fields]) -> str | None:
    """Why it failed, if it proves to have."""
    stops = [call["stop_reason"] for call in calls if call["party"] == "team"]
    stop = next(filter(None, reversed(stops)), _first_choice(sample).get("stop_reason"))
    if dig(sample, "limit", "type"):
        return "limit"
    if stop in ("max_tokens", "model_length"):
        return "cut_off"
    is_silent = dig(sample, "error", "message") is None and ends_in_silence(messages)
    return "empty_answer" if is_silent else None


def _served(sample: Fields, calls: list[Fields], actor: Any) -> Fields:
    """Which models answered, and whether all came from Inspect's cache."""
    team = {number: call for number, call in enumerate(calls, 1) if call["party"] == "team"}
    # A call that failed has the name that was asked for in place of the one that answered.
    answered = (call for call in team.values() if call["is_cached"] or not call["is_unmetered"])
    own = [call for call in answered if call["model"] == actor and not call["fallback_model"]]
    # The calls say whose a fallback was, where they are logged.
    fallbacks = team.values() if calls else as_objects(sample.get("model_fallbacks"))[:1]
    scorers = as_object(sample.get("scores"))
    graders = sorted(
        (str(call["model"]), call["scorer"] if call["scorer"] in scorers else "")
        for call in calls
        if call["by_grader"] and call["model"]
    )
    return {
        "n_calls_to_last_turn": max(team, default=0),
        "served": sorted({str(call["served_by"]) for call in own if call["served_by"]}),
        "fallbacks": [str(one["fallback_model"]) for one in fallbacks if one.get("fallback_model")],
        "is_replay": all(call["is_cached"] for call in team.values()) if team else None,
        "has_cached": any(call["is_cached"] for call in team.values()),
        # By scorer, or under no name where the log does not say which called.
        "graders": {scorer: model for model, scorer in reversed(graders)},
        "agent_models": sorted({(str(one["agent"]), str(one["model"])) for one in team.values()}),
    }


def _party(call: Fields, actor: Any) -> str:
    if call["by_grader"] or call["origin"] in ("approval", "review", "sentinel"):
        return "judge"
    is_another = call["role"] is not None or call["model"] not in (actor, None)
    is_of_world = call["origin"] in ("environment", "setup")
    return (
        "user"
        if call["by_user"] or is_of_world or (call["origin"] == "tool" and is_another)
        else "team"
    )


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
                    span = span._replace(is_scoring=True, scorer=event.get("name"))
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
                    as_text(event.get("scorer")),
                    number=n_scores,
                    is_final=False,
                    n_calls_before=len(calls),
                    timestamp=event.get("timestamp"),
                )
                n_scores += 1
    for turns in keyed((call for call in calls if call["is_turn"]), itemgetter("agent")).values():
        speakers = [call for call in turns if not (call["by_grader"] or call["by_user"])]
        # One agent may be a whole team, whose members are its models' roles.
        for call in speakers if len({str(call["role"]) for call in speakers}) > 1 else ():
            call["agent"] = call["role"] or call["agent"]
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
        "agent": as_text(span.agents[-1] if is_turn else role or next(reversed(span.agents), None)),
        "scorer": as_text(span.scorer),
        "is_turn": is_turn,
        "is_leading": is_turn and len(span.agents) == 1,
        "reply": as_object(choice.get("message")),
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


def _totals(sample: Fields, calls: list[Fields], spec: Fields) -> list[Fields]:
    """The sample's own totals by model, where its calls lack usage and none is a grader's."""
    is_metered = all("input_tokens" in call or call["is_unmetered"] for call in calls)
    if calls and (is_metered or any(call["by_grader"] or call["by_user"] for call in calls)):
        return []
    parties = {
        str(dig(model, "model")): "user" if is_user_role(role) else "judge"
        for role, model in as_object(spec.get("model_roles")).items()
        if role == "grader" or is_user_role(role)
    } | {str(spec.get("model")): "team"}
    return [
        {"is_total": True, "party": parties.get(model, "team"), **usage_of(usage)}
        for model, usage in as_object(sample.get("model_usage")).items()
    ]


def _mark_grading(score: Fields, calls: list[Fields]) -> None:
    """A model that grades in mid-run is in no scoring span, but its score quotes its reply."""
    quoted = set(map(id_of, as_objects(as_object(score.get("metadata")).get("grading")))) - {None}
    for call in calls if quoted else ():
        call["by_grader"] |= call["message_id"] in quoted


def _score_rows(
    score: Any, attachments: Fields, scorer: str | None, **known: Any
) -> Iterator[Fields]:
    """One row, or one for each key if the value is an object."""
    score = as_object(score)
    for said in ("answer", "explanation"):
        known[said] = as_text(resolved(score.get(said), attachments))
    # An edit keeps what the scorer said as the first entry of the history.
    history = as_objects(score.get("history"))
    original = history[0].get("value") if history else None
    reason = as_text(score.get("reason") or dig(score, "metadata", "unscored_reason"))
    if (known["explanation"] or "").startswith("Grade not found in model output"):
        reason = reason if reason == "excluded" else "grader_failed"
    value = score.get("value")
    for key, part in value.items() if isinstance(value, dict) else [(None, value)]:
        yield known | {
            "scorer": scorer,
            "key": key,
            "name": scorer if key is None else f"{scorer}.{key}",
            "value": as_text(resolved(part, attachments)),
            "reason": reason,
            "n_edits": len(history),
            "original": as_text(original.get(key) if isinstance(original, dict) else original),
        }


def _problem(sample: Fields, choices: list[str], attachments: Fields) -> Fields:
    question = _question(sample.get("input"), attachments)
    # A letter is no part of the problem: it moves when the choices are shuffled.
    target = None if choices else sample.get("target")
    question = question and "\n".join([question, *sorted(choices)])
    return {
        "question": question,
        "question_key": question and digest("".join(question.split()), 16),
        "choice_order": digest(choices, 16) if choices else None,
        "particulars": digest([target, *map(sample.get, ("files", "setup", "sandbox"))], 16),
        "metadata": list(_metadata(as_object(sample.get("metadata")))),
    }


def _target(logged: Any) -> str | None:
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
            lines.append(str(content) if part.get("type") == "text" else digest(content, 16)[1:])
    return "\n".join(lines) or None


def _metadata(metadata: Fields, prefix: str = "") -> Iterator[Fields]:
    for key, logged in metadata.items():
        if is_private(key, logged) or logged is None or isinstance(logged, list):
            continue
        if isinstance(logged, dict):
            yield from () if prefix else _metadata(logged, f"{key}.")
        elif isinstance(logged, str) and len(logged) > _LONGEST_LABEL:
            yield {"name": prefix + key, "value": digest(logged, 16)[1:]}
        else:
            value = redacted(logged) if isinstance(logged, str) else spelled(logged)
            is_measured = isinstance(logged, float) and not logged.is_integer()
            yield {
                "name": prefix + key,
                "value": value,
                "kind": None if is_measured else "metadata",
            }
