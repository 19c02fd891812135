"""The Data Docs folder, which is replaced whole so that it never mixes two validations."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from rolecall.common.errors import RolecallError

MARK = ".rolecall-data-docs"


def require_replaceable(folder: Path) -> None:
    if folder.exists() and not (folder / MARK).is_file() and any(folder.iterdir()):
        raise RolecallError(
            f"{folder} holds files that `rolecall validate` did not write and was left alone; "
            "name another folder with --docs."
        )


def replace_site(folder: Path, write: Callable[[Path], None]) -> None:
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).touch()
    with tempfile.TemporaryDirectory(dir=folder, prefix=".new-") as scratch:
        write(Path(scratch))
        # Only what the new site has, so that a file that someone added beside it stays.
        for new in Path(scratch).iterdir():
            if (folder / new.name).is_dir():
                shutil.rmtree(folder / new.name)
            new.replace(folder / new.name)
