"""Makes the rows of a run's messages, model calls and tool calls, and pairs calls with results.

A message has a `role` and a `text`, and perhaps an `agent`, `role_kind`, `round`, `timestamp`,
`latency_s`, `finish_reason`, `is_thought` and `n_thought_chars`, for a text that opens with the
model's reasoning. `transcript` makes rows of three more keys:

- `call`, the model call that gave it, with the keys of the macro `parsed_model_calls`;
- `tool_calls`, each with an `id`, a `tool` and its `arguments`;
- `results` of tools, each perhaps with an `id`, `tool`, `is_error` and `latency_s`.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import product
from typing import Any

from rolecall.intake.records import Fields


def transcript(messages: Iterable[Fields], more_calls: Iterable[Fields] = ()) -> Fields:
    """The lists `messages`, `model_calls` and `tool_calls` of a record.

    `more_calls` are the model calls whose replies are not among the messages.
    """
    messages, model_calls, tools = list(messages), [], _ToolCalls()
    for position, message in enumerate(messages):
        agent = message.get("agent") or message.get("role")
        if (call := message.pop("call", None)) is not None:
            of_reply = {"message": position, "agent": agent, "has_text": bool(message["text"])}
            model_calls.append({"latency_s": message.get("latency_s"), **of_reply, **call})
        if made := message.pop("tool_calls", None):
            tools.open([{"message": position, "agent": agent, **one} for one in made])
        for result in message.pop("results", None) or ():
            tools.close(result, position, message.get("agent"))
    model_calls += more_calls
    return {"messages": messages, "model_calls": model_calls, "tool_calls": tools.rows}


class _ToolCalls:
    """A result goes to the call with its id. Without one it goes to the first that is waiting, of
    the latest message that made any: of its own tool, if it names one."""

    def __init__(self) -> None:
        self.rows: list[Fields] = []
        self._by_id: dict[str, deque[Fields]] = {}
        self._latest: list[Fields] = []
        self._by_tool: dict[tuple[Any, bool], deque[Fields]] = defaultdict(deque)

    def open(self, calls: list[Fields]) -> None:
        """Those of one message. Some logs number each turn's calls afresh."""
        self.rows += calls
        self._latest = calls
        self._by_tool.clear()
        by_id: dict[str, deque[Fields]] = defaultdict(deque)
        for call in calls:
            if call.get("id"):
                by_id[call["id"]].append(call)
        self._by_id |= by_id

    def _latest_of(self, tool: Any, *, lacking_id: bool) -> deque[Fields]:
        """The latest message's calls of that tool, or with None, of any."""
        for call in () if self._by_tool else self._latest:
            for key in product({None, call["tool"]}, {False, not call.get("id")}):
                self._by_tool[key].append(call)
        return self._by_tool[tool, lacking_id]

    def close(self, result: Fields, position: int, agent: Any) -> None:
        given_id, tool = result.get("id"), result.get("tool")
        # A plain `id` is the call's in some logs, and the message's own in others.
        if (waiting := self._by_id.get(given_id or result.get("own_id") or "")) is None:
            waiting = self._latest_of(tool, lacking_id=bool(given_id))
        while waiting and "result_message" in waiting[0]:
            waiting.popleft()
        row = waiting[0] if waiting else {"agent": agent, "tool": tool}
        if not waiting:
            self.rows.append(row)
        row["result_message"] = position
        row["is_error"], row["latency_s"] = result.get("is_error"), result.get("latency_s")
