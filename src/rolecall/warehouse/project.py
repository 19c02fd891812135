"""Finds the dbt project, in a wheel or in a checkout, and fingerprints it."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from rolecall.errors import RolecallError

_PACKAGE = Path(__file__).resolve().parents[1]
_FOLDERS = ("profiles", "models", "macros", "seeds", "functions", "tests")
_PYTEST = ("tests/python", "tests/integration")
_DISTRIBUTIONS = ("rolecall", "dbt-core", "dbt-duckdb", "duckdb")


def find_project() -> Path:
    """The folder that holds dbt_project.yml and the sample."""
    for folder in (_PACKAGE / "dbt_project", _PACKAGE.parents[1]):
        if (folder / "dbt_project.yml").is_file():
            return folder
    raise RolecallError("This copy of rolecall has no dbt project; install it again.")


def project_fingerprint(project: Path) -> str:
    """Changes with anything, apart from the traces, that could change what dbt builds."""
    # The location counts, because dbt's parse cache holds absolute paths.
    digest = hashlib.sha256(repr([project, *map(version, _DISTRIBUTIONS)]).encode())
    files = [project / "dbt_project.yml"]
    files += sorted(
        file
        for folder in _FOLDERS
        for file in (project / folder).rglob("[!.]*")
        if file.is_file() and not any(file.is_relative_to(project / name) for name in _PYTEST)
    )
    for file in files:
        digest.update(repr((file, hashlib.sha256(file.read_bytes()).digest())).encode())
    return digest.hexdigest()[:16]
