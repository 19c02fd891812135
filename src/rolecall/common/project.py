"""Finds the dbt project, in a wheel or in a checkout, and reads its variables."""

from functools import cache
from pathlib import Path
from typing import Any

from rolecall.common.errors import RolecallError

VERSION = "0.3.0"
# Files that an export writes, and that a build knows a folder by.
SIMULATED_MARK = "SIMULATED.md"
EXPORT_INDEX = "rolecall-export.json"
_PACKAGE = Path(__file__).resolve().parents[1]


def find_project() -> Path:
    """The folder that holds dbt_project.yml and the sample."""
    for folder in (_PACKAGE / "dbt_project", _PACKAGE.parents[1]):
        if (folder / "dbt_project.yml").is_file():
            return folder
    raise RolecallError("This copy of rolecall has no dbt project; install it again.")


@cache
def project_vars() -> dict[str, Any]:
    import yaml  # Not at the top, as `rolecall --help` imports this module.

    text = (find_project() / "dbt_project.yml").read_bytes()
    return dict(yaml.load(text, yaml.CSafeLoader)["vars"])
