"""A run's messages and calls, each once, from all the spans that repeat them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from math import inf
from typing import Any

from rolecall.common.groups import keyed
from rolecall.formats.otel.containers import EPOCH
from rolecall.formats.otel.traces import Node
from rolecall.formats.shared.shapes import any_known
from rolecall.intake.records import Fields

_Slot = tuple[int, int]  # A reply's place, and which of its requests.


def timestamp(nanoseconds: int | None) -> datetime | None:
    return EPOCH + timedelta(microseconds=nanoseconds // 1000) if nanoseconds else None


def conversation(spans: list[Node], texts: Mapping[str | None, Fields]) -> Fields:
    """The `turns`, `model_calls` and `tool_calls` of a run. `texts` says where each one landed."""
    said = list(_said(sorted(spans, key=lambda one: (one.place[0], one.trace_key, one.span_id))))
    uses = _tool_uses(said)
    turns = [message for message in said if message["role"] != "tool"]
    turns += [use["result"] for use in uses if use.get("result")]
    turns.sort(key=lambda turn: (turn["at"] or inf, turn["place"]))
    for index, turn in enumerate(turns):
        turn["index"] = index
    replies = {turn["span"]: turn["index"] for turn in turns if turn["part"] == "reply"}
    calls = sorted((span for span in spans if span.is_counted), key=lambda call: call.place)
    for use in uses:
        use["message"] = use.pop("reply", {}).get("index")
        use["result_message"] = (use.pop("result", None) or {}).get("index")
    return {
        "turns": [texts[turn["text"]] | _turn(turn) for turn in turns],
        "model_calls": [_model_call(call, replies.get(call.replier)) for call in calls],
        "tool_calls": uses,
    }


def _turn(turn: Fields) -> Fields:
    is_reply = turn["part"] == "reply"
    return {key: turn.get(key) for key in ("role", "agent", "finish_reason")} | {
        "role_kind": "solving" if is_reply else None,
        "timestamp": timestamp(turn["span"].end_ns if is_reply else turn["at"]),
    }


def _model_call(call: Node, reply: int | None) -> Fields:
    return (call.call_tokens or {}) | {
        "message": reply,
        "agent": call.agent or (None if reply is None else "assistant"),
        "party": "judge" if call.by_judge else "team",
        "model": call.model,
        "cost_usd": call.call_cost,
        "latency_s": _duration(call) or None,
        "has_text": call.has_text,
        "is_unmetered": call.is_cached,
    }


def _duration(span: Node) -> float | None:
    return (span.end_ns - span.start_ns) / 1e9 if span.start_ns else None


def _said(spans: list[Node]) -> Iterator[Fields]:
    """Each prompt repeats the history, of which only what is new to the agent is kept."""
    seen, place, first = set(), 0, None
    for span in (span for span in spans if not span.by_judge):
        records = sorted((span, *span.logs), key=lambda one: (one.place[0], one.number))
        parts = keyed((one for record in records for one in record.said), lambda one: one["part"])
        kept, occurrences = [], Counter[Any]()
        if span.speaks and not first and parts.keys() - {"result"}:
            first = span
        for message in parts.get("prompt", ()) if span.speaks else ():
            occurrences[key := (message["role"], message.get("call_id"), message["text"])] += 1
            heard = (span.agent, key, occurrences[key])
            # After the run's first call, the assistant's are replies that their own spans gave.
            if heard not in seen and (span is first or message["role"] != "assistant"):
                seen.add(heard)
                kept.append(message)
        for part in ("result", "reply") if span.speaks else ("result",):
            kept += sorted(parts.get(part, ()), key=lambda message: message["text"] is None)[:1]
        for message in kept:
            place += 1
            yield message | {"span": span, "agent": span.agent, "place": place, "at": span.start_ns}


def _tool_uses(said: list[Fields]) -> list[Fields]:
    """A reply asks for a tool, the tool has a span or two, and later prompts show its result."""
    uses: dict[_Slot, Fields] = {}
    by_id: dict[str, _Slot] = {}
    latest, last_to_ask = dict[Any, Fields](), dict[Any, Fields]()
    results = []
    for message in said:
        agent = message["agent"]
        if message["part"] == "reply":
            latest[agent] = latest[agent, message["span"].agent_span] = message
            for slot, request in enumerate(message.get("tool_calls", ()), 1):
                by_id[request["id"]] = message["place"], slot
                uses[message["place"], slot] = request | {"agent": agent, "reply": message}
                last_to_ask[request["tool"]] = message
        elif message["role"] == "tool":
            reply = latest.get((agent, message["span"].agent_span)) or latest.get(agent)
            # A graph may run everybody's tools in a node of their own, which never replies.
            reply = reply or last_to_ask.get(message.get("tool"), {})
            results.append((message, reply, by_id.get(message.get("call_id") or "")))
    answers = _by_request(results)
    return [_use(uses.get(slot, {}), answers[slot]) for slot in sorted(uses | answers)]


def _by_request(results: list[tuple[Fields, Fields, _Slot | None]]) -> dict[_Slot, list[Fields]]:
    """Each comes with the latest reply, and the request that has its id. Without one, it goes to
    the reply's first request for its tool that is still open."""

    def source(message: Fields) -> tuple[Any, Any]:
        """Each instrumentation has a span of its own for one use of a tool."""
        return message["part"], message["span"].scope

    answers: dict[_Slot, list[Fields]] = defaultdict(list)
    taken = {(slot, source(message)) for message, _, slot in results}
    counts, numbers = Counter[Any](), defaultdict[Any, dict[Any, int]](dict)
    for message, reply, known in results:
        agent, tool = message["agent"], message.get("tool")
        place = known[0] if known else reply.get("place", 0)
        counts[key := (place, agent, source(message), tool)] += 1
        numbered = numbers[place, message["part"]]
        number = numbered.setdefault((agent, tool, counts[key]), len(numbered) + 1)
        asked = reply.get("tool_calls", ())
        fitting = ((place, n) for n in _requests_for(tool, asked))
        free = (slot for slot in fitting if (slot, source(message)) not in taken)
        slot = known or next(free, (place, number + (len(asked) if tool else 0)))
        taken.add((slot, source(message)))
        answers[slot].append(message)
    return answers


def _requests_for(tool: str | None, asked: Sequence[Fields]) -> Iterator[int]:
    if tool:
        name = _plain(tool)
        yield from (n for n, request in enumerate(asked, 1) if _plain(request["tool"]) == name)


def _plain(tool: str) -> str:
    """A tool called `Web Search` is offered to the model as `web_search`."""
    return "".join(filter(str.isalnum, tool.lower()))


def _use(request: Fields, answers: list[Fields]) -> Fields:
    spans = [answer["span"] for answer in answers if answer["part"] == "result"]
    # The input of a span that names no tool, such as a hand-off, is not its arguments.
    named = [answer for answer in answers if answer.get("tool")]
    flags = [answer.get("is_error") for answer in answers] + [True for one in spans if one.error]
    agent = next(filter(None, (one.get("agent") for one in (request, *answers))), None)
    use = request | {
        "agent": agent or ("assistant" if request else None),
        "is_error": any_known(flags),
        "latency_s": max((_duration(one) or 0 for one in spans if one.start_ns), default=None),
    }
    for key in ("tool", "arguments"):
        if use.get(key) is None:
            use[key] = min((one[key] for one in named if one.get(key) is not None), default=None)
    # What the model was shown is the result, where that is logged.
    if told := [answer for answer in answers if answer["text"] is not None]:
        at = max((span.end_ns for span in spans if span.end_ns), default=answers[0]["at"])
        shown = min(told, key=lambda answer: answer["part"] == "result")
        use["result"] = shown | {"agent": agent, "place": answers[0]["place"], "at": at}
    return use
