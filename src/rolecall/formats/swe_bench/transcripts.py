"""What is kept of a run of mini-swe-agent, SWE-agent or OpenHands."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from rolecall.formats.shared.chat import chat_message, message_text
from rolecall.formats.shared.outlines import folder_key
from rolecall.formats.shared.settings import outline_settings, without_hosts
from rolecall.formats.shared.shapes import as_object, as_objects, as_text, dig, unpacked
from rolecall.formats.swe_bench.reports import patch_digest
from rolecall.intake.records import Fields

_SAMPLING = ("temperature", "top_p", "max_output_tokens", "reasoning_effort")


def outline_transcript(document: Fields, path: PurePosixPath) -> Iterator[Fields]:
    if str(document.get("trajectory_format")).startswith("mini-swe-agent"):
        run = _mini_swe_agent(document)
    elif {"trajectory", "info", "environment"} <= document.keys():
        run = _swe_agent(document)
    elif _is_openhands(document):
        run = _openhands(document, path)
    else:
        return
    instance = document.get("instance_id") or re.sub(r"(\.traj)?(\.json)?$", "", path.name)
    folder = path.parent
    for name in (instance, "trajs"):
        folder = folder.parent if folder.name == name else folder
    yield run | {"outline_of": "transcript", "folder": folder_key(folder), "instance": instance}


def _ending(info: Fields) -> Fields:
    return {
        "exit_status": info.get("exit_status"),
        "patch": patch_digest(info.get("submission")),
        "cost": dig(info, "model_stats", "instance_cost"),
        "n_calls": dig(info, "model_stats", "api_calls"),
    }


def _mini_swe_agent(document: Fields) -> Fields:
    info, messages = as_object(document.get("info")), as_objects(document.get("messages"))
    agent, model = as_object(dig(info, "config", "agent")), dig(info, "config", "model")
    usages = [
        as_object(dig(it, "extra", "response", "usage") or it.get("usage")) for it in messages
    ]
    limits = {key: agent.get(key) for key in ("step_limit", "cost_limit")}
    prompt = [agent.get("system_template"), agent.get("instance_template")]
    name = without_hosts(dig(model, "model_name"))
    return _ending(info) | {
        "agent": "mini-swe-agent",
        "agent_version": info.get("mini_version"),
        "model": name,
        "actor": name,
        "settings": outline_settings(
            dig(model, "model_kwargs"), limits, {"prompt": prompt if any(prompt) else None}
        ),
        "question": _task(agent.get("instance_template"), messages),
        "input_tokens": [it.get("prompt_tokens", it.get("input_tokens")) for it in usages],
        "output_tokens": [it.get("completion_tokens", it.get("output_tokens")) for it in usages],
        "messages": [_mini_message(message, info) for message in messages],
    }


def _task(template: Any, messages: list[Fields]) -> str | None:
    """The issue, cut out of the prompt, so that it is the same whatever the template."""
    first = next((chat_message(it)["text"] for it in messages if it.get("role") == "user"), None)
    around = re.search(r"([^}]*)\{\{ ?task ?\}\}([^{]*)", str(template))
    if not (first and around and around[1] in first):
        return None
    rest = str(first).partition(around[1])[2] if around[1] else str(first)
    return rest.rpartition(around[2].rstrip())[0] if around[2].strip() else rest


def _mini_message(message: Fields, info: Fields) -> Fields:
    # The Responses API logs a reply under `output`, and gives it no role.
    if "role" not in message and "output" in message:
        role = "tool" if message.get("type") == "function_call_output" else "assistant"
        message = message | {"role": role, "content": message["output"]}
    fields = chat_message(message)
    if fields["role"] == "exit" and info.get("exit_status") != "Submitted":
        fields["text"] = as_text(info.get("exit_status"))  # An exception may quote a key or a host.
    choices = as_objects(dig(message, "extra", "response", "choices"))
    return fields | {
        "timestamp": _utc(dig(message, "extra", "timestamp") or message.get("timestamp")),
        "finish_reason": choices[0].get("finish_reason") if choices else None,
    }


def _utc(seconds: Any) -> str | None:
    is_time = isinstance(seconds, int | float) and 0 < seconds < 1e11
    return datetime.fromtimestamp(seconds, UTC).isoformat() if is_time else None


def _swe_agent(document: Fields) -> Fields:
    info, config = as_object(document["info"]), unpacked(document.get("replay_config"))
    model = as_object(dig(config, "agent", "model"))
    limits = {
        "cost_limit": model.get("per_instance_cost_limit"),
        "step_limit": model.get("per_instance_call_limit"),
        "prompt": dig(config, "agent", "templates") and str(dig(config, "agent", "templates")),
    }
    return _ending(info) | {
        "agent": "swe-agent",
        "agent_version": info.get("swe_agent_version"),
        "actor": without_hosts(model.get("name")),
        "settings": outline_settings(
            {key: model.get(key) for key in _SAMPLING}, model.get("completion_kwargs"), limits
        ),
        "question": dig(config, "problem_statement", "text"),
        "input_tokens": [dig(info, "model_stats", "tokens_sent")],
        "output_tokens": [dig(info, "model_stats", "tokens_received")],
        "messages": [
            chat_message(it) | {"agent": it.get("agent") if it.get("role") == "assistant" else None}
            for it in as_objects(document.get("history"))
        ],
    }


def _is_openhands(line: Fields) -> bool:
    """Its other benchmarks write the same lines, with no patch in them."""
    if not {"instance_id", "test_result", "history"} <= line.keys():
        return False
    has_failed = line.get("error") and re.fullmatch(r".+__.+-\d+", str(line["instance_id"]))
    return "git_patch" in as_object(line["test_result"]) or bool(has_failed)


def _openhands(line: Fields, path: PurePosixPath) -> Fields:
    metadata, metrics = as_object(line.get("metadata")), as_object(line.get("metrics"))
    model = as_object(metadata.get("llm_config") or metadata.get("llm"))
    calls = as_objects(metrics.get("token_usages"))
    usages = as_objects([metrics.get("accumulated_token_usage")]) or calls
    attempt = re.search(r"critic_attempt_(\d+)", path.name)
    # Early versions log the history as pairs of an action and what it led to.
    history = line["history"] if isinstance(line["history"], list) else []
    events = [event for it in history for event in as_objects(it if isinstance(it, list) else [it])]
    error = as_text(line.get("error"))
    return {
        "agent": "openhands",
        "actor": without_hosts(model.get("model")),
        "settings": outline_settings(
            {key: model.get(key) for key in _SAMPLING},
            {key: metadata.get(key) for key in ("agent_class", "max_iterations")},
        ),
        "question": dig(line, "instance", "problem_statement"),
        "attempt": int(attempt[1]) if attempt else line.get("attempt"),
        "precedence": 0 if attempt else 1 if "errors" in path.name else 2,
        "exit_status": _kind_of_error(error) if error else "submitted",
        "patch": patch_digest(dig(line, "test_result", "git_patch")),
        "cost": metrics.get("accumulated_cost"),
        "n_calls": len(calls) or None,
        "input_tokens": [it.get("prompt_tokens") for it in usages],
        "output_tokens": [it.get("completion_tokens") for it in usages],
        "messages": list(filter(None, map(_event, events))),
    }


def _kind_of_error(error: str) -> str:
    """The rest of its text may quote a key or a host."""
    if re.search(r"max(imum)?[ _]?(iteration|budget)", error, re.IGNORECASE):
        return "LimitsExceeded"
    return next(iter(re.findall(r"\b\w*(?:Error|Exception|Timeout)\b", error)), "Error")


def _event(event: Fields) -> Fields | None:
    """Version 0 has `action` or `observation` as text; version 1 has a `kind`."""
    action, observation = event.get("action"), event.get("observation")
    role = "assistant" if event.get("source") == "agent" else "user"
    if message := as_object(event.get("llm_message")):
        role, text = message.get("role", role), chat_message(message)["text"]
    elif "system_prompt" in event or action == "system":
        said = dig(event, "system_prompt", "text") or dig(event, "args", "content")
        role, text = "system", as_text(said)
    elif observation and observation != "null":
        content = dig(observation, "content") or event.get("content") or observation
        role, text = "tool", message_text(content, None)
    elif action == "message":
        text = as_text(dig(event, "args", "content") or event.get("message"))
    elif action and action != "null" and role == "assistant":
        call = {"name": event.get("tool_name") or action, "arguments": event.get("args", action)}
        text = message_text(event.get("thought"), [call])
    else:
        return None
    return {"role": role, "text": text}
