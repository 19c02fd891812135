"""Terminal-Bench 1, the harness before Harbor, in the outlines of Harbor's jobs and trials."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from rolecall.formats.shared.outlines import folder_key
from rolecall.formats.shared.settings import outline_settings, without_hosts
from rolecall.formats.shared.shapes import as_objects
from rolecall.intake.records import Fields


def outline_terminal_bench(document: Fields, path: PurePosixPath) -> Iterator[Fields]:
    folder = path.parent
    if trials := [it for it in as_objects(document.get("results")) if _is_trial(it)]:
        headline = {"name": "mean", "value": document.get("accuracy")}
        yield {"outline_of": "job", "job": folder_key(folder), "headlines": [headline]}
        yield from (_trial(trial, folder) for trial in trials)
    elif _is_trial(document):
        yield _trial(document, folder.parent.parent)  # <run>/<task>/<trial>/results.json
    elif {"run_id", "agent_name", "n_concurrent_trials"} <= document.keys():
        yield _metadata(document) | {"job": folder_key(folder)}


def _is_trial(record: Fields) -> bool:
    return {"trial_name", "task_id", "is_resolved"} <= record.keys()


def _metadata(run: Fields) -> Fields:
    local_name = PurePosixPath(str(run.get("dataset_path") or "")).name
    model = without_hosts(run.get("model_name"))
    provider, _, name = (model or "").partition("/")
    return {
        "outline_of": "job",
        "dataset": run.get("dataset_name") or local_name or None,
        "agent": run["agent_name"],
        "model": name or model,
        "full_model": model,
        "settings": outline_settings(
            run.get("agent_kwargs"),
            {"data_version": run.get("dataset_version"), "provider": name and provider},
        ),
        "n_agents": 1,
        "n_attempts": run.get("n_attempts", 1),
        "n_tasks": run.get("dataset_size") or None,
    }


def _trial(trial: Fields, job: PurePosixPath) -> Fields:
    verdict, failure = trial["is_resolved"], trial.get("failure_mode")
    return {
        "outline_of": "trial",
        "job": folder_key(job),
        "setup_key": "terminal-bench",
        "trial_id": trial.get("id"),
        "trial_name": trial["trial_name"],
        "task": trial["task_id"],
        "question": trial.get("instruction"),
        "rewards": [] if verdict is None else [{"name": "reward", "value": verdict}],
        "error": None if failure in ("unset", "none") else failure,
        # An agent that does not count its tokens logs 0.
        "input_tokens": [trial.get("total_input_tokens") or None],
        "output_tokens": [trial.get("total_output_tokens") or None],
        "started_at": trial.get("trial_started_at"),
        "ended_at": trial.get("trial_ended_at"),
    }
