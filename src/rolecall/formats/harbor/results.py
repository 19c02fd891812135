"""What is kept of a job, of its trials and of their configurations."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from rolecall.formats.harbor.terminal_bench import outline_terminal_bench
from rolecall.formats.shared.outlines import folder_key
from rolecall.formats.shared.settings import digest, outline_settings, without_hosts
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, dig
from rolecall.intake.records import Fields

_RESOURCES = ("cpus", "memory_mb", "storage_mb", "gpus")
# Groups of an agent's arguments that are passed on to the model as they are.
_MODEL_ARGUMENTS = ("llm_kwargs", "llm_call_kwargs", "model_kwargs")


def outline_result(document: Fields, path: PurePosixPath) -> Iterator[Fields]:
    folder = path.parent
    if "n_total_trials" in document and "stats" in document:
        yield _job(document) | {"job": folder_key(folder)}
    elif "task_name" in document and "trial_name" in document and "agent_info" in document:
        yield _configuration(as_object(document.get("config")), folder) | _trial(document)
    elif "trial_name" in document and isinstance(document.get("task"), dict):
        yield _configuration(document, folder) | {"outline_of": "started_trial"}
    elif path.name == "config.json" and {"job_name", "agents", "datasets"} & document.keys():
        yield _job_configuration(document) | {"job": folder_key(folder)}
    else:
        yield from outline_terminal_bench(document, path)


def _job(job: Fields) -> Fields:
    headlines = [
        {"key": key, "name": name, "value": value}
        for key, evaluation in as_object(dig(job, "stats", "evals")).items()
        for metrics in as_objects(dig(evaluation, "metrics"))[:1]
        for name, value in metrics.items()
    ]
    return {
        "outline_of": "job",
        "n_trials": job["n_total_trials"],
        "n_retries": dig(job, "stats", "n_retries"),
        "headlines": headlines,
    }


def _job_configuration(config: Fields) -> Fields:
    datasets = as_objects(config.get("datasets"))
    names = [as_list(dataset.get("task_names")) for dataset in datasets]
    lists_its_tasks = all(names) and not any(
        dataset.get("n_tasks") or dataset.get("exclude_task_names") for dataset in datasets
    )
    tasks = [*as_list(config.get("tasks")), *(name for listed in names for name in listed)]
    has_patterns = any(isinstance(task, str) and set(task) & set("*?[") for task in tasks)
    return {
        "outline_of": "job",
        "n_agents": len(as_list(config.get("agents"))) or 1,
        "n_attempts": config.get("n_attempts", 1),
        "n_tasks": len(tasks) if tasks and lists_its_tasks and not has_patterns else None,
    }


def _configuration(config: Fields, folder: PurePosixPath) -> Fields:
    agent, task = as_object(config.get("agent")), as_object(config.get("task"))
    arguments = dict(as_object(agent.get("kwargs")))
    passed_on = [arguments.pop(name, None) for name in _MODEL_ARGUMENTS]
    settings = outline_settings(
        arguments,
        *passed_on,
        {key: agent.get(key) for key in ("env", "skills", "mcp_servers", "import_path")},
        {name: dig(config, "environment", f"override_{name}") for name in _RESOURCES},
        {
            "time_limit": _time_limit(config, agent),
            "extra_instructions": config.get("extra_instructions"),
            "extra_instruction_paths": config.get("extra_instruction_paths"),
            "simulated_user": dig(config, "user_agent", "model_name"),
            "provider": str(agent.get("model_name")).rpartition("/")[0].partition("/")[0],
        },
    )
    return {
        "folder": folder_key(folder),
        "job": folder_key(folder.parent),
        "trial_name": config.get("trial_name"),
        "task": task.get("name") or PurePosixPath(str(task.get("path") or "")).name,
        "dataset": task.get("source"),
        "full_model": without_hosts(agent.get("model_name")),
        "settings": settings,
        "setup_key": digest([agent.get("name"), agent.get("model_name"), settings]),
    }


def _time_limit(config: Fields, agent: Fields) -> str | None:
    """Each task has a limit of its own, which a job multiplies, replaces or caps."""
    if not config:
        return None
    factor = config.get("agent_timeout_multiplier") or config.get("timeout_multiplier") or 1
    seconds = agent.get("override_timeout_sec") or agent.get("max_timeout_sec")
    if not isinstance(factor, int | float):
        return None
    return f"{seconds * factor:g}" if isinstance(seconds, int | float) else f"{factor:g}x"


def _trial(trial: Fields) -> Fields:
    steps = as_objects(trial.get("step_results"))
    usages = as_objects([trial.get("agent_result")]) or _each(steps, "agent_result")
    errors = _each([trial, *steps], "exception_info")
    rewards = as_object(dig(trial, "verifier_result", "rewards"))
    return {
        "outline_of": "trial",
        "trial_id": trial.get("id"),
        "trial_name": trial["trial_name"],
        "task": trial["task_name"],
        "dataset": trial.get("source"),
        "question": trial.get("task_checksum"),
        "agent": dig(trial, "agent_info", "name"),
        "agent_version": _first_line(dig(trial, "agent_info", "version")),
        "model": without_hosts(dig(trial, "agent_info", "model_info", "name")),
        "rewards": [{"name": name, "value": value} for name, value in rewards.items()],
        "is_reward_valid": trial.get("reward_valid"),
        # Its message is left behind: that quotes commands, with their keys.
        "error": errors[0].get("exception_type") if errors else None,
        "steps": [step.get("step_name") for step in steps],
        "input_tokens": [usage.get("n_input_tokens") for usage in usages],
        "output_tokens": [usage.get("n_output_tokens") for usage in usages],
        "costs": [usage.get("cost_usd") for usage in usages],
        "started_at": trial.get("started_at"),
        "ended_at": trial.get("finished_at"),
    }


def _each(owners: list[Fields], key: str) -> list[Fields]:
    return as_objects([owner.get(key) for owner in owners])


def _first_line(text: Any) -> str | None:
    return None if text in (None, "unknown") else str(text).partition("\n")[0]
