"""The steps of `rolecall fetch`: pin the revisions, record them, download, tidy up."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import Report
from rolecall.studies.hub import Hub, RemoteFile, Snapshot, is_intact
from rolecall.studies.sources import DataSet, Fetched, Record, read_record, write_record


@dataclass(frozen=True)
class _Plan:
    data_set: DataSet
    revision: str
    snapshot: Snapshot
    files: list[RemoteFile]

    @property
    def n_bytes(self) -> int:
        return sum(file.size for file in self.files)

    def name_of(self, file: RemoteFile) -> str:
        return PurePosixPath(self.data_set.folder, file.path).as_posix()

    def describe(self) -> Fetched:
        return Fetched(
            data_set=self.data_set.repo_id,
            revision=self.revision,
            commit=self.snapshot.commit,
            credit=self.data_set.credit,
            licence=self.data_set.licence,
            licence_on_card=self.snapshot.card_licence,
            n_files=len(self.files),
            n_bytes=self.n_bytes,
        )


def fetch(
    study: str, revisions: dict[DataSet, str], folder: Path, hub: Hub, report: Report
) -> Record:
    earlier = read_record(folder)
    if earlier and earlier.study != study:
        raise RolecallError(f"{folder} holds the {earlier.study} study; name another folder.")
    plans = [_plan(hub, data_set, revision) for data_set, revision in revisions.items()]
    wanted = {plan.name_of(file): file for plan in plans for file in plan.files}
    ours = set(filter(_stays_inside, earlier.files if earlier else []))
    for name in sorted(wanted.keys() - ours):
        _require_no_clash(folder / name, wanted[name])

    record = Record(
        study=study,
        complete=False,
        host=hub.host,
        data_sets=[plan.describe() for plan in plans],
        files=sorted(ours | wanted.keys()),
    )
    write_record(folder, record)
    for plan in plans:
        _download(hub, plan, folder, report)
    # What only an earlier revision had would be built as if it were part of this one.
    for name in ours - wanted.keys():
        (folder / name).unlink(missing_ok=True)
    record = record.model_copy(update={"complete": True, "files": sorted(wanted)})
    write_record(folder, record)
    return record


def _plan(hub: Hub, data_set: DataSet, revision: str) -> _Plan:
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
    return _Plan(data_set, revision, snapshot, files)


def _stays_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts and "\\" not in name


def _require_no_clash(path: Path, file: RemoteFile) -> None:
    """A file that fetch did not write may be replaced only by its very bytes."""
    if path.exists() and not (path.is_file() and file.sha256 and is_intact(path, file)):
        raise RolecallError(
            f"{path} exists and would be overwritten; move it away, or name another folder."
        )


def _download(hub: Hub, plan: _Plan, folder: Path, report: Report) -> None:
    step = f"Fetching {plan.data_set.repo_id} ({plan.n_bytes / 1e6:,.1f} MB)"
    done, total = 0, plan.n_bytes

    def on_bytes(n_bytes: int) -> None:
        report(step, min(done + n_bytes, total), total)

    on_bytes(0)
    for file in plan.files:
        hub.download(plan.snapshot, file, folder / plan.data_set.folder, on_bytes)
        done += file.size
        on_bytes(0)
