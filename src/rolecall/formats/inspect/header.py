"""What is kept of a log's header."""

from collections.abc import Iterator
from typing import Any

from rolecall.formats.inspect.settings import as_json, digest, outline_settings, spelled
from rolecall.formats.shared.settings import redacted
from rolecall.formats.shared.shapes import as_object, as_objects
from rolecall.intake.records import Fields

_KEPT = ("eval_id", "run_id", "task_id", "created", "task", "task_version", "model")


def is_header(header: Fields) -> bool:
    return {"task", "model", "created"} <= as_object(header.get("eval")).keys()


def outline_header(header: Fields) -> Fields:
    spec, results = as_object(header.get("eval")), as_object(header.get("results"))
    steps = as_objects(as_object(header.get("plan")).get("steps"))
    sample_ids = as_object(spec.get("dataset")).get("sample_ids")
    place = as_object(header.get("place"))
    ledger = as_objects(as_object(spec.get("shards")).get("ledger"))
    early_stops = as_objects(as_object(results.get("early_stopping")).get("early_stops"))
    return {
        **{key: spec.get(key) for key in _KEPT},
        **place,
        "status": header.get("status"),
        "task_args": as_json(redacted(spec.get("task_args"))),
        "solver": spec.get("solver") or "+".join(str(step.get("solver")) for step in steps),
        "settings": outline_settings(header, "/".join(str(place.get("path")).split("/")[1:-1])),
        "harness_version": as_object(spec.get("packages")).get("inspect_ai"),
        "scorers": [
            {"name": scorer.get("name"), "options": spelled(redacted(scorer.get("options") or {}))}
            for scorer in as_objects(spec.get("scorers"))
        ],
        "cluster": next(_clusters([spec.get("scorers"), spec.get("metrics"), results]), None),
        "merged_logs": [entry.get("log") for entry in ledger],
        "attempts": next(filter(None, map(_attempts, steps)), None),
        "n_sample_ids": len(sample_ids) if isinstance(sample_ids, list) else None,
        "selection": digest(sorted(map(str, sample_ids)) if isinstance(sample_ids, list) else None),
        "epochs": as_object(spec.get("config")).get("epochs"),
        "total_samples": results.get("total_samples"),
        "n_stopped_early": len(early_stops),
        "headline": results.get("headline"),
        "results": [_outline_result(result) for result in as_objects(results.get("scores"))],
    }


def _attempts(step: Fields) -> object:
    """How many submissions Inspect's own agents were allowed."""
    params = as_object(step.get("params"))
    given = params.get("attempts") or params.get("max_attempts")
    is_inspects = str(step.get("solver")).removeprefix("inspect_ai/") in ("react", "basic_agent")
    return (given.get("attempts") if isinstance(given, dict) else given) if is_inspects else None


def _clusters(metrics: Any) -> Iterator[str]:
    """The key of `stderr(cluster=...)`. Metrics nest in lists and objects as the task gave them."""
    if isinstance(metrics, dict):
        if isinstance(key := metrics.get("cluster"), str):
            yield key
        metrics = [item for name, item in metrics.items() if name != "metadata"]
    for item in metrics if isinstance(metrics, list) else ():
        yield from _clusters(item)


def _outline_result(result: Fields) -> Fields:
    metrics = as_object(result.get("metrics"))
    accuracy = as_object(metrics.get("accuracy") or metrics.get("mean")).get("value")
    return {key: result.get(key) for key in ("name", "scorer", "reducer")} | {"accuracy": accuracy}
