"""Where a study's files are and on what terms, and the record of which of them a folder holds."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError

from rolecall.common.errors import RolecallError

# Fetched with the data, because its terms must travel with it.
PAPERWORK = ("README*", "LICENSE*", "NOTICE*", "CITATION*")


@dataclass(frozen=True)
class DataSet:
    repo_id: str
    credit: str
    licence: str
    patterns: tuple[str, ...] = ("*",)
    folder: str = ""  # Below the user's.

    def is_data(self, path: str) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in self.patterns)

    def wants(self, path: str) -> bool:
        return self.is_data(path) or any(fnmatchcase(path, pattern) for pattern in PAPERWORK)


@dataclass(frozen=True)
class Source:
    release: DataSet
    gold: DataSet | None = None


RECORD_NAME = "FETCHED.yml"  # Intake opens no YAML, so it is never taken for a log.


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
