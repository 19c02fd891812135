"""The steps of `rolecall fetch`: pin the revisions, record them, download, tidy up."""

from dataclasses import replace
from pathlib import Path, PurePosixPath

import yaml
from pydantic import BaseModel, ValidationError

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import Report
from rolecall.studies import DataSet
from rolecall.studies.hub import Hub, RemoteFile, Snapshot, is_intact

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


def fetch(
    study: str, revisions: dict[DataSet, str], folder: Path, hub: Hub, report: Report
) -> Record:
    earlier = _read_record(folder)
    if earlier and earlier.study != study:
        raise RolecallError(f"{folder} holds the {earlier.study} study; name another folder.")
    pinned = {data_set: _pin(hub, data_set, revision) for data_set, revision in revisions.items()}
    wanted = {
        PurePosixPath(data_set.folder, file.path).as_posix(): file
        for data_set, snapshot in pinned.items()
        for file in snapshot.files
    }
    ours = set(filter(_stays_inside, earlier.files if earlier else []))
    for name in sorted(wanted.keys() - ours):
        _require_no_clash(folder / name, wanted[name])

    data_sets = [
        Fetched(
            data_set=data_set.repo_id,
            revision=revisions[data_set],
            commit=snapshot.commit,
            credit=data_set.credit,
            licence=data_set.licence,
            licence_on_card=snapshot.card_licence,
            n_files=len(snapshot.files),
            n_bytes=sum(file.size for file in snapshot.files),
        )
        for data_set, snapshot in pinned.items()
    ]
    files = sorted(ours | wanted.keys())
    record = Record(study=study, complete=False, host=hub.host, data_sets=data_sets, files=files)
    _write_record(folder, record)
    for data_set, snapshot in pinned.items():
        _download(hub, snapshot, folder / data_set.folder, report)
    # What only an earlier revision had would be built as if it were part of this one.
    for name in ours - wanted.keys():
        (folder / name).unlink(missing_ok=True)
    record = record.model_copy(update={"complete": True, "files": sorted(wanted)})
    _write_record(folder, record)
    return record


def _pin(hub: Hub, data_set: DataSet, revision: str) -> Snapshot:
    """With only the files that are wanted."""
    snapshot = hub.snapshot(data_set.repo_id, revision)
    files = [file for file in snapshot.files if data_set.wants(file.path)]
    if not any(data_set.is_data(file.path) for file in files):
        raise RolecallError(
            f"{data_set.repo_id} has no {data_set.patterns[0]} at {revision}; "
            "name another revision."
        )
    for file in files:
        if not _stays_inside(file.path):
            raise RolecallError(f"{data_set.repo_id} lists {file.path}, which is not a safe path.")
    return replace(snapshot, files=files)


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and "\\" not in name


def _require_no_clash(path: Path, file: RemoteFile) -> None:
    """A file that fetch did not write may be replaced only by its very bytes."""
    if path.exists() and not (path.is_file() and file.sha256 and is_intact(path, file)):
        raise RolecallError(
            f"{path} exists and would be overwritten; move it away, or name another folder."
        )


def _download(hub: Hub, snapshot: Snapshot, folder: Path, report: Report) -> None:
    done, total = 0, sum(file.size for file in snapshot.files)
    step = f"Fetching {snapshot.repo_id} ({total / 1e6:,.1f} MB)"

    def on_bytes(n_bytes: int) -> None:
        report(step, min(done + n_bytes, total), total)

    on_bytes(0)
    for file in snapshot.files:
        hub.download(snapshot, file, folder, on_bytes)
        done += file.size
        on_bytes(0)


def _read_record(folder: Path) -> Record | None:
    path = folder / RECORD_NAME
    if not path.exists():
        return None
    try:
        return Record.model_validate(yaml.safe_load(path.read_bytes()))
    except (yaml.YAMLError, ValidationError) as error:
        raise RolecallError(
            f"{path} is not the record of a fetch; move it away, or name another folder."
        ) from error


def _write_record(folder: Path, record: Record) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f".{RECORD_NAME}"
    text = yaml.safe_dump(record.model_dump(), sort_keys=False, allow_unicode=True, width=100)
    draft.write_text(f"# Written by `rolecall fetch`.\n{text}", encoding="utf-8")
    draft.replace(folder / RECORD_NAME)
