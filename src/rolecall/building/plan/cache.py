"""Keeps compiled plans for all of a user's builds.

A plan is one zip file, renamed into place. So builds need no lock between them, a killed one
leaves nothing that counts, and a damaged plan fails its checksum and is compiled again.
"""

import glob
import hashlib
import json
import os
import re
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from platformdirs import user_cache_path

from rolecall.building.layout import Layout, make_private
from rolecall.building.plan.dbt_process import compile_plan
from rolecall.building.plan.steps import PerPart, Plan, Step
from rolecall.common.project import VERSION
from rolecall.common.terminal import Report
from rolecall.formats import catalogue

MAX_PLANS = 20
_FOLDERS = ("profiles", "models", "macros", "seeds", "functions", "tests")
_PYTEST = ("tests/python/", "tests/integration/")
_VARIABLE = re.compile(r"""env_var\(\s*['"](\w+)""")


def project_fingerprint(project: Path) -> str:
    """Changes with anything, apart from the traces, that could change what is built."""
    names = [
        name
        for folder in _FOLDERS
        for name in glob.glob(f"{folder}/**/*.*", root_dir=project, recursive=True)  # noqa: PTH207
        if not name.startswith(_PYTEST) and (project / name).is_file()
    ]
    files = {name: (project / name).read_bytes() for name in sorted(["dbt_project.yml", *names])}
    # The profile's variables say where to build, which no compiled SQL depends on.
    texts = (it.decode(errors="replace") for name, it in files.items() if "profiles/" not in name)
    variables = {name: os.environ.get(name) for text in texts for name in _VARIABLE.findall(text)}
    compiler = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    inputs = [files, variables, compiler, catalogue().tables, VERSION]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def cache_folder() -> Path:
    return Path(os.environ.get("ROLECALL_CACHE") or user_cache_path("rolecall")) / "plans"


def load_plan(project: Path, key: str, layout: Layout, report: Report) -> tuple[Plan, list[str]]:
    """The project's plan, compiled if no cache has it, and notes for the user."""
    shared, private = (folder / f"{key}.zip" for folder in (cache_folder(), layout.plans))
    shipped = project / "plans" / shared.name  # `make wheel` puts it there.
    if plan := _read(shipped) or _read(shared) or _read(private):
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


def _read(path: Path) -> Plan | None:
    try:
        with ZipFile(path) as archive:
            steps = [Step(**step) for step in json.loads(archive.read("steps.json"))]
            per_part = [PerPart(**it) for it in json.loads(archive.read("per_part.json"))]
            plan = Plan(steps, archive.read("template.duckdb"), per_part)
    except (OSError, BadZipFile, KeyError, zlib.error):
        return None
    with suppress(OSError):  # A read-only cache is still of use.
        os.utime(path)
    return plan


def _write(plan: Plan, path: Path) -> None:
    make_private(path.parent)
    with (
        NamedTemporaryFile(dir=path.parent, suffix=".zip", delete=False) as file,
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr("steps.json", json.dumps([asdict(step) for step in plan.steps]))
        archive.writestr("per_part.json", json.dumps([asdict(it) for it in plan.per_part]))
        archive.writestr("template.duckdb", plan.template)
    Path(file.name).replace(path)
    with suppress(FileNotFoundError):  # Another build is pruning too.
        for unused in sorted(path.parent.glob("*.zip"), key=os.path.getmtime)[:-MAX_PLANS]:
            unused.unlink()
