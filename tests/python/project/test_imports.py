"""Rules for the package's imports. Those inside functions, or only for types, count too."""

import ast
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from rolecall.formats import registered
from support.places import REPO

SOURCE = REPO / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in MODULES else node.module


@pytest.fixture(scope="module")
def imports():
    return {name: set(imported_by(path)) & MODULES.keys() for name, path in MODULES.items()}


@pytest.mark.parametrize("depth", [None, 2], ids=["modules", "top-level packages"])
def test_there_is_no_import_cycle(imports, depth):
    def unit(module):
        return ".".join(module.split(".")[:depth])

    graph = defaultdict(set)
    for module, needs in imports.items():
        graph[unit(module)] |= set(map(unit, needs)) - {unit(module)}
    assert any(graph.values())
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_a_format_imports_no_other_format(imports):
    def format_of(module):
        return re.findall(r"^rolecall\.formats\.(\w+)", module)

    crossings = [
        (module, need)
        for module, needs in imports.items()
        for need in needs
        if format_of(module) and format_of(need) not in ([], format_of(module))
    ]
    assert crossings == []


def test_intake_names_no_format():
    # `mapped` is also plain English, and intake does know that a user's mapping comes first.
    names = re.compile(rf"\b({'|'.join(registered().keys() - {'mapped'})})\b", re.IGNORECASE)
    paths = sorted((SOURCE / "rolecall/intake").glob("*.py"))
    assert paths
    assert [path.name for path in paths if names.search(path.read_text())] == []
