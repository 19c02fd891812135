"""An eval's set-up as named settings: what Inspect's task identifier covers, without secrets."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

import orjson

from rolecall.formats.shared.settings import WORD, all_but, digest, is_private, redacted
from rolecall.formats.shared.shapes import as_list, as_object, as_objects, dig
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
# These choose the samples, schedule them, or say what is shown, kept and done after an error.
_HOW_IT_IS_RUN = (
    *("limit", "sample_id", "sample_shuffle", "epochs", "epochs_reducer", "max_samples"),
    *("max_tasks", "max_subprocesses", "max_sandboxes", "max_dataset_memory", "sandbox_cleanup"),
    *("fail_on_error", "continue_on_fail", "score_display", "trace", "notification", "checkpoint"),
    *("acp_server", "sandbox_prebuilt"),
)
_USER_ROLE = re.compile(r"(?i)(^|[_-])(user|customer|simulator)($|[_-])")
_LONGEST_VALUE = 40
_SORTED = orjson.OPT_SORT_KEYS
# From cause to effect: an argument of the task may choose the solver, and that its limits.
_KINDS = (
    *("argument", "solver", "parameter", "model_argument", "generation", "limit", "measurement"),
    *("file", "folder", "other"),
)


def outline_settings(header: Fields, folder: str) -> list[Fields]:
    settings: dict[str, Fields] = {}
    for kind, name, logged in _settings(header, folder):
        if logged is None or is_private(name, logged):
            continue
        value = spelled(redacted(logged, name))
        # An argument of the task often bears the name of the setting that it fills.
        if settings.get(name, {}).get("value") != value:
            name = f"{kind}.{name}" if name in settings else name
            settings[name] = {
                "kind": kind,
                "tier": _KINDS.index(kind),
                "name": name,
                "value": value,
            }
    return list(settings.values())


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
            if key not in _NO_PART_OF_THE_SETUP:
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
