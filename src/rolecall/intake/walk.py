"""Finds the data files under a folder, each once, however they are linked."""

import json
import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rolecall.common.errors import RolecallError
from rolecall.intake.memory import MEMORY_FILE
from rolecall.intake.recognition import Catalogue
from rolecall.intake.source import SourceFile, container_of, printable, why_not_opened

SIMULATED_MARK = "SIMULATED.md"
OUR_MARK = ".rolecall"  # In a folder that a build fills, beside its warehouse.
EXPORT_INDEX = "rolecall-export.json"


class _Folder(NamedTuple):
    prefix: str  # Of the names of its files.
    real_path: str
    is_simulated: bool


@dataclass
class Listing:
    root: Path
    # The files to open, by their real path.
    files: dict[str, SourceFile] = field(default_factory=dict)
    # Names that lead to nothing new, each with the reason.
    dead_ends: list[tuple[SourceFile, str]] = field(default_factory=list)
    # Names that may stand for runs, but that cannot be opened.
    unopened: list[tuple[SourceFile, str]] = field(default_factory=list)
    _folders: dict[Path, _Folder] = field(default_factory=dict)

    def _folder(self, path: Path) -> _Folder:
        """Each is looked at once, as it may have thousands of files and folders below it."""
        if path not in self._folders:
            if path == self.root or path == path.parent:
                is_marked = any(map(_is_marked, (path, *path.parents)))
                self._folders[path] = _Folder("", os.path.realpath(path), is_marked)
            else:
                above = self._folder(path.parent)
                self._folders[path] = _Folder(
                    f"{above.prefix}{path.name}/",
                    _real_path(path, above.real_path),
                    above.is_simulated or _is_marked(path),
                )
        return self._folders[path]

    def describe(self, path: Path) -> SourceFile:
        folder = self._folder(path.parent)
        return SourceFile(path, printable(folder.prefix + path.name), folder.is_simulated)

    def add(self, file: SourceFile) -> None:
        path = file.path
        real = _real_path(path, self._folder(path.parent).real_path)
        if path.is_file() and real not in self.files:
            self.files[real] = file
        elif real in self.files:
            self.dead_ends.append((file, f"another link to {self.files[real].name}"))
        elif path.exists():
            self.dead_ends.append((file, "not a regular file"))
        else:
            self.unopened.append((file, "a link that leads to no file"))


def _real_path(path: Path, of_parent: str) -> str:
    return os.path.realpath(path) if path.is_symlink() else os.path.join(of_parent, path.name)  # noqa: PTH118 (far quicker)


def _is_marked(folder: Path) -> bool:
    return os.path.isfile(f"{folder}/{SIMULATED_MARK}")  # noqa: PTH113 (never raises)


def list_files(root: Path, landing: Path, catalogue: Catalogue) -> Listing:
    """The files whose names promise data, and any others that a mapping or a format wants."""
    listing = Listing(root)
    try:
        for path in paths_under(root, landing, catalogue):
            file = listing.describe(path)
            if file.container or catalogue.opens(file):
                listing.add(file)
            elif reason := why_not_opened(file.name):
                skip = catalogue.skip(file)
                passed_over = listing.dead_ends if skip else listing.unopened
                passed_over.append((file, skip or reason))
    except OSError as error:
        where = printable(error.filename or root)
        raise RolecallError(f"{where} cannot be read: {error.strerror}.") from error
    names: set[str] = set()
    for file in listing.files.values():
        if file.name in names:
            raise RolecallError(f"Two files are both spelled {file.name}: rename one.")
        names.add(file.name)
    return listing


def paths_under(root: Path, landing: Path, catalogue: Catalogue) -> Iterator[Path]:
    # A link to a folder above the root is a loop too, and would pull in the root's neighbours.
    seen = set(map(str, (landing.resolve(), *root.resolve().parents)))
    # Links wait until all else is done, so that a file is found under its own name.
    direct, links = deque([(root, os.path.realpath(root))]), deque[tuple[Path, str]]()
    exported: set[Path] = set()
    while direct or links:
        path, real = (direct or links).popleft()
        if path in exported:
            continue
        if not path.is_dir():
            yield path
        elif real not in seen and (path == root or not _is_pruned(path, catalogue)):
            seen.add(real)
            for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
                if entry.name == EXPORT_INDEX:
                    exported |= _exported(path, is_root=path == root)
                # `~$` marks the lock of a workbook that is open.
                if not entry.name.startswith((".", "~$")):
                    child = path / entry.name
                    (links if entry.is_symlink() else direct).append(
                        (child, _real_path(child, real))
                    )


def _exported(folder: Path, *, is_root: bool) -> set[Path]:
    """The files of an export. Logs may lie beside them, and an export alone may be built on."""
    try:
        names = [EXPORT_INDEX, *json.loads((folder / EXPORT_INDEX).read_bytes())["files"]]
        tops = {Path(name).parts[0] for name in names}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    others = (path for path in folder.iterdir() if path.name not in tops and path.name[0] != ".")
    is_alone = is_root and not any(path.is_dir() or container_of(path.name) for path in others)
    return set() if is_alone else {folder / name for name in names}


def _is_pruned(folder: Path, catalogue: Catalogue) -> bool:
    # What a build leaves beside its warehouse, which may lie among the traces.
    marks = (f"{folder}/{mark}" for mark in (OUR_MARK, MEMORY_FILE, f"landing/{MEMORY_FILE}"))
    is_ours = ".duckdb." in folder.name or any(map(os.path.exists, marks))
    return is_ours or any(format.prunes(folder) for format in catalogue.formats.values())
