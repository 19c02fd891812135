"""What is kept of a results file: a record for each task that was run."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from rolecall.formats.shared.outlines import folder_key, mentions, path_of
from rolecall.formats.shared.settings import all_but, digest, setup, without_hosts
from rolecall.formats.shared.shapes import as_list, as_number, as_object, as_objects, as_text, dig
from rolecall.intake.records import Fields

# What follows the stamp, such as " (1)", marks a copy.
_STAMP = re.compile(r"(.*?)(?:_(\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?)(.*))?\.jsonl?")
# In the order in which the harness looks for the model's name.
_MODEL_KEYS = ("peft", "delta", "pretrained", "model", "path", "engine")
_SEEDS = ("random_seed", "numpy_seed", "torch_seed", "fewshot_seed")
# Arguments that say how fast the model runs, or where.
_INCIDENTAL = re.compile(
    r"batch_size|parallel|gpu|device|num_concurrent|max_retries|timeout|trust_remote|_dir$|^seed$"
)
_WHEREABOUTS = r" at 0x\w+|(?<=<class ')[^']*[/\\]"
# Read under other names, or only saying which documents are run and how figures are worked out.
_NOT_SETTINGS = (
    *("model", "model_args", "gen_kwargs", "limit", "samples", "bootstrap_iters", "device"),
    *("batch_size", "batch_sizes", "model_num_parameters", "task", "task_alias", "tag", "group"),
    *("description", "doc_to_text", "doc_to_choice", "generation_kwargs", "num_fewshot", "repeats"),
    *("metadata", "metric_list", "filter_list", "unsafe_code", "trust_remote_code", "dataset_path"),
)


def split_name(path: PurePosixPath) -> Fields:
    """The stamp is all that joins a samples file to its results."""
    parts = _STAMP.fullmatch(path.name)
    stem, stamp, rest = parts.groups() if parts else (path.stem, None, None)
    return {"folder": folder_key(path.parent), "stem": stem, "stamp": stamp, "is_copy": bool(rest)}


def rest_of_launch(file: Path) -> list[Path]:
    """The samples of a results file, or the results of a launch's only samples file."""
    if not (stamp := split_name(path_of(file.name))["stamp"]):
        return []
    others = [path for path in file.parent.glob(f"*_{stamp}.json*") if path != file]
    if not file.name.startswith("samples_"):
        samples = [path for path in others if path.name.startswith("samples_")]
        return samples if mentions(file, rb'"results"') else []
    return others if len(others) == 1 and mentions(others[0], rb'"n-shot"') else []


def outline_results(document: Fields, path: PurePosixPath) -> Iterator[Fields]:
    if not all(isinstance(document.get(key), dict) for key in ("results", "configs")):
        return
    config = as_object(document.get("config"))
    arguments = _arguments(config.get("model_args"))
    named = next(filter(None, map(arguments.get, _MODEL_KEYS)), None)
    model = document.get("model_name") or named or config.get("model")
    own = {
        key: value
        for key, value in arguments.items()
        if value != model and not _INCIDENTAL.search(key)
    }
    shared = {
        "backend": config.get("model"),
        "harness_version": document.get("lm_eval_version"),
        "chat_template": bool(document["chat_template"]) if "chat_template" in document else None,
        "template": document.get("chat_template_sha"),
        "system_instruction": document.get("system_instruction_sha"),
        "fewshot_as_multiturn": document.get("fewshot_as_multiturn"),
    }
    generation = _arguments(config.get("gen_kwargs"))
    of_launch = digest(setup(own, shared, generation))
    for task, definition in document["configs"].items():
        definition = as_object(definition)
        group = _group(document, task)
        is_generated = definition.get("output_type", "generate_until") == "generate_until"
        yield split_name(path) | {
            "outline_of": "task",
            "task": task,
            "task_group": group,
            "model": without_hosts(model),
            "seeds": str([*map(config.get, _SEEDS), arguments.get("seed")]),
            "of_launch": of_launch,
            "n_planned": as_number(dig(document, "n-samples", task, "effective")),
            "filters": [
                as_text(step.get("name")) for step in as_objects(definition.get("filter_list"))
            ],
            "scores": list(_scores(document, task, group, definition)),
            "settings": setup(
                own,
                shared,
                generation if is_generated else None,
                _task_settings(document, task, definition),
                rest=_portable(all_but(config | definition, *_NOT_SETTINGS)),
                own=rf"({'|'.join(map(re.escape, own))})(\..*)?|template|model_.*",
                conditions="answer_filters|metric_options",
            ),
        }


def _arguments(given: Any) -> Fields:
    """They are `a=1,b=2` up to version 0.4.9, and an object later."""
    if isinstance(given, str):
        return {key.strip(): value for key, value in re.findall(r"(?:^|,)([\w ]+)=([^,]*)", given)}
    return as_object(given)


def _task_settings(document: Fields, task: str, definition: Fields) -> Fields:
    prompt = [definition.get(key) for key in ("description", "doc_to_text", "doc_to_choice")]
    filters = sorted(map(str, as_objects(definition.get("filter_list"))))
    metrics = as_objects(definition.get("metric_list"))
    options = (all_but(one, "metric", "aggregation", "higher_is_better") for one in metrics)
    return as_object(definition.get("generation_kwargs")) | {
        "answer_filters": _portable(" ".join(filters)),
        "metric_options": _portable(" ".join(sorted(map(str, filter(None, options))))),
        "num_fewshot": dig(document, "n-shot", task),
        "data_version": dig(document, "versions", task),
        "repeats": definition.get("repeats"),
        "prompt": _portable(str(prompt)),
    }


def _portable(value: Any) -> Any:
    """A function is logged with its address in memory, and a class with its folder."""
    if isinstance(value, dict):
        return {key: _portable(item) for key, item in value.items()}
    return re.sub(_WHEREABOUTS, "", value) if isinstance(value, str) else value


def _group(document: Fields, task: str) -> str | None:
    """The widest group that the harness gives a figure for, or else the nearest."""
    members = as_object(document.get("group_subtasks"))
    parents = {str(name): group for group, listed in members.items() for name in as_list(listed)}
    groups: list[str] = []
    while (task := parents.pop(task, "")) != "":
        groups.append(task)
    scored = [
        name
        for name in groups
        if any("," in key for key in as_object(document["results"].get(name)))
    ]
    return next(iter(scored[::-1] + groups), None)


def _scores(document: Fields, task: str, group: str | None, definition: Fields) -> Iterator[Fields]:
    metrics = {
        str(entry.get("metric")): entry for entry in as_objects(definition.get("metric_list"))
    }
    for name, value in as_object(document["results"].get(task)).items():
        metric, comma, _ = name.partition(",")
        if comma and not metric.endswith("_stderr"):
            direction = dig(document, "higher_is_better", task, metric)
            declared = metrics.get(metric, {})
            yield {
                "name": name,
                "headline": as_number(value),
                "group_headline": as_number(dig(document, "results", group or "", name)),
                "aggregation": str(declared.get("aggregation") or "mean")[:40],
                "higher_is_better": declared.get("higher_is_better", direction),
            }
