"""What is kept of a log's header. Its settings are what Inspect's task identifier covers."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

import orjson

from rolecall.formats.shared.settings import WORD, all_but, digest, is_private, redacted
from rolecall.formats.shared.shapes import (
    as_list,
    as_number,
    as_object,
    as_objects,
    as_text,
    as_time,
    dig,
)
from rolecall.intake.records import Fields

LIMITS = (
    *("message_limit", "token_limit", "token_limit_type", "turn_limit"),
    *("time_limit", "working_limit", "cost_limit"),
)
# What Inspect's identifier leaves out, and the seed: evals that differ only in it are repeats.
_NO_PART_OF_THE_SETUP = {
    *("max_retries", "timeout", "attempt_timeout", "stream_idle_timeout", "max_connections"),
    *("adaptive_connections", "batch", "cache", "cache_prompt", "seed"),
}
# A solver of one's own may mean anything by these.
_OF_GENERATION_ONLY = {"max_retries", "timeout", "attempt_timeout", "batch"}
# These choose the samples, schedule them, or say what is shown, kept and done after an error.
_HOW_IT_IS_RUN = (
    *("limit", "sample_id", "sample_shuffle", "epochs", "epochs_reducer", "max_samples"),
    *("max_tasks", "max_subprocesses", "max_sandboxes", "max_dataset_memory", "sandbox_cleanup"),
    *("fail_on_error", "continue_on_fail", "score_display", "trace", "notification", "checkpoint"),
    *("acp_server", "sandbox_prebuilt"),
)
# Not `customer_support` or `user_intent`, which serve the user.
_USER_ROLE = re.compile(
    r"(?i)(^|[_-])(user|customer|simulator)($|[_-](?!support|service|care|help|assistant|intent))"
)
_LONGEST_VALUE = 40
_SORTED = orjson.OPT_SORT_KEYS
# From cause to effect: an argument of the task may choose the solver, and that its limits.
_KINDS = (
    *("argument", "solver", "parameter", "model_argument", "generation", "limit", "measurement"),
    *("file", "folder", "other"),
)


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


def outline_settings(header: Fields, folder: str) -> list[Fields]:
    settings: dict[str, Fields] = {}
    for kind, name, logged in _settings(header, folder):
        if logged is None or is_private(name, logged):
            continue
        value = spelled(redacted(logged, name))
        # An argument of the task often bears the name of the setting that it fills.
        if settings.get(name, {}).get("value") != value:
            name = f"{kind}.{name}" if name in settings else name
            settings[name] = setting_row(kind, name, value)
    return list(settings.values())


def setting_row(kind: str, name: str, value: str) -> Fields:
    return {"kind": kind, "tier": _KINDS.index(kind), "name": name, "value": value}


def _settings(header: Fields, folder: str) -> Iterator[tuple[str, str, Any]]:
    spec, plan = as_object(header.get("eval")), as_object(header.get("plan"))
    for name, value in as_object(spec.get("task_args")).items():
        yield "argument", name, value

    steps = as_objects(plan.get("steps"))
    names = [str(step.get("solver")).removeprefix("inspect_ai/") for step in steps]
    yield "solver", "solver", "+".join(names) or spec.get("solver")
    for number, (name, step) in enumerate(zip(names, steps, strict=True)):
        prefix = f"{name}{names[:number].count(name) + 1}" if name in names[:number] else name
        # Later versions list the defaults among `params`, so only what was passed compares.
        for key, value in as_object(step.get("params_passed", step.get("params"))).items():
            is_own = key in _OF_GENERATION_ONLY and name != "generate"
            if is_own or key not in _NO_PART_OF_THE_SETUP:
                yield "parameter", f"{prefix}.{key}", value

    config = as_object(spec.get("model_generate_config")) | as_object(plan.get("config"))
    for name, value in _generation(config).items():
        yield "parameter" if name == "system_message" else "generation", name, value
    for name, value in _connection(spec.get("model_args")).items():
        yield "model_argument", name, value
    for role, models in as_object(spec.get("model_roles")).items():
        yield from _role_settings(role, as_objects(models) or [as_object(models)])

    for name in LIMITS:
        value = as_object(spec.get("config")).get(name)
        yield "limit", name, None if value == "all" else value
    yield "measurement", "data_version", spec.get("task_version", 0)
    yield "file", "task_file", PureWindowsPath(str(spec.get("task_file") or "")).name or None
    yield "folder", "folder", folder or None
    sandbox = spec.get("sandbox")  # Its type and its file: a pair in older logs, an object later.
    yield "other", "sandbox", next(iter(as_list(sandbox)), None) or dig(sandbox, "type")
    for name, value in all_but(spec.get("config"), *LIMITS, *_HOW_IT_IS_RUN).items():
        yield "other", name, value


def _role_settings(role: str, models: list[Fields]) -> Iterator[tuple[str, str, Any]]:
    name = "simulated_user" if is_user_role(role) else role
    kind = "measurement" if name in ("grader", "simulated_user") else "parameter"
    yield kind, name, "+".join(str(model.get("model")) for model in models)
    for model in models:
        for key, value in (
            _generation(model.get("config")) | _connection(model.get("args"))
        ).items():
            yield kind, f"{name}.{key}", value


def _generation(config: Any) -> Fields:
    return {k: v for k, v in as_object(config).items() if k not in _NO_PART_OF_THE_SETUP}


def _connection(arguments: Any) -> Fields:
    """A provider takes keys and hosts under any name, so only a number or a word is shown."""
    return {
        name: value
        if not isinstance(value, str | list | dict) or WORD.fullmatch(str(value))
        else digest(redacted(value), 6)
        for name, value in as_object(arguments).items()
    }


def is_user_role(role: Any) -> bool:
    return isinstance(role, str) and bool(_USER_ROLE.search(role))


def spelled(value: Any) -> str:
    """One short line, which differs wherever the values do."""
    if isinstance(value, float) and value.is_integer():
        value = int(value) if abs(value) < 2**53 else value
    text = value if isinstance(value, str) else orjson.dumps(value, option=_SORTED).decode()
    if len(text) <= _LONGEST_VALUE and text.isprintable():
        return text
    return f"{' '.join(text[:200].split())[:24]}… {digest(text, 6)}"
