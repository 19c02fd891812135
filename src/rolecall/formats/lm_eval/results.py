"""What is kept of a results file: a record for each task that was run."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from rolecall.formats.shared.outlines import folder_key, mentions
from rolecall.formats.shared.settings import outline_settings, without_hosts
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, dig
from rolecall.intake.records import Fields
from rolecall.intake.source import without_compression

_STAMP = re.compile(r"(.*?)(?:_(\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d(?:\.\d+)?))?\.jsonl?")
# In the order in which the harness looks for the model's name.
_MODEL_KEYS = ("peft", "delta", "pretrained", "model", "path", "engine")
_SEEDS = ("random_seed", "numpy_seed", "torch_seed", "fewshot_seed")
# Arguments that say how fast the model runs, or where.
_INCIDENTAL = re.compile(
    r"batch_size|parallel|gpu|device|num_concurrent|max_retries|timeout|trust_remote|_dir$|^seed$"
)


def split_name(path: PurePosixPath) -> Fields:
    """The stamp is all that joins a samples file to its results."""
    parts = _STAMP.fullmatch(path.name)
    stem, stamp = parts.groups() if parts else (path.stem, None)
    return {"folder": folder_key(path.parent), "stem": stem, "stamp": stamp}


def rest_of_launch(file: Path) -> list[Path]:
    """The samples of a results file, or the results of a launch's only samples file."""
    if not (stamp := split_name(PurePosixPath(without_compression(file.name)))["stamp"]):
        return []
    others = [it for it in file.parent.glob(f"*_{stamp}.json*") if it != file]
    if not file.name.startswith("samples_"):
        samples = [it for it in others if it.name.startswith("samples_")]
        return samples if mentions(file, rb'"results"') else []
    return others if len(others) == 1 and mentions(others[0], rb'"n-shot"') else []


def outline_results(document: Fields, path: PurePosixPath) -> Iterator[Fields]:
    if not all(isinstance(document.get(key), dict) for key in ("results", "configs")):
        return
    config = as_object(document.get("config"))
    arguments = _arguments(config.get("model_args"))
    named = next(filter(None, map(arguments.get, _MODEL_KEYS)), None)
    model = document.get("model_name") or named or config.get("model")
    own = {key: it for key, it in arguments.items() if it != model and not _INCIDENTAL.search(key)}
    shared = {
        "backend": config.get("model"),
        "harness_version": document.get("lm_eval_version"),
        "chat_template": bool(document["chat_template"]) if "chat_template" in document else None,
        "template": document.get("chat_template_sha"),
        "system_instruction": document.get("system_instruction_sha"),
        "fewshot_as_multiturn": document.get("fewshot_as_multiturn"),
    }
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
            "n_planned": dig(document, "n-samples", task, "effective"),
            "filters": [it.get("name") for it in as_objects(definition.get("filter_list"))],
            "scores": list(_scores(document, task, group, definition)),
            "settings": outline_settings(
                own,
                shared,
                _arguments(config.get("gen_kwargs")) if is_generated else None,
                _task_settings(document, task, definition),
            ),
        }


def _arguments(given: Any) -> Fields:
    """They are `a=1,b=2` up to version 0.4.9, and an object later."""
    if isinstance(given, str):
        return {key.strip(): value for key, value in re.findall(r"(?:^|,)([\w ]+)=([^,]*)", given)}
    return as_object(given)


def _task_settings(document: Fields, task: str, definition: Fields) -> Fields:
    prompt = [definition.get(key) for key in ("description", "doc_to_text", "doc_to_choice")]
    return as_object(definition.get("generation_kwargs")) | {
        "num_fewshot": dig(document, "n-shot", task),
        "data_version": dig(document, "versions", task),
        "repeats": definition.get("repeats"),
        # A function is logged with its address in memory.
        "prompt": re.sub(r" at 0x\w+", "", str(prompt)),
    }


def _group(document: Fields, task: str) -> str | None:
    """The widest group that the harness gives a figure for, or else the nearest."""
    members = as_object(document.get("group_subtasks"))
    parents = {str(it): group for group, listed in members.items() for it in as_list(listed)}
    groups: list[str] = []
    while (task := parents.pop(task, "")) != "":
        groups.append(task)
    scored = [
        it for it in groups if any("," in key for key in as_object(document["results"].get(it)))
    ]
    return next(iter(scored[::-1] + groups), None)


def _scores(document: Fields, task: str, group: str | None, definition: Fields) -> Iterator[Fields]:
    metrics = {str(it.get("metric")): it for it in as_objects(definition.get("metric_list"))}
    for name, value in as_object(document["results"].get(task)).items():
        metric, comma, _ = name.partition(",")
        if comma and not metric.endswith("_stderr"):
            direction = dig(document, "higher_is_better", task, metric)
            declared = metrics.get(metric, {})
            yield {
                "name": name,
                "headline": value,
                "group_headline": dig(document, "results", group or "", name),
                "aggregation": str(declared.get("aggregation") or "mean")[:40],
                "higher_is_better": declared.get("higher_is_better", direction),
            }
