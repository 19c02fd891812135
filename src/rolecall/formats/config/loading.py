"""Reads the file without the traps of YAML. An error names the line and the key, and the fix."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rolecall.common.errors import RolecallError
from rolecall.formats.config.model import Config
from rolecall.formats.config.naming import Naming
from rolecall.formats.config.values import FILL_IN

_PLAIN = "tag:yaml.org,2002:"


class _Loader(yaml.SafeLoader):
    """A scalar is a number or a flag only if nothing of its spelling is lost.

    YAML 1.1 reads `no` as false, `007` as 7 and `1.10` as 1.1, any of which may name an arm. They
    stay text here, and become numbers or flags only under a key that takes one.
    """

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        kind = node.tag.removeprefix(_PLAIN)
        if isinstance(node, yaml.ScalarNode) and kind in ("bool", "int", "float", "timestamp"):
            return _scalar(node.value)
        return super().construct_object(node, deep)


def _scalar(text: str) -> bool | int | float | str:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", text):
        number = float(text) if "." in text else int(text)
        if str(number) == text:
            return number
    return text


def parse(content: bytes) -> tuple[Any, yaml.Node | None]:
    """The data, and the tree that knows its lines. Raises `yaml.YAMLError`."""
    loader = _Loader(content)
    tree = loader.get_single_node()
    if tree is None:
        return None, None
    _refuse_repeated_keys(tree, set())
    return loader.construct_document(tree), tree


def _refuse_repeated_keys(node: yaml.Node, visited: set[int]) -> None:
    if id(node) in visited or isinstance(node, yaml.ScalarNode):
        return
    visited.add(id(node))
    children = node.value
    if isinstance(node, yaml.MappingNode):
        children = [value for _, value in node.value]
        first: dict[str, yaml.Node] = {}
        for key, _ in node.value:
            earlier = first.setdefault(str(key.value), key)
            if earlier is not key:
                problem = f"`{key.value}` is already given on line {earlier.start_mark.line + 1}"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
    for child in children:
        _refuse_repeated_keys(child, visited)


def locate(tree: yaml.Node | None, place: Sequence[str | int]) -> tuple[int, str]:
    """The line and the spelling of the key at `place`, which may go deeper than the file does."""
    node, line, spelled = tree, tree.start_mark.line if tree else 0, ""
    for step in place:
        if isinstance(step, str):
            spelled += f".{step}"
            pairs = node.value if isinstance(node, yaml.MappingNode) else []
            key, node = next((pair for pair in pairs if pair[0].value == step), (None, None))
            line = key.start_mark.line if key else line
        elif isinstance(node, yaml.SequenceNode) and step < len(node.value):
            spelled += f"[{step}]"
            node = node.value[step]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode) and spelled == ".arms":  # Written by name.
            key, node = node.value[step]
            spelled += f".{key.value}"
            line = key.start_mark.line
    return line + 1, spelled.removeprefix(".")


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
        return "it belongs in an entry of `logs:`" + (
            ", or under a format's name, such as `inspect:`" if name in Naming.model_fields else ""
        )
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
