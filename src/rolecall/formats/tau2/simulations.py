"""One conversation: how it ended, what it used, and who said what."""

from collections.abc import Iterator
from itertools import dropwhile
from operator import not_
from pathlib import PurePosixPath

from rolecall.formats.shared.chat import chat_message
from rolecall.formats.shared.shapes import as_object, as_objects, as_text, dig
from rolecall.formats.tau2.layout import RESULTS_NAME
from rolecall.intake.records import Fields

_AS_LOGGED = ("trial", "start_time", "end_time", "duration", "agent_cost", "user_cost")
_TOKENS = {"input_tokens": "prompt_tokens", "output_tokens": "completion_tokens"}
# A tick's keys start with the speaker's name here, and its messages have this role.
_SPEAKERS = {"user": "user", "agent": "assistant"}


def outline_simulation(simulation: Fields, path: PurePosixPath) -> Iterator[Fields]:
    """One that has a file of its own, in the folder `simulations` of its launch."""
    if {"task_id", "termination_reason"} <= simulation.keys():
        yield describe_simulation(simulation, (path.parent.parent / RESULTS_NAME).as_posix())


def describe_simulation(simulation: Fields, launch: str) -> Fields:
    ticks = as_objects(simulation.get("ticks"))
    logged = [
        it
        for message in as_objects(simulation.get("messages"))
        for it in as_objects(message.get("tool_messages")) or [message]
    ]
    chunks = [
        {"role": role} | as_object(tick.get(f"{speaker}_chunk"))
        for tick in ticks
        for speaker, role in _SPEAKERS.items()
    ]
    parts = as_object(dig(simulation, "reward_info", "reward_breakdown"))
    return {
        **{key: simulation.get(key) for key in _AS_LOGGED},
        "outline_of": "simulation",
        "launch": launch,
        "simulation_id": as_text(simulation.get("id")),
        "task": as_text(simulation.get("task_id")),
        "ending": as_text(simulation.get("termination_reason")),
        "error_type": as_text(dig(simulation, "info", "error_type")),
        "retries": simulation.get("hallucination_retries_used"),
        "reward": as_text(dig(simulation, "reward_info", "reward")),
        "parts": [{"name": name, "value": as_text(value)} for name, value in parts.items()],
        "agent_usage": _usage(logged or chunks, "assistant", are_chunks=not logged),
        "user_usage": _usage(logged or chunks, "user", are_chunks=not logged),
        "messages": [_message(it) for it in logged or _turns(ticks)] or None,
    }


def _usage(messages: list[Fields], role: str, *, are_chunks: bool) -> Fields:
    """Messages without any are scripted at the start, as the greeting is, and are no calls.

    Later on, one leaves the total unknown. Of the chunks of speech, only some have any.
    """
    logged = [it.get("usage") for it in messages if it.get("role") == role]
    calls = list(filter(None, logged) if are_chunks else dropwhile(not_, logged))
    return {
        "n_calls": len(calls) or None,
        **{
            name: counts if None not in (counts := [dig(it, key) for it in calls]) else None
            for name, key in _TOKENS.items()
        },
    }


def _message(message: Fields) -> Fields:
    side = message.get("requestor") or message.get("role")
    raw = as_object(message.get("raw_data"))
    choice = next(iter(as_objects(raw.get("choices"))), raw)
    return chat_message(message) | {
        "agent": "simulated_user" if side == "user" else "agent" if side != "system" else None,
        "timestamp": message.get("timestamp"),
        "finish_reason": choice.get("finish_reason"),
    }


def _turns(ticks: list[Fields]) -> list[Fields]:
    """Speech is logged a fraction of a second at a time. A turn lasts until a pause or a call."""
    turns: list[Fields] = []
    speaking: dict[str, Fields] = {}
    for tick in ticks:
        for speaker, role in _SPEAKERS.items():
            blank = {"role": role, "timestamp": tick.get("timestamp"), "content": ""}
            chunk = as_object(tick.get(f"{speaker}_chunk"))
            words = as_text(chunk.get("content"))
            if words and role not in speaking:
                turns.append(speaking.setdefault(role, blank.copy()))
            if words:
                speaking[role]["content"] += words
            calls = tick.get(f"{speaker}_tool_calls") or chunk.get("tool_calls")
            if calls or not (words or chunk.get("contains_speech")):
                speaking.pop(role, None)
            if calls:
                turns.append(blank | {"tool_calls": calls})
            turns += as_objects(tick.get(f"{speaker}_tool_results"))
    return turns
