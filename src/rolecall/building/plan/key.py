"""The key under which a project's plan is cached."""

import hashlib
import os
import re
from importlib.metadata import version
from pathlib import Path

from rolecall.formats import catalogue

_FOLDERS = ("profiles", "models", "macros", "seeds", "functions", "tests")
_PYTEST = ("tests/python/", "tests/integration/")
_DISTRIBUTIONS = ("rolecall", "dbt-core", "dbt-duckdb", "duckdb")
_VARIABLE = re.compile(r"""env_var\(\s*['"](\w+)""")


def project_fingerprint(project: Path) -> str:
    """Changes with anything, apart from the traces, that could change what is built."""
    paths = [path for folder in _FOLDERS for path in (project / folder).rglob("[!.]*")]
    files = {
        name: path.read_bytes()
        for path in sorted([project / "dbt_project.yml", *filter(Path.is_file, paths)])
        if not (name := path.relative_to(project).as_posix()).startswith(_PYTEST)
    }
    # The profile's variables say where to build, which no compiled SQL depends on.
    texts = (it.decode(errors="replace") for name, it in files.items() if "profiles/" not in name)
    variables = {name: os.environ.get(name) for text in texts for name in _VARIABLE.findall(text)}
    compiler = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    inputs = [files, variables, compiler, catalogue().tables, *map(version, _DISTRIBUTIONS)]
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]
