"""A transcript as one record: an ATIF trajectory, or a plain list of chat messages."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from rolecall.formats.shared.chat import chat_message, message_text
from rolecall.formats.shared.outlines import path_of
from rolecall.formats.shared.settings import digest, without_hosts
from rolecall.formats.shared.shapes import as_object, as_objects, dig
from rolecall.intake.json_records import read_json
from rolecall.intake.records import Fields, Item, Record
from rolecall.intake.streams import Stream

_IN_TRIAL = re.compile(r"(|.*?/)(?:steps/([^/]+)/)?agent/")


def read_transcript(stream: Stream) -> Iterator[Item]:
    path = path_of(stream.source)
    in_trial = _IN_TRIAL.match(str(path))
    place = {
        "path": str(path),
        "folder": in_trial and in_trial[1],
        "step": in_trial and in_trial[2],
    }
    chat: list[Fields] = []
    for item in read_json(stream):
        if not isinstance(item, Record):
            yield item._replace(excerpt="")
        elif str(item.fields.get("schema_version")).startswith("ATIF-v") and "steps" in item.fields:
            yield item._replace(fields=_trajectory(item.fields, path) | place)
        elif in_trial and "role" in item.fields:
            chat.append(item.fields)
        elif in_trial:
            chat += as_objects(item.fields.get("messages"))
    if chat:
        messages = [chat_message(message) for message in chat]
        yield Record(1, {"outline_of": "chat", "messages": messages} | place)


def _trajectory(trajectory: Fields, path: PurePosixPath) -> Fields:
    steps = list(_steps(trajectory, None))
    metrics = [as_object(step.get("metrics")) for _, step in steps]
    linked = [trajectory.get("continued_trajectory_ref")] + [
        reference.get("trajectory_path") for _, step in steps for reference in _references(step)
    ]
    messages = [message for agent, step in steps for message in _messages(agent, step)]
    prompts = [it["text"] or "" for it in messages if it["role"] == "user"]
    return {
        "outline_of": "trajectory",
        "agent": dig(trajectory, "agent", "name"),
        "model": without_hosts(dig(trajectory, "agent", "model_name")),
        "opening": digest(prompts[0].split()) if prompts else None,
        "session_id": trajectory.get("session_id"),
        "continuation": _resolved(path, linked[0]) if linked[0] else None,
        "links": [_resolved(path, name) for name in linked if name],
        "calls": [step.get("llm_call_count", 1) for _, step in steps if step["source"] == "agent"],
        "input_tokens": [it.get("prompt_tokens") for it in metrics],
        "output_tokens": [it.get("completion_tokens") for it in metrics],
        "costs": [it.get("cost_usd") for it in metrics],
        "total_input_tokens": dig(trajectory, "final_metrics", "total_prompt_tokens"),
        "total_output_tokens": dig(trajectory, "final_metrics", "total_completion_tokens"),
        "total_cost": dig(trajectory, "final_metrics", "total_cost_usd"),
        "messages": messages,
    }


def _resolved(path: PurePosixPath, name: object) -> str:
    """An absolute path is one inside the sandbox, or on another machine."""
    linked = PurePosixPath(str(name))
    return posixpath.normpath(path.parent / (linked.name if linked.is_absolute() else linked))


def _steps(trajectory: Fields, parent: str | None) -> Iterator[tuple[str, Fields]]:
    """Each new step with its agent. An embedded sub-agent's follow the step that called it."""
    agent = str(dig(trajectory, "agent", "name") or "agent")
    agent = f"{agent}/subagent" if agent == parent else agent
    waiting = as_objects(trajectory.get("subagent_trajectories"))
    for step in as_objects(trajectory.get("steps")):
        if step.get("is_copied_context"):
            continue
        is_aside = dig(step, "extra", "is_sidechain")
        yield f"{agent}/subagent" if is_aside else agent, {"source": None} | step
        called = [reference.get("trajectory_id") for reference in _references(step)]
        for subagent in [it for it in waiting if it.get("trajectory_id") in called]:
            waiting.remove(subagent)
            yield from _steps(subagent, agent)
    for subagent in waiting:
        yield from _steps(subagent, agent)


def _results(step: Fields) -> list[Fields]:
    return as_objects(dig(step, "observation", "results"))


def _references(step: Fields) -> list[Fields]:
    return [
        it for result in _results(step) for it in as_objects(result.get("subagent_trajectory_ref"))
    ]


def _messages(agent: str, step: Fields) -> Iterator[Fields]:
    calls = [
        {"name": call.get("function_name"), "arguments": call.get("arguments")}
        for call in as_objects(step.get("tool_calls"))
    ]
    is_reply = step["source"] == "agent"
    yield {
        "role": "assistant" if is_reply else step["source"],
        "agent": agent if is_reply else None,
        "timestamp": step.get("timestamp"),
        "text": message_text(step.get("message") or step.get("reasoning_content") or "", calls),
    }
    for result in _results(step):
        if result.get("content") is not None:
            yield {"role": "tool", "text": message_text(result["content"], None)}
