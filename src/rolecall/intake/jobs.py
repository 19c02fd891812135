"""The work on one file: recognise its format, hash it and write its rows."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from rolecall.intake.formats import Format
from rolecall.intake.json_values import Unsplittable
from rolecall.intake.records import Item, Record, SetAside
from rolecall.intake.schema import INTAKE_VERSION
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Digest, Stream

if TYPE_CHECKING:
    from rolecall.intake.parquet import PartWriter

# How far into a file a record of a known shape is looked for.
SNIFFED_RECORDS = 10_000


@dataclass(frozen=True)
class Outcome:
    digest: Digest
    status: str
    note: str | None = None
    format: str | None = None
    inflated: Digest | None = None
    n_records: int | None = None
    n_repaired: int | None = None
    # The size of each landing file, by its path in the landing folder.
    parts: dict[str, int] = field(default_factory=dict)
    remarks: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    file: SourceFile
    size: int
    staging: Path
    formats: tuple[Format, ...] = ()
    fallback: Format | None = None
    claimant: Format | None = None  # The format that takes the file whatever it holds.
    skip: str | None = None  # Why the file is only to be hashed.
    earlier: Outcome | None = None  # It still stands if the content proves to be the same.

    @property
    def recipe(self) -> str:
        """Everything but its content that decides how the file lands."""
        formats = [
            format and (format.name, format.version)
            for format in (*self.formats, self.fallback, self.claimant)
        ]
        return short_hash([INTAKE_VERSION, self.file.name, formats, self.skip])


def short_hash(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()[:32]


def run_job(job: Job, on_read: Callable[[int], None]) -> Outcome:
    if job.earlier and job.earlier.digest.n_bytes == job.size:
        with Stream(job.file, on_read) as stream:
            if stream.digest() == job.earlier.digest:
                return job.earlier
    format, note = (None, job.skip) if job.skip else recognise(job)
    with Stream(job.file, on_read) as stream:
        if format:
            return _land(job, format, stream)
        if job.formats and note and not job.skip:
            # A damaged archive yields junk before it fails, and must not pass for a stranger.
            for _ in stream.chunks():
                pass
        if note is None:
            return Outcome(stream.digest(), "skipped", "empty: it holds no records")
        return Outcome(stream.digest(), "skipped" if job.skip else "unrecognised", note)


def recognise(job: Job) -> tuple[Format | None, str | None]:
    """The file's format, or else why it has none, or neither if it holds nothing."""
    if job.claimant:
        return job.claimant, None
    if not job.size:
        return None, None
    if not job.formats:
        return None, "no known format comes in a file of this kind and place"
    first: Item | None = None
    for read in dict.fromkeys(format.read for format in job.formats):
        candidates = [format for format in job.formats if format.read == read]
        with Stream(job.file) as stream:
            for item in _sniff(read(stream)):
                if isinstance(item, Record):
                    for format in candidates:
                        if format.matches(item.fields):
                            return format, None
                first = first or item
    if first is None:
        return None, None
    if isinstance(first, SetAside):
        return job.fallback, f"no record of a known format (line {first.line}: {first.detail})"
    keys = ", ".join(islice(first.fields, 8))[:200] or "no keys"
    return job.fallback, f"no record of a known format (the first has {keys})"


def _sniff(items: Iterator[Item]) -> Iterator[Item]:
    try:
        yield from islice(items, SNIFFED_RECORDS)
    except Unsplittable as error:
        # Somebody's huge or broken JSON document is no reason to refuse the traces beside it.
        yield SetAside(error.line, "invalid_json", "too large, or its brackets do not pair", "")


def _land(job: Job, format: Format, stream: Stream) -> Outcome:
    from rolecall.intake.parquet import PartWriter

    if format.bulk:
        paths = {table: job.staging / table / job.recipe for table in format.bulk.tables}
        digest, fault = stream.digest(), format.bulk.write(job.file, paths)
        status = "skipped" if fault else "read"
        return Outcome(digest, status, fault, format.name, parts=_name_parts(job, digest, paths))
    with ExitStack() as stack:
        writers = {}
        for table in (format.table, *map(format.list_table, format.lists), "set_aside"):
            writers[table] = PartWriter(job.staging / table / job.recipe, table, job.file.name)
            stack.callback(writers[table].close)
        items = format.read(stream) if job.size else iter(())
        n_records, n_repaired = _write(format, items, writers)
        for writer in writers.values():
            writer.flush()
    digest = stream.digest()
    parts = _name_parts(job, digest, {table: writer.path for table, writer in writers.items()})
    inflated = stream.inflated_digest()
    counts = (n_records, n_repaired)
    return Outcome(digest, "read", None, format.name, inflated, *counts, parts, stream.remarks)


def _name_parts(job: Job, digest: Digest, paths: dict[str, Path]) -> dict[str, int]:
    """Names what was written after its content, and gives each part's size."""
    parts = {}
    for table, path in paths.items():
        if path.exists():
            part = f"{table}/{short_hash([job.recipe, digest.sha256])}.parquet"
            parts[part] = path.rename(job.staging / part).stat().st_size
    return parts


def _write(
    format: Format, items: Iterator[Item], writers: "dict[str, PartWriter]"
) -> tuple[int, int]:
    number = n_repaired = 0
    for number, item in enumerate(items, 1):
        if isinstance(item, SetAside):
            texts = (item.reason, item.detail, item.excerpt)
            writers["set_aside"].add(number, item.line, *map(str.encode, texts))
            continue
        n_repaired += item.repaired
        fields = format.reshape(item.fields) if format.reshape else item.fields
        if format.lists:
            lengths = {}
            for name in format.lists:
                if isinstance(fields.get(name), list):
                    lengths[name] = len(fields[name])
                    elements = map(_as_json, fields.pop(name))
                    writers[format.list_table(name)].add_list(number, elements)
            fields["_lengths"] = lengths
        writers[format.table].add(number, item.line, _as_json(fields))
    return number, n_repaired


def _as_json(value: object) -> bytes:
    return orjson.dumps(value, default=str)  # Parquet rows hold decimals and the like.
