"""FETCHED.yml: which revisions a folder holds. Intake opens no YAML, so a build ignores it."""

from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError

from rolecall.errors import RolecallError

RECORD_NAME = "FETCHED.yml"


class Fetched(BaseModel):
    data_set: str
    revision: str
    commit: str
    credit: str
    licence: str
    licence_on_card: str | None
    n_files: int
    n_bytes: int


class Record(BaseModel):
    study: str
    complete: bool
    host: str
    data_sets: list[Fetched]
    # What fetch put in the folder, and so may replace or remove.
    files: list[str]


def read_record(folder: Path) -> Record | None:
    path = folder / RECORD_NAME
    if not path.exists():
        return None
    try:
        return Record.model_validate(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError) as error:
        raise RolecallError(
            f"{path} is not the record of a fetch; move it away, or name another folder."
        ) from error


def write_record(folder: Path, record: Record) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{RECORD_NAME}"
    text = yaml.safe_dump(record.model_dump(), sort_keys=False, allow_unicode=True, width=100)
    draft.write_text(f"# Written by `rolecall fetch`.\n{text}", encoding="utf-8")
    draft.replace(folder / RECORD_NAME)
