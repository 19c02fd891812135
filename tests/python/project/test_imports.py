"""Rules for the package's imports. Those inside functions, or only for types, count too."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from rolecall.formats import registered
from support.places import REPO

SOURCE = REPO / "src"
PACKAGES = (
    "common",
    "intake",
    "formats",
    "warehouse",
    "building",
    "outputs",
    "studies",
    "api",
    "cli",
)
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


def test_the_top_level_holds_the_nine_packages_and_the_entry_points():
    names = {module.split(".")[1] for module in MODULES if "." in module}
    assert names == {*PACKAGES, "__main__", "dbt_plugin"}


def test_a_package_imports_only_those_before_it(imports):
    place = {
        module: PACKAGES.index(package)
        for module in MODULES
        if (package := module.removeprefix("rolecall.").split(".")[0]) in PACKAGES
    }
    crossings = [
        (module, need)
        for module in place
        for need in imports[module] & place.keys()
        if place[need] > place[module]
    ]
    assert crossings == []


def test_there_is_no_import_cycle(imports):
    graph = {module: needs - {module} for module, needs in imports.items()}
    assert any(graph.values())
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_a_format_imports_no_other_format(imports):
    def format_of(module):
        return re.findall(r"^rolecall\.formats\.(?!config|shared)(\w+)", module)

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
