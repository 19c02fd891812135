"""Puts spans together into traces, and finds which of them count as calls."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import inf
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from rolecall.common.groups import keyed
from rolecall.formats.shared.shapes import dig
from rolecall.intake.records import Fields

_DATE = re.compile(r"-(\d{4}-\d\d-\d\d|\d{8}|\d{4})$")
_TASK = ("problem", "arm", "repeat")
Task = tuple[str | None, ...]


class Node(SimpleNamespace):
    """A span's outline, with what its trace says of it."""

    __eq__, __hash__ = object.__eq__, object.__hash__  # type: ignore[assignment]
    fault: str | None = None
    depth: float = inf
    by_judge = has_root = is_twin = is_overwritten = False
    task: Task | None = None
    run_key: str | None = None
    agent_span: str | None = None  # Tells apart the runs of one agent that go side by side.
    # The spans above that may log the same call again: those of models, and any others.
    callers: tuple[str, ...] = ()
    holders: tuple[str, ...] = ()
    logs: tuple["Node", ...] = ()
    wrappers: tuple["Node", ...] = ()  # Those that do, if it is a call.

    def named(self, key: str) -> Any:
        return self.picked[key][0] if key in self.picked else None

    @property
    def wanted_model(self) -> str | None:
        """The name in its request. A provider answers under another, most often with a date."""
        return self.asked_for or (self.model and _DATE.sub("", self.model))

    @property
    def has_cost(self) -> bool:
        return self.cost is not None

    @property
    def is_counted(self) -> bool:
        """A request that failed, and used nothing, is no call."""
        return bool(self.is_call and (self.tokens or not self.error))

    @property
    def place(self) -> tuple[float, str]:
        return self.start_ns or inf, self.span_id


def group_spans(nodes: list[Node]) -> Iterable[list[Node]]:
    """The records of each trace, or of traces with one `run_id`. Each is given its `run_key`."""
    groups: dict[str, list[Node]] = defaultdict(list)
    for key, trace in _traces(nodes):
        ids = sorted((run_id, one.collection) for one in trace if (run_id := one.named("run_id")))
        has_root = any(node.parent_id is None and not node.is_log for node in trace)
        for node in trace:
            node.trace_key, node.has_root = key, has_root
            node.run_id = ids[0][0] if ids else node.trace_id
        groups[" ".join(ids[0]) if ids else key] += _placed(_without_copies(trace))
    for key, group in groups.items():
        # Where a trace holds several tasks each is a run, and the spans around them are in none.
        are_several = _are_several(group)
        for node in group:
            of_task = f"{key} {_spelled(node.task)}" if are_several and node.task else None
            node.run_key = of_task if are_several else key
        spans = (node for node in group if node.run_key and not node.is_log)
        for trace in keyed(spans, attrgetter("trace_key")).values():
            _mark_overwritten(trace)
            _mark_calls(trace)
            _mark_twins(trace)
    return groups.values()


def _traces(nodes: list[Node]) -> Iterator[tuple[str, list[Node]]]:
    """Ids are random, so a trace whose root lies in two collections was copied or numbered by hand.
    Each collection then has a trace of its own."""
    for key, trace in keyed(nodes, attrgetter("trace_id")).items():
        if len({one.collection for one in trace if one.parent_id is None and not one.is_log}) > 1:
            yield from keyed(trace, lambda node: f"{node.trace_id} {node.collection}").items()
        else:
            yield key, trace


def _without_copies(trace: list[Node]) -> list[Node]:
    firsts: dict[tuple[Any, ...], Node] = {}
    for node in sorted(trace, key=lambda node: -(node.end_ns or 0)):
        key = (node.span_id, node.start_ns, str(node.picked)) if node.is_log else (node.span_id,)
        first = firsts.setdefault(key, node)
        if first is not node and not (node.is_log and node.has_text):
            is_same = (node.start_ns, node.picked) == (first.start_ns, first.picked)
            node.fault = "repeated_span" if is_same else "duplicate"
    return [node for node in trace if not node.fault]


def _placed(trace: list[Node]) -> list[Node]:
    """From each span whose parent is not here, downwards."""
    spans = {node.span_id: node for node in trace if not node.is_log}
    children = keyed(spans.values(), attrgetter("parent_id"))
    # Some instrumentations put one stand-in for a name on every span below the agents' own.
    has_stand_in = (
        any(span.kind == "agent" and span.names_agent for span in spans.values())
        and all(span.kind != "model" or span.names_agent for span in spans.values())
        and len({span.agent for span in spans.values() if span.kind != "agent"} - {None}) == 1
    )
    reached = [span for span in spans.values() if span.parent_id not in spans]
    for span in reached:
        reached += children.get(span.span_id, ())
        span.depth, span.by_judge = 0, span.kind == "judge"
        span.task = tuple(map(span.named, _TASK)) if "problem" in span.picked else None
        if parent := spans.get(span.parent_id):
            _inherit(span, parent, has_stand_in and span.kind != "agent")
    for node in trace:
        if node.is_log and (owner := spans.get(node.span_id)):
            node.depth, node.task, owner.logs = owner.depth, owner.task, (*owner.logs, node)
            owner.has_text |= node.has_text
    if not _are_several(trace):
        only = next((node.task for node in trace if node.task), None)
        for node in trace:
            node.task = node.task or only
    return trace


def _inherit(span: Node, parent: Node, has_stand_in: bool) -> None:
    above = parent.delegate or parent.agent
    span.agent = (above if has_stand_in else None) or span.agent or above
    span.depth, span.task = parent.depth + 1, parent.task or span.task
    span.by_judge |= parent.by_judge
    span.by_guardrail |= parent.by_guardrail
    span.agent_span = parent.span_id if parent.kind == "agent" else parent.agent_span
    # Below a tool or an agent, a model's call is another call.
    if span.kind not in ("agent", "tool", "judge"):
        span.callers = parent.callers + ((parent.span_id,) if parent.kind == "model" else ())
    if span.kind != "judge":
        holds = parent.kind != "model" and (parent.has_text or parent.tokens or parent.has_cost)
        span.holders = parent.holders + ((parent.span_id,) if holds else ())


def _are_several(nodes: list[Node]) -> bool:
    tasks = {node.task for node in nodes if node.task}
    return any(len(set(values) - {None}) > 1 for values in zip(*tasks, strict=True))


def _spelled(task: Task) -> str:
    """As DuckDB writes a struct. The run's id is made of it."""
    values = ["NULL" if value is None else value for value in task]
    for number, value in enumerate(task):
        if value and re.search(r"""(?ai)^\s|\s$|^null$|["'(),:=\[\]{}\\]""", value):
            values[number] = "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"
    return "{{'problem': {}, 'arm': {}, 'repeat': {}}}".format(*values)


def _mark_overwritten(spans: list[Node]) -> None:
    """Where several calls were written to one span, it has the figures of only the last."""
    requests = keyed((span for span in spans if span.is_raw_request), attrgetter("parent_id"))
    for span in spans if requests else ():
        if span.kind == "model" and len(requests[span.span_id]) + span.is_cached > 1:
            span.tokens, span.cost, span.is_cached, span.is_overwritten = None, None, False, True
            for request in requests[span.span_id]:
                request.kind = "model"


def _mark_calls(spans: list[Node]) -> None:
    below = defaultdict(list)
    for span in spans:
        for outer in span.callers + span.holders if span.kind != "embedding" else ():
            below[outer].append(span)
    # What a span repeats of those below it is left to them.
    for span in spans:
        inner = below[span.span_id]
        span.gives_tokens = bool(span.tokens) and not any(one.tokens for one in inner)
        span.gives_cost = span.has_cost and not any(one.has_cost for one in inner)
        span.gives_text = span.has_text and not any(one.has_text for one in inner)
        span.is_priced = span.has_cost or any(one.has_cost for one in inner)
        may_be_call = span.kind == "model" or (span.gives_tokens and span.kind != "embedding")
        # After a fallback, the attempts below may all have failed, and the span itself be the call.
        rivals = (one for one in inner if not (one.error and span.gives_tokens))
        span.is_call = may_be_call and not any(one.kind == "model" for one in rivals)
        span.call_tokens, span.call_cost, span.replier = span.tokens, span.cost, span
    for wrapper in spans:
        calls = [span for span in below[wrapper.span_id] if span.is_call and not span.error]
        for call in calls:
            call.wrappers += (wrapper,)
        # What a span logs of the only call below it is that call's. Of several, it is a total.
        for call in calls if len(calls) == 1 else ():
            call.call_tokens = wrapper.tokens if wrapper.gives_tokens else call.call_tokens
            call.call_cost = wrapper.cost if wrapper.gives_cost else call.call_cost
            call.replier = wrapper if wrapper.gives_text else call.replier
    for span in spans:
        is_own_voice = span.is_call and not any(one.gives_text for one in span.wrappers)
        span.speaks = not span.by_judge and (span.gives_text or is_own_voice)


def _mark_twins(spans: list[Node]) -> None:
    """Two instrumentations may each record a call, in branches of their own. Of the spans that
    overlap in time and look alike, those of one recorder stay: the fullest."""
    for alike in _look_alikes(spans):
        # A recorder is known by its scope, and a response that one scope has twice shows a second.
        seen: Counter[tuple[str, str]] = Counter()
        for span in sorted(alike, key=lambda one: (not one.has_text, not one.agent, one.span_id)):
            seen[response := (span.scope or "", span.response_id or span.span_id)] += 1
            span.recorder = f"{response[0]}{seen[response]}"
        burst = busy_until = 0
        for span in sorted(alike, key=attrgetter("place")):
            span.burst = burst = burst + (span.place[0] >= busy_until)
            busy_until = max(busy_until, span.end_ns or 0)
        for overlapping in keyed(alike, attrgetter("burst")).values():
            kept = max(keyed(overlapping, attrgetter("recorder")).values(), key=_fullness)
            responses = {span.response_id for span in kept} - {None}
            for span in overlapping:
                is_another = span.response_id and responses and span.response_id not in responses
                span.is_twin = span.recorder != kept[0].recorder and not is_another


def _look_alikes(spans: list[Node]) -> list[list[Node]]:
    groups, firsts = defaultdict(list), dict[tuple[str, Any], Node]()
    for span in (one for one in spans if one.gives_tokens or (one.is_counted and not one.tokens)):
        # Two libraries may count the output of one response differently.
        response = span.response_id or span.span_id, dig(span.tokens, "input_tokens")
        first = firsts.setdefault(response, span)
        groups[_likeness(span if span.scope and span.scope == first.scope else first)].append(span)
    return [alike for alike in groups.values() if alike[1:]]


def _likeness(span: Node) -> Any:
    """Its tokens, or else its model and reply. Each library spells arguments its own way."""
    if span.gives_tokens:
        return span.tokens.get("input_tokens"), span.tokens.get("output_tokens")
    reply: Fields = next((one for one in span.said if one["part"] == "reply"), {})
    tools = [call["tool"] for call in reply.get("tool_calls", ())]
    return span.wanted_model, " ".join(tools) or reply.get("text")


def _fullness(spans: list[Node]) -> tuple[Any, ...]:
    has_text, has_cost = any(one.has_text for one in spans), any(one.gives_cost for one in spans)
    return len(spans), has_text, sum(bool(one.agent) for one in spans), has_cost, spans[0].recorder
