"""The landing folder: new files are written aside, and move in once everything has passed."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from rolecall.common.errors import RolecallError
from rolecall.intake.jobs import short_hash
from rolecall.intake.memory import MEMORY_FILE
from rolecall.intake.schema import Columns
from rolecall.intake.source import printable

EMPTY = "empty-"  # Starts the name of a file that only gives its table's types.


@contextmanager
def staging_area(landing: Path) -> Iterator[Path]:
    """An empty folder, to be laid out like the landing, which is ours alone meanwhile."""
    staging = landing / ".staging"
    try:
        landing.mkdir(parents=True, exist_ok=True)
        with FileLock(landing / ".lock", timeout=0):
            try:
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir(exist_ok=True)
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except Timeout as error:
        raise RolecallError(f"Another build is writing to {printable(landing)}.") from error
    except OSError as error:
        # Reading a user's file never raises this, so it is the landing that failed.
        cause = os.strerror(error.errno) if error.errno else error
        raise RolecallError(f"Cannot write to {printable(landing)}: {cause}.") from error


def stage_tables(
    landing: Path, staging: Path, tables: dict[str, Columns], rows: dict[str, list[dict[str, Any]]]
) -> list[str]:
    """Give every table one file: its rows if they are given, and else none but its types."""
    parts, written = [], dict[str, Path]()
    for table, columns in tables.items():
        content = rows.get(table, [])
        name = f"{'' if content else EMPTY}{short_hash([columns, content])}.parquet"
        if not is_whole(landing / table / name):
            from rolecall.intake.parquet import write_rows

            path = staging / table / name
            path.parent.mkdir(exist_ok=True)
            if name in written:  # Most tables share their columns.
                shutil.copyfile(written[name], path)
            else:
                write_rows(written.setdefault(name, path), columns, content)
        parts.append(f"{table}/{name}")
    return parts


def is_whole(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-4, os.SEEK_END)
            return file.read() == b"PAR1"
    except OSError:
        return False


def commit(landing: Path, staging: Path, parts: Iterable[str]) -> None:
    """Make `parts` the whole landing. If this is cut short, the next run completes it."""
    wanted = {landing / part for part in parts}
    tables = {path.parent for path in wanted}
    for table in tables:
        if not table.exists():
            (staging / table.name).rename(table)
        for new in (staging / table.name).glob("*"):
            new.replace(table / new.name)
        for stale in set(table.iterdir()) - wanted:
            if stale.is_dir() and not stale.is_symlink():
                shutil.rmtree(stale)
            else:
                stale.unlink()
    # The tables of an earlier release would keep the text of logs that have since been removed.
    for folder in {path.parent for path in landing.glob(f"*/{EMPTY}*.parquet")} - tables:
        shutil.rmtree(folder)
    (staging / MEMORY_FILE).replace(landing / MEMORY_FILE)
