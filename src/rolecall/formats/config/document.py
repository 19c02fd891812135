"""Reads YAML without its traps, and finds the line of a key."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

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
