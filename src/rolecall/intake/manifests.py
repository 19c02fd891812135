"""Trace manifests: what they promise, which files they mean, and whether the promise holds."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Any

from rolecall.common.errors import RolecallError
from rolecall.intake.outcome import Outcome
from rolecall.intake.records import MAX_RECORD_BYTES
from rolecall.intake.source import COMPRESSED_SUFFIXES, SourceFile, printable, without_compression
from rolecall.intake.streams import Stream
from rolecall.intake.walk import Listing

PROMISES = {"sha256": str, "rows": int, "bytes": int}
# As `sha256sum` writes it. It is read where a format opens it.
CHECKSUMS = "checksums.txt"
_CHECKSUM = re.compile(r"([0-9a-fA-F]{64}) [ *]?([^\0]+)")


@dataclass(frozen=True)
class Entry:
    manifest: SourceFile
    key: str
    sha256: str | None
    rows: int | None = None
    n_bytes: int | None = None
    original_sha256: str | None = None

    @property
    def expected_name(self) -> str:
        return printable(PurePosixPath(*self.manifest.folders, self.key).as_posix())


@dataclass(frozen=True)
class Manifest:
    file: SourceFile
    entries: list[Entry]
    cells: list[tuple[str, str, int]]  # Actor, arm and the number of runs planned.
    note: str | None


def is_named_manifest(file: SourceFile) -> bool:
    name = file.path.name.lower()
    return name.endswith(".json") and (name.startswith("manifest") or _is_filed_away(file))


def _is_filed_away(file: SourceFile) -> bool:
    return file.folders[-1:] == ("manifests",)


def read_manifest(file: SourceFile) -> Manifest | None:
    """None for a manifest of something other than the traces beside it."""
    if _is_filed_away(file):
        return None
    try:
        text = whole_text(file)
        document: Any = None if text is None else json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(file, f"it is not valid JSON: {error}") from error
    listed = document.get("files") if isinstance(document, dict) else None
    if not isinstance(listed, dict) or not any(map(_promises, listed.values())):
        return None
    entries = [_entry(file, key, value) for key, value in listed.items()]
    cells = _cells(document.get("cells") or {})
    note = "its cells are not counts by actor|arm, and were not used" if cells is None else None
    return Manifest(file, entries, cells or [], note)


def read_checksums(file: SourceFile) -> list[Entry]:
    try:
        text = whole_text(file) or ""
    except ValueError as error:
        raise _unreadable(file, str(error)) from error
    lines = {
        number: _CHECKSUM.fullmatch(line.strip())
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip() and not line.lstrip().startswith("#")
    }
    entries = [Entry(file, line[2], line[1].lower()) for line in lines.values() if line]
    # A file with no such line is a list of something else, and is left alone.
    if entries and (damaged := [number for number, found in lines.items() if not found]):
        raise _unreadable(file, f"line {damaged[0]} is not a SHA-256 and a path")
    return entries


def whole_text(file: SourceFile) -> str | None:
    """None if it is too large to be one record."""
    text = bytearray()
    with Stream(file) as stream:
        for chunk in stream.text():
            text += chunk
            if len(text) > MAX_RECORD_BYTES:
                return None
    return text.decode()


def _promises(value: Any) -> bool:
    return isinstance(value, dict) and any(value.get(name) is not None for name in PROMISES)


def _entry(file: SourceFile, key: str, value: Any) -> Entry:
    if not _promises(value) or "\0" in key or key != key.encode(errors="replace").decode():
        raise _unreadable(file, f"the entry {key!r} is not a file with a sha256, rows or bytes")
    for name, kind in PROMISES.items():
        if value.get(name) is not None and type(value[name]) is not kind:
            raise _unreadable(file, f"{name} of {key} is {value[name]!r}")
    sha256, original = value.get("sha256"), value.get("redacted_from_sha256")
    return Entry(
        file,
        key.replace("\\", "/"),
        sha256 and sha256.lower(),
        value.get("rows"),
        value.get("bytes"),
        original.lower() if isinstance(original, str) and original.isascii() else None,
    )


def _cells(cells: Any) -> list[tuple[str, str, int]] | None:
    if not isinstance(cells, dict):
        return None
    rows = []
    for key, count in cells.items():
        is_count = type(count) is int and 0 <= count < 2**63
        if key.count("|") != 1 or not key.isprintable() or not is_count:
            return None
        actor, arm = key.split("|")
        rows.append((actor.rpartition("/")[2], arm, count))
    return rows


def _unreadable(file: SourceFile, cause: str) -> RolecallError:
    return RolecallError(
        f"The manifest {file.name} cannot be read ({cause}): restore it, or use --no-verify."
    )


def locate(manifest: Manifest, listing: Listing) -> dict[Entry, SourceFile | None]:
    """The file that each entry means, or None where it is missing."""
    found = {entry: at_path(entry, listing) for entry in manifest.entries}
    depth = len(manifest.file.folders)
    for entry in [entry for entry, file in found.items() if file is None]:
        claimed = set(found.values())
        unclaimed = (
            file
            for file in listing.files.values()
            if file.folders[:depth] == manifest.file.folders and file not in claimed
        )
        found[entry] = _by_name(entry, unclaimed)
    return found


def at_path(entry: Entry, listing: Listing) -> SourceFile | None:
    path = Path(os.path.normpath(entry.manifest.path.parent / entry.key))
    for suffix in ("", *COMPRESSED_SUFFIXES):
        if file := listing.files.get(os.path.realpath(f"{path}{suffix}")):
            return file
    if path.is_relative_to(listing.root) and os.path.isfile(path):  # noqa: PTH113 (never raises)
        listing.add(path)  # The walk passed it over, but a promise about it is still checked.
        return listing.files[os.path.realpath(path)]
    return None


def _by_name(entry: Entry, files: Iterable[SourceFile]) -> SourceFile | None:
    """The one file whose path ends most like the entry's key."""
    wanted = without_compression(entry.key).split("/")[::-1]
    by_likeness: dict[int, list[SourceFile]] = {}
    for file in files:
        parts = without_compression(file.name).split("/")[::-1]
        if likeness := sum(takewhile(bool, map(str.__eq__, wanted, parts))):
            by_likeness.setdefault(likeness, []).append(file)
    best = by_likeness[max(by_likeness)] if by_likeness else []
    return best[0] if len(best) == 1 else None


def difference(entry: Entry, outcome: Outcome) -> str | None:
    """How a file differs from its entry, if it does."""
    # A file that was compressed after its manifest was written is held to its content.
    digest = outcome.digest
    if outcome.inflated and without_compression(entry.key) == entry.key:
        digest = digest if digest.sha256 == entry.sha256 else outcome.inflated
    n_records = outcome.n_records if digest.n_bytes else 0
    faults = []
    if entry.rows is not None and n_records is not None and n_records != entry.rows:
        faults.append(f"it has {n_records:,} rows, not {entry.rows:,}")
    if entry.n_bytes is not None and digest.n_bytes != entry.n_bytes:
        faults.append(f"it has {digest.n_bytes:,} bytes, not {entry.n_bytes:,}")
    if entry.sha256 is not None and digest.sha256 != entry.sha256:
        faults.append(f"its sha256 starts {digest.sha256[:12]}, not {entry.sha256[:12]}")
    return "; ".join(faults) or None
