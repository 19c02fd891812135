"""A results file, which describes one launch, and a leaderboard entry's figures."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from rolecall.formats.shared.outlines import folder_key, path_of
from rolecall.formats.shared.settings import digest, outline_settings, without_hosts
from rolecall.formats.shared.shapes import as_object, as_objects, as_text, dig
from rolecall.formats.tau2.simulations import describe_simulation
from rolecall.intake.json_records import parse_piece
from rolecall.intake.json_values import split_members
from rolecall.intake.records import Fields, Item, Record, SetAside
from rolecall.intake.streams import Stream

# What makes a task the task that it is. Its description and the notes on it do not.
_DEFINITION = ("user_scenario", "ticket", "initial_state", "evaluation_criteria")
_SETTINGS = (
    "max_steps",
    "max_errors",
    "retrieval_config",
    "retrieval_config_kwargs",
    "speech_complexity",
    "audio_native_config",
)


def read_results(stream: Stream) -> Iterator[Item]:
    """A simulation at a time, so that a file that breaks off gives those before the break."""
    launch = path_of(stream.source).as_posix()
    header: Fields = {}
    is_ours = False
    for key, piece in split_members(stream.text(), stream.source.name, "simulations"):
        if key in ("info", "tasks"):
            item = parse_piece(piece._replace(text=b'{"%s":%s}' % (key.encode(), piece.text)))
            header |= item.fields if isinstance(item, Record) else {}
            is_ours = is_ours or _is_info(header.get("info"))
        elif key == "simulations" and piece.text != b"null":
            item = parse_piece(piece)
        elif not key:
            item = SetAside(piece.line, "invalid_json", "unreadable from here on", "")
        else:
            continue
        if isinstance(item, SetAside):
            yield item._replace(excerpt="")
        elif key == "simulations" and (is_ours or _is_simulation(item.fields)):
            yield item._replace(fields=describe_simulation(item.fields, launch))
    if is_ours:
        yield Record(1, _describe_launch(header, launch))


def outline_submission(entry: Fields, path: PurePosixPath) -> Iterator[Fields]:
    figures = [
        {
            "domain": domain,
            "percent": as_text(dig(result, "pass_1")),
            "file": as_text(dig(entry, "trajectory_files", domain)),
        }
        for domain, result in as_object(entry.get("results")).items()
    ]
    if figures and "model_name" in entry:
        yield {"outline_of": "submission", "folder": folder_key(path.parent), "figures": figures}


def _is_info(info: Any) -> bool:
    return {"agent_info", "environment_info"} <= as_object(info).keys()


def _is_simulation(record: Fields) -> bool:
    return {"task_id", "termination_reason", "reward_info"} <= record.keys()


def _describe_launch(header: Fields, launch: str) -> Fields:
    info = header["info"]
    agent = as_object(info["agent_info"])
    # A voice agent's model is not the one under `agent_info`.
    model = dig(info, "audio_native_config", "model") or agent.get("llm")
    return {
        "outline_of": "launch",
        "launch": launch,
        "domain": as_text(dig(info, "environment_info", "domain_name")),
        "agent": as_text(agent.get("implementation")),
        "model": without_hosts(model),
        "seed": as_text(info.get("seed")),
        "n_trials": info.get("num_trials"),
        "settings": outline_settings(
            {name: info.get(name) for name in _SETTINGS}, agent.get("llm_args")
        ),
        "conditions": _conditions(info),
        "tasks": [_describe_task(task) for task in as_objects(header.get("tasks"))],
    }


def _conditions(info: Fields) -> list[Fields]:
    """What belongs to the benchmark and not to the agent."""
    user = as_object(info.get("user_info"))
    # A solo run names a model for its user, which never speaks.
    if user.get("implementation") == "dummy_user":
        user = {"llm": "none"}
    settings = {
        "kind": user.get("implementation"),
        "guidelines": user.get("global_simulation_guidelines"),
        "persona": user.get("persona_config"),
        **as_object(user.get("llm_args")),
    }
    policy = dig(info, "environment_info", "policy")
    named = {
        "simulated_user": (without_hosts(user.get("llm")) or "").rpartition("/")[2],
        "harness_version": (as_text(info.get("git_commit")) or "")[:7],
        "policy": policy and digest(policy),
    }
    return [
        *({"name": name, "value": value} for name, value in named.items() if value),
        *outline_settings({"simulator": settings}),
    ]


def _describe_task(task: Fields) -> Fields:
    definition = _without_blanks({key: task.get(key) for key in _DEFINITION})
    return {
        "id": as_text(task.get("id")),
        "question": digest(definition) if definition else None,
        "is_unchecked": task.get("evaluation_criteria", True) is None,
    }


def _without_blanks(value: Any) -> Any:
    """Each version adds optional fields, which change no task that leaves them empty."""
    if isinstance(value, list):
        return list(map(_without_blanks, value))
    if not isinstance(value, dict):
        return value
    return {key: _without_blanks(it) for key, it in value.items() if it not in (None, [], {})}
