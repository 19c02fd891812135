"""What is kept of a log's header."""

from collections.abc import Iterator
from typing import Any

from rolecall.formats.inspect.settings import outline_settings, spelled
from rolecall.formats.shared.settings import digest, redacted
from rolecall.formats.shared.shapes import as_number, as_object, as_objects, as_text, as_time, dig
from rolecall.intake.records import Fields


def is_header(header: Fields) -> bool:
    return {"task", "model", "created"} <= as_object(header.get("eval")).keys()


def seconds(logged: Any) -> float:
    """Since 1970, to put things in order. What is not known comes first."""
    return time.timestamp() if (time := as_time(logged)) else 0


def outline_header(header: Fields) -> Fields:
    spec, results = as_object(header.get("eval")), as_object(header.get("results"))
    steps = as_objects(dig(header, "plan", "steps"))
    ids, n_listed = dig(spec, "dataset", "sample_ids"), as_number(results.get("total_samples"))
    if isinstance(ids, list):
        n_listed = len(ids) * (as_number(dig(spec, "config", "epochs")) or 1)
    solver = spec.get("solver") or "+".join(str(step.get("solver")) for step in steps)
    arguments = as_object(redacted(spec.get("task_args")))
    return {
        **header["place"],
        **{key: as_text(spec.get(key)) for key in ("task_id", "task", "task_version", "model")},
        "run_id": as_text(spec.get("eval_id") or spec.get("run_id")),
        "created": seconds(spec.get("created")),
        "status": header.get("status"),
        "arguments": {name: as_text(value) for name, value in arguments.items()},
        "solver": as_text(solver),
        "settings": outline_settings(header, "/".join(header["place"]["path"].split("/")[1:-1])),
        "harness_version": dig(spec, "packages", "inspect_ai"),
        "scorer_options": [
            spelled(redacted(scorer.get("options") or {}))
            for scorer in as_objects(spec.get("scorers"))
        ],
        "cluster": next(_clusters([spec.get("scorers"), spec.get("metrics"), results]), None),
        "merged_logs": [
            as_text(one.get("log")) for one in as_objects(dig(spec, "shards", "ledger"))
        ],
        "attempts": next(filter(None, map(_attempts, steps)), None),
        "n_listed": n_listed,
        "selection": digest(sorted(map(str, ids)) if isinstance(ids, list) else None),
        "n_stopped_early": len(as_objects(dig(results, "early_stopping", "early_stops"))),
        "headline": as_object(results.get("headline")),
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
    accuracy = as_number(dig(metrics.get("accuracy") or metrics.get("mean"), "value"))
    return {key: result.get(key) for key in ("name", "scorer", "reducer")} | {"accuracy": accuracy}
