"""Two runs of a problem, step beside step, and the first action at which they part."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from rolecall.warehouse.steps import Call, Step
from rolecall.warehouse.transcripts import Transcript

Level = tuple[Step | None, Step | None]


@dataclass(frozen=True)
class Alignment:
    levels: list[Level]
    lone_calls: set[Call]  # Those that the other run never makes, or makes less often.
    parting: int | None = None  # One of the levels.
    reason: str = ""


def aligned(x: Transcript | None, y: Transcript | None) -> Alignment:
    x_steps, y_steps = (run.steps if run else [] for run in (x, y))
    levels = list(_levels(x_steps, y_steps, (_content, _actor)))
    if not (x and y and x.has_messages and y.has_messages):
        return Alignment(levels, set())
    lone = {*_lone_calls(x_steps, y_steps), *_lone_calls(y_steps, x_steps)}

    def lone_tools(level: Level) -> list[str]:
        return [call.tool for step in level if step for call in step.calls if call in lone]

    # Two runs hardly ever use the same words, so wording counts only where nothing else differs.
    for reason, differs in (
        ("a call of {} that only one of them makes", lone_tools),
        ("their answers differ", _answers_differ),
        ("the first reply that differs", _replies_differ),
    ):
        for number, level in enumerate(levels):
            if differs(level):
                return Alignment(levels, lone, number, reason.format(*lone_tools(level)))
    return Alignment(levels, lone)


def _levels(
    x: Sequence[Step], y: Sequence[Step], keys: Sequence[Callable[[Step], Hashable]]
) -> Iterator[Level]:
    """Steps that match by the first key are level. Those between are matched by the next."""
    if not (keys and x and y):
        yield from zip_longest(x, y)
        return
    matcher = SequenceMatcher(None, [*map(keys[0], x)], [*map(keys[0], y)])
    for tag, x_start, x_end, y_start, y_end in matcher.get_opcodes():
        yield from _levels(x[x_start:x_end], y[y_start:y_end], () if tag == "equal" else keys[1:])


def _content(step: Step) -> Hashable:
    return tuple(sorted(map(_action, step.calls))) or (step.title, *step.texts)


def _actor(step: Step) -> Hashable:
    if step.kind in ("pass", "fail", "unreadable"):
        return "verdict"
    return frozenset(call.tool for call in step.calls) or (step.agent or step.title, step.round)


def _action(call: Call) -> tuple[str, str]:
    """The order and spacing of a call's arguments make no difference to the tool."""
    try:
        return call.tool, json.dumps(json.loads(call.arguments), sort_keys=True)
    except (ValueError, RecursionError):
        return call.tool, call.arguments.strip()


def _lone_calls(own: Sequence[Step], other: Sequence[Step]) -> Iterator[Call]:
    unmatched = Counter(_action(call) for step in other for call in step.calls)
    for call in (call for step in own for call in step.calls):
        unmatched[action := _action(call)] -= 1
        if unmatched[action] < 0:
            yield call


def _answers_differ(level: Level) -> bool:
    return len({step.answer for step in level if step and step.answer}) > 1


def _replies_differ(level: Level) -> bool:
    """What was said, whoever said it. A prompt is set-up, and no action of the run's."""
    x, y = (
        (step.texts, [*map(_action, step.calls)]) if step and step.kind != "prompt" else None
        for step in level
    )
    return x != y
