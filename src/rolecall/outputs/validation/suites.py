"""The suite files: which rows to look at, and what to expect of them."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import first_line
from rolecall.warehouse.rows import identifier


class Expectation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    description: str
    type: str
    kwargs: dict[str, Any] = {}
    needs: str | None = None

    @property
    def condition(self) -> str:
        """A SQL aggregate over a batch: whether it has enough for a verdict either way."""
        column = self.kwargs.get("column")
        return self.needs or f"count({identifier(str(column)) if column else '*'}) > 0"


class Suite(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    description: str = ""
    rows: str
    expectations: list[Expectation] = Field(min_length=1)

    @property
    def relation(self) -> str:
        return f"(\n{self.rows.strip().rstrip(';')}\n) as suite_rows"


def load_suites(folder: Path) -> list[Suite]:
    paths = sorted([*folder.glob("*.yml"), *folder.glob("*.yaml")])
    if not paths:
        raise RolecallError(f"There is no suite in {folder}: each is a .yml file.")
    if len({path.stem for path in paths}) < len(paths):
        raise RolecallError(f"Two suites in {folder} have one name: rename one.")
    return [_load(path) for path in paths]


def _load(path: Path) -> Suite:
    try:
        document = yaml.safe_load(path.read_bytes())
        if not isinstance(document, dict):
            raise RolecallError(f"{path} is not a suite: it needs `rows` and `expectations`.")
        return Suite.model_validate(document | {"name": path.stem})
    except yaml.YAMLError as error:
        raise RolecallError(f"{path} is not YAML ({' '.join(str(error).split())}).") from error
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise RolecallError(
            f"{path} is not a suite ({where}: {first_line(fault['msg'])})."
        ) from error
