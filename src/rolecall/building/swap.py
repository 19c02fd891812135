"""Replaces the warehouse with the staged file in one rename."""

import os
import shutil
from pathlib import Path

from rolecall.building.carry_over import carry_over
from rolecall.building.layout import Layout, write_ahead_logs
from rolecall.building.previous import move_stray_logs, read_previous, unused_previous
from rolecall.common.errors import RolecallError


def swap_in(layout: Layout, *, is_same_project: bool) -> list[str]:
    """Returns notes for the user. `is_same_project` says that the same SQL built both files."""
    # The old file is read again only now, so that what was made during the build is kept too.
    with read_previous(layout) as previous:
        if previous is None:
            move_stray_logs(layout)
            replace(layout.staged, layout.db)
            return []

        notes = carry_over(previous.connection, layout, is_same_project)
        shutil.copymode(layout.db, layout.staged)
        if not previous.has_writer:
            replace(layout.staged, layout.db)
            return notes

        kept = _keep_for_writer(layout)
        replace(layout.staged, layout.db)
        return [
            *notes,
            "Another program has the old warehouse open for writing. Close and reopen it there: "
            f"until then it sees old data, and what it writes goes to {kept.name}, "
            "which you can otherwise delete.",
        ]


def _keep_for_writer(layout: Layout) -> Path:
    """Gives the old file a second name, or the writer's later work would vanish with it."""
    kept = layout.previous(unused_previous(layout))
    try:
        # Links, not moves: the old warehouse stays whole until the rename.
        for file, link in zip(
            (layout.db, *write_ahead_logs(layout.db)), (kept, *write_ahead_logs(kept)), strict=True
        ):
            if file.exists():
                link.hardlink_to(file)
    except OSError as error:
        raise RolecallError(
            f"Another program has {layout.db} open for writing, and this file system cannot keep "
            "the old file for it; close it there and build again."
        ) from error
    return kept


def replace(source: Path, destination: Path) -> None:
    """Durably renames a closed database over another, whose logs are then of no use."""
    if any(log.exists() for log in write_ahead_logs(source)):
        raise RolecallError(f"DuckDB could not finish writing {source}; is the disk full?")
    _sync(source)
    try:
        source.replace(destination)
    finally:
        # Also on Ctrl-C: DuckDB will not open a file that has another file's log beside it.
        if not source.exists():
            for log in write_ahead_logs(destination):
                log.unlink(missing_ok=True)
    _sync(destination.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
