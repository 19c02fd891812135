"""Finds the data files under a folder, each once, however they are linked."""

import json
import os
from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rolecall.common.errors import RolecallError
from rolecall.common.project import EXPORT_INDEX, SIMULATED_MARK
from rolecall.intake.memory import MEMORY_FILE
from rolecall.intake.recognition import Catalogue
from rolecall.intake.source import SourceFile, container_of, printable, why_not_opened

OUR_MARK = ".rolecall"  # In a folder that a build fills, beside its warehouse.


@dataclass
class Listing:
    root: Path
    # The files to open, by their real path.
    files: dict[str, SourceFile] = field(default_factory=dict)
    # Names that lead to nothing new, each with the reason.
    dead_ends: list[tuple[SourceFile, str]] = field(default_factory=list)
    # Names that may stand for runs, but that cannot be opened.
    unopened: list[tuple[SourceFile, str]] = field(default_factory=list)

    def add(self, path: Path) -> None:
        """A file that no walk came upon."""
        name = printable(path.relative_to(self.root).as_posix())
        file = SourceFile(path, name, _is_marked(path.parent))
        self.take(file, os.path.realpath(path), path.is_file())

    def take(self, file: SourceFile, real_path: str, is_regular: bool) -> None:
        if real_path in self.files:
            self.dead_ends.append((file, f"another link to {self.files[real_path].name}"))
        elif is_regular:
            self.files[real_path] = file
        elif file.path.exists():
            self.dead_ends.append((file, "not a regular file"))
        else:
            self.unopened.append((file, "a link that leads to no file"))


class _Found(NamedTuple):
    file: SourceFile  # Or a folder.
    real_path: str
    # A folder's entry knows its type without asking the disk, which is most of the cost of a walk.
    entry: os.DirEntry[str] | Path


def _is_marked(folder: Path) -> bool:
    return any(os.path.isfile(above / SIMULATED_MARK) for above in (folder, *folder.parents))  # noqa: PTH113 (never raises)


def list_files(root: Path, landing: Path, catalogue: Catalogue) -> Listing:
    """The files whose names promise data, and any others that a mapping or a format wants."""
    listing = Listing(root)
    try:
        for file, real_path, entry in _walk(root, landing, catalogue):
            if file.container or catalogue.opens(file):
                listing.take(file, real_path, entry.is_file())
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
    return (found.file.path for found in _walk(root, landing, catalogue))


def _walk(root: Path, landing: Path, catalogue: Catalogue) -> Iterator[_Found]:
    # A link to a folder above the root is a loop too, and would pull in the root's neighbours.
    seen = set(map(str, (landing.resolve(), *root.resolve().parents)))
    top = _Found(SourceFile(root, "", _is_marked(root)), os.path.realpath(root), root)
    # Links wait until all else is done, so that a file is found under its own name.
    direct, links = deque([top]), deque[_Found]()
    exported: set[Path] = set()
    while direct or links:
        found = (direct or links).popleft()
        path = found.file.path
        if exported and path in exported:
            continue
        if not found.entry.is_dir():
            yield found
            continue
        if found.real_path in seen or (found is not top and _is_pruned(path, catalogue)):
            continue
        seen.add(found.real_path)
        entries = {entry.name: entry for entry in os.scandir(path)}
        if found is not top and _is_ours(path, entries):
            continue
        if EXPORT_INDEX in entries:
            exported |= _exported(path, is_root=found is top)
        prefix = found.file.name and f"{found.file.name}/"
        is_simulated = found.file.is_simulated or SIMULATED_MARK in entries
        for name, entry in sorted(entries.items()):
            if name.startswith((".", "~$")):  # `~$` marks the lock of a workbook that is open.
                continue
            file = SourceFile(path / name, prefix + printable(name), is_simulated)
            if entry.is_symlink():
                links.append(_Found(file, os.path.realpath(entry), file.path))
            else:
                direct.append(_Found(file, f"{found.real_path.rstrip('/')}/{name}", entry))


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
    formats = catalogue.formats.values()
    return ".duckdb." in folder.name or any(format.prunes(folder) for format in formats)


def _is_ours(folder: Path, names: Container[str]) -> bool:
    """What a build leaves beside its warehouse, which may lie among the traces."""
    has_landing = "landing" in names and (folder / "landing" / MEMORY_FILE).exists()
    return has_landing or OUR_MARK in names or MEMORY_FILE in names
