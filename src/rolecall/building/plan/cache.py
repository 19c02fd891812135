"""Keeps compiled plans for all of a user's builds.

A plan is one zip file, renamed into place. So builds need no lock between them, a killed one
leaves nothing that counts, and a damaged plan fails its checksum and is compiled again.
"""

import hashlib
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson
from platformdirs import user_cache_path

from rolecall.building.layout import Layout, make_private
from rolecall.building.plan.dbt_process import compile_plan
from rolecall.building.plan.steps import PerPart, Plan, Step
from rolecall.common.project import VERSION
from rolecall.common.terminal import Report
from rolecall.formats import catalogue

MAX_PLANS = 20
_FOLDERS = ("profiles", "models", "macros", "seeds", "functions", "tests")
_PYTEST = ("python", "integration")  # Folders of tests/.
_VARIABLE = re.compile(rb"""env_var\(\s*['"](\w+)""")


def project_fingerprint(project: Path) -> str:
    """Changes with anything, apart from the traces, that could change what is built."""
    digest = hashlib.sha256(repr([VERSION, catalogue().tables]).encode())
    compiler = sorted(Path(__file__).parent.glob("*.py"))
    for name in ["dbt_project.yml", *sorted(_project_files(project))]:
        with open(f"{project}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 (twice as quick)
            content = file.read()
        # The profile's variables say where to build, which no compiled SQL depends on.
        variables = [] if name.startswith("profiles/") else _VARIABLE.findall(content)
        values = [os.environ.get(variable.decode()) for variable in variables]
        digest.update(repr([name, len(content), values]).encode() + content)
    digest.update(b"".join(path.read_bytes() for path in compiler))
    return digest.hexdigest()[:16]


def _project_files(project: Path) -> Iterator[str]:
    for top in _FOLDERS:
        for folder, below, names in os.walk(project / top, followlinks=True):
            place = os.path.relpath(folder, project)
            if place == "tests":
                below[:] = set(below).difference(_PYTEST)
            yield from (f"{place}/{name}" for name in names if not name.startswith("."))


def cache_folder() -> Path:
    return Path(os.environ.get("ROLECALL_CACHE") or user_cache_path("rolecall")) / "plans"


def load_plan(project: Path, key: str, layout: Layout, report: Report) -> tuple[Plan, list[str]]:
    """The project's plan, compiled if no cache has it, and notes for the user."""
    shared, private = (folder / f"{key}.zip" for folder in (cache_folder(), layout.plans))
    shipped = project / "plans" / shared.name  # `make wheel` puts it there.
    if plan := _read(shipped, is_cached=False) or _read(shared) or _read(private):
        return plan, []
    report("Compiling the SQL into the cache; later builds skip this", 0, 0)
    plan = compile_plan(project, layout.scratch)
    try:
        _write(plan, shared)
    except OSError as error:
        _write(plan, private)
        return plan, [
            f"The cache {shared.parent} cannot be written ({error.strerror}), so each new "
            "warehouse compiles the SQL again. Set ROLECALL_CACHE to a folder that can."
        ]
    return plan, []


def _read(path: Path, *, is_cached: bool = True) -> Plan | None:
    try:
        with ZipFile(path) as archive:
            steps = [Step(**step) for step in orjson.loads(archive.read("steps"))]
            per_part = [PerPart(**model) for model in orjson.loads(archive.read("per_part"))]
            plan = Plan(steps, archive.read("small"), archive.read("usual"), per_part)
    except (OSError, BadZipFile, KeyError, zlib.error):
        return None
    if is_cached:  # The least recently used are pruned.
        with suppress(OSError):  # A read-only cache is still of use.
            os.utime(path)
    return plan


def _write(plan: Plan, path: Path) -> None:
    make_private(path.parent)
    with (
        NamedTemporaryFile(dir=path.parent, suffix=".zip", delete=False) as file,
        ZipFile(file, "w") as archive,
    ):
        archive.writestr("steps", orjson.dumps(plan.steps), ZIP_DEFLATED)
        archive.writestr("per_part", orjson.dumps(plan.per_part))
        archive.writestr("small", plan.small_template)
        archive.writestr("usual", plan.usual_template)
    Path(file.name).replace(path)
    with suppress(FileNotFoundError):  # Another build is pruning too.
        for unused in sorted(path.parent.glob("*.zip"), key=os.path.getmtime)[:-MAX_PLANS]:
            unused.unlink()
