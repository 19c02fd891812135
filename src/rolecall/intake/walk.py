"""Finds the data files under a folder, each once, however they are linked."""

import json
import os
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from rolecall.common.errors import RolecallError
from rolecall.intake.memory import MEMORY_FILE
from rolecall.intake.recognition import Catalogue
from rolecall.intake.source import SourceFile, container_of, printable, why_not_opened

SIMULATED_MARK = "SIMULATED.md"
OUR_MARK = ".rolecall"  # In a folder that a build fills, beside its warehouse.
EXPORT_INDEX = "rolecall-export.json"


@dataclass
class Listing:
    root: Path
    # The files to open, by their real path.
    files: dict[str, SourceFile] = field(default_factory=dict)
    # Names that lead to nothing new, each with the reason.
    dead_ends: list[tuple[SourceFile, str]] = field(default_factory=list)
    # Names that may stand for runs, but that cannot be opened.
    unopened: list[tuple[SourceFile, str]] = field(default_factory=list)
    # By folder, as one may have thousands of files: the start of their names, and its mark.
    _folders: dict[Path, tuple[str, bool]] = field(default_factory=dict)

    def describe(self, path: Path) -> SourceFile:
        if (folder := path.parent) not in self._folders:
            start = "".join(f"{part}/" for part in folder.relative_to(self.root).parts)
            self._folders[folder] = start, any(map(_is_marked, path.parents))
        start, is_simulated = self._folders[folder]
        return SourceFile(path, printable(start + path.name), is_simulated)

    def add(self, path: Path) -> None:
        file, real = self.describe(path), os.path.realpath(path)
        if not path.exists():
            self.unopened.append((file, "a link that leads to no file"))
        elif not path.is_file():
            self.dead_ends.append((file, "not a regular file"))
        elif real in self.files:
            self.dead_ends.append((file, f"another link to {self.files[real].name}"))
        else:
            self.files[real] = file


def _is_marked(folder: Path) -> bool:
    return os.path.isfile(folder / SIMULATED_MARK)  # noqa: PTH113 (never raises)


def list_files(root: Path, landing: Path, catalogue: Catalogue) -> Listing:
    """The files whose names promise data, and any others that a mapping or a format wants."""
    listing = Listing(root)
    try:
        for path in paths_under(root, landing, catalogue):
            file = listing.describe(path)
            if file.container or catalogue.opens(file):
                listing.add(path)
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
    seen = {landing.resolve(), *root.resolve().parents}
    # Links wait until all else is done, so that a file is found under its own name.
    direct, links = deque([root]), deque[Path]()
    exported: set[Path] = set()
    while direct or links:
        path = (direct or links).popleft()
        if path in exported:
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen and (path == root or not _is_pruned(path, catalogue)):
            seen.add(path.resolve())
            exported |= _exported(path, is_root=path == root)
            for child in sorted(path.iterdir()):
                # `~$` marks the lock of a workbook that is open.
                if not child.name.startswith((".", "~$")):
                    (links if child.is_symlink() else direct).append(child)


def _exported(folder: Path, *, is_root: bool) -> set[Path]:
    """The files of an export. Logs may lie beside them, and an export alone may be built on."""
    try:
        names = [EXPORT_INDEX, *json.loads((folder / EXPORT_INDEX).read_bytes())["files"]]
        tops = {Path(name).parts[0] for name in names}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    others = (it for it in folder.iterdir() if it.name not in tops and it.name[0] != ".")
    is_alone = is_root and not any(it.is_dir() or container_of(it.name) for it in others)
    return set() if is_alone else {folder / name for name in names}


def _is_pruned(folder: Path, catalogue: Catalogue) -> bool:
    # What a build leaves beside its warehouse, which may lie among the traces.
    is_ours = fnmatchcase(folder.name, "*.duckdb.*") or any(
        (folder / mark).exists() for mark in (OUR_MARK, MEMORY_FILE, f"landing/{MEMORY_FILE}")
    )
    return is_ours or any(format.prunes(folder) for format in catalogue.formats.values())
