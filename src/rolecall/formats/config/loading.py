"""Reads and validates the file. An error names the line and the key, and suggests the fix."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rolecall.common.errors import RolecallError
from rolecall.formats.config.document import locate, parse
from rolecall.formats.config.model import Config
from rolecall.formats.config.values import FILL_IN

# What people call a key, where spelling would not lead to it.
_SYNONYMS = {
    "problem": ("id", "task", "task_id", "problem_uid"),
    "outcome": ("score", "correct", "grade", "reward", "result", "success"),
    "actor": ("model", "actor_model"),
    "arm": ("condition", "method", "variant"),
    "repeat": ("replicate", "seed", "epoch"),
    "files": ("glob", "path", "pattern"),
    "logs": ("mapping", "mappings", "sources"),
    "at_least": ("threshold", "min"),
    "value": ("constant", "const"),
}


def read_config(path: Path, model: type[Config]) -> Config:
    try:
        data, tree = parse(path.read_bytes())
    except OSError as error:
        raise RolecallError(f"The config file {path} cannot be read: {error.strerror}.") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise RolecallError(_not_yaml(path, error)) from error
    try:
        return model.model_validate({} if data is None else data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is what needs the fix.
        first = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        line, key = locate(tree, first["loc"])
        where = f"{path}, line {line}" + (f", at `{key}`" if key else "")
        raise RolecallError(f"{where}: {_explain(model, first)}.") from error


def _not_yaml(path: Path, error: Exception) -> str:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return f"{path} is not YAML: {' '.join(str(error).split())}."
    mark = error.problem_mark
    advice = ""
    if "'\\t'" in str(error.problem):
        advice = "; indent with spaces"
    elif error.context or "alias" in str(error.problem):
        advice = "; check the indentation, and put quotes round a value that starts with { or *"
    return f"{path}, line {mark.line + 1}, is not valid YAML: {error.problem}{advice}."


def _explain(model: type[Config], fault: ErrorDetails) -> str:
    place, given = fault["loc"], fault["input"]
    if FILL_IN in f"{place[-1:]}{given if isinstance(given, str) else ''}":
        return f"replace {FILL_IN}, as the comment above it says"
    match fault["type"]:
        case "extra_forbidden":
            return f"there is no such key; {_suggest(model, place)}"
        case "missing":
            return f"this key is required; add `{place[-1]}:`"
        case "value_error":
            return fault["msg"].removeprefix("Value error, ")
        case "model_type" | "dict_type":
            return f"expected `key: value` lines here, not {given!r:.60}"
        case "tuple_type":
            return f"expected a list here, each item starting with `- `, not {given!r:.60}"
        case "string_type" if given is None:
            return "this key has no value; give it one or remove it"
        case "string_type":
            return f"expected text here, not {given!r:.60}; put quotes round it"
    return f"{fault['msg'].replace('Input should', 'this should', 1)}, not {given!r:.60}"


def _suggest(model: type[Config], place: Sequence[str | int]) -> str:
    name, known = str(place[-1]), _keys_at(model, place[:-1])
    if len(place) == 1 and name in _keys_at(model, ["logs"]):
        return "it belongs in an entry of `logs:`"
    near = [key for key in known if name in _SYNONYMS.get(key, ())]
    near = near or get_close_matches(name.lower(), known, n=1)
    return f"did you mean `{near[0]}`" if near else f"the keys here are {', '.join(known)}"


def _keys_at(section: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    for step in place:
        if isinstance(step, str) and step in section.model_fields:
            section = next(_sections(section.model_fields[step].annotation), section)
    return [field.alias or name for name, field in section.model_fields.items()]


def _sections(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _sections(inner)
