"""A user's file, and what its name says about it."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

COMPRESSED_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")
CONTAINERS = {
    ".json": "json",
    ".jsonl": "json",
    ".ndjson": "json",
    ".csv": "csv",
    ".tsv": "csv",
    ".parquet": "parquet",
    ".eval": "zip",
}


@dataclass(frozen=True)
class SourceFile:
    path: Path
    name: str  # Relative to the folder, with forward slashes: the `source_file` of every table.
    is_simulated: bool = False

    @property
    def folders(self) -> tuple[str, ...]:
        return PurePosixPath(self.name).parts[:-1]

    @property
    def container(self) -> str | None:
        return container_of(self.name)


def without_compression(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(COMPRESSED_SUFFIXES) else name


def container_of(name: str) -> str | None:
    """The kind of data file that a name promises, or None if it is not a data file."""
    inner = without_compression(name)
    suffix = PurePosixPath(inner).suffix.lower()
    if inner != name and not suffix:
        return "json"
    return CONTAINERS.get(suffix)


def printable(path: str | Path) -> str:
    """A path as valid UTF-8. Bytes that are not are spelled out, so names stay distinct."""
    return os.fsencode(path).decode(errors="backslashreplace")
