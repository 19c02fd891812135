"""Where a build keeps its files. All lie beside the warehouse, so that a rename can move them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rolecall.common.errors import RolecallError

# DuckDB names a catalog after its file and dbt writes that name into SQL, so the staged file
# has one name, whatever the warehouse is called.
CATALOG = "rolecall"


@dataclass(frozen=True)
class Layout:
    db: Path  # Absolute, with links resolved: a link stays, and its target is replaced.

    @property
    def work(self) -> Path:
        return self.db.with_name(f"{self.db.name}.work")

    @property
    def text(self) -> Path:
        """Unlike the working folder, it is part of the warehouse."""
        return self.db.with_name(f"{self.db.name}.text")

    @property
    def lock(self) -> Path:
        return self.work / "build.lock"

    @property
    def landing(self) -> Path:
        return self.work / "landing"

    @property
    def plans(self) -> Path:
        """In place of the user's cache. Hidden, as we may lie inside the trace folder."""
        return self.work / ".plans"

    @property
    def last_build(self) -> Path:
        return self.work / ".last_build.json"

    @property
    def scratch(self) -> Path:
        """Emptied before and after every build."""
        return self.work / "scratch"

    @property
    def staged(self) -> Path:
        return self.scratch / f"{CATALOG}.duckdb"

    @property
    def snapshot(self) -> Path:
        return self.scratch / "snapshot.duckdb"

    @property
    def failed(self) -> Path:
        return self.db.with_name(f"{self.db.stem}.failed.duckdb")

    def previous(self, number: int) -> Path:
        """A name for a replaced warehouse that another program could still write to."""
        return self.db.with_name(f"{self.db.stem}.previous-{number}.duckdb")


def make_private(folder: Path) -> None:
    """For folders of ours, which hold the text of logs that others may not be allowed to read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(OSError):  # An earlier release made it, perhaps for another user.
        folder.chmod(0o700)


def lock_workspace(layout: Layout, *, is_shared: bool = False) -> BaseFileLock:
    """The system frees the lock of a killed build. `is_shared` lets this process take it again."""
    make_private(layout.work)
    lock = FileLock(layout.lock, thread_local=False, is_singleton=is_shared)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise RolecallError(
            f"Another build is already building {layout.db}; wait for it to finish."
        ) from error
    return lock


def write_ahead_logs(db: Path) -> list[Path]:
    """The files in which DuckDB may hold committed changes that are not yet in `db`."""
    return [db.with_name(db.name + end) for end in (".wal", ".wal.checkpoint", ".wal.recovery")]
