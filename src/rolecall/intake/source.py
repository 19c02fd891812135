"""A user's file, and what its name says about it."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

COMPRESSED_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
CONTAINERS = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".csv": "csv",
    ".tsv": "csv",
    **dict.fromkeys(WORKBOOK_SUFFIXES, "csv"),  # One reader takes both.
    ".parquet": "parquet",
    ".eval": "zip",
}
# Files that may hold runs or gold answers, but that intake does not open.
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".7z", ".rar")
SIDECAR_SUFFIXES = (".lock", ".md5", ".sha256", ".metadata")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str  # Relative to the folder, with forward slashes: the `source_file` of every table.
    is_simulated: bool = False

    @cached_property
    def folders(self) -> tuple[str, ...]:
        return tuple(self.name.split("/")[:-1])

    @cached_property
    def container(self) -> str | None:
        return container_of(self.name)

    @property
    def is_workbook(self) -> bool:
        return without_compression(self.name).lower().endswith(WORKBOOK_SUFFIXES)


def without_compression(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(COMPRESSED_SUFFIXES) else name


def container_of(name: str) -> str | None:
    """The kind of data file that a name promises, or None if it is not a data file."""
    inner = without_compression(name)
    suffix = os.path.splitext(inner)[1].lower()  # noqa: PTH122 (far quicker)
    if inner != name and not suffix:
        return "json"
    return CONTAINERS.get(suffix)


def why_not_opened(name: str) -> str | None:
    """For a name without a container: what to do, if it looks like data all the same."""
    path = PurePosixPath(without_compression(name).lower())
    if path.suffix in ARCHIVE_SUFFIXES:
        return "an archive of several files: unpack it"
    # Rotated logs and unfinished downloads, such as runs.jsonl.1 and runs.jsonl.part.
    if path.suffix not in SIDECAR_SUFFIXES and not CONTAINERS.keys().isdisjoint(path.suffixes):
        return f"its name ends in {path.suffix}: rename it if it should be read"
    return None


def printable(path: str | Path) -> str:
    """A path as valid UTF-8. Bytes that are not are spelled out, so names stay distinct."""
    return os.fsencode(path).decode(errors="backslashreplace")
