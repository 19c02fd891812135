"""The tasks of intake: recognise files, hash them and write their rows."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import orjson

from rolecall.intake.format import FileKind
from rolecall.intake.outcome import EMPTY, Outcome, Tally
from rolecall.intake.parts import Part
from rolecall.intake.recognition import Candidates, Passes, recognise_in
from rolecall.intake.schema import INTAKE_VERSION
from rolecall.intake.source import SourceFile, without_compression
from rolecall.intake.spans import Span, SpanStream, cut
from rolecall.intake.streams import Digest, Stream

# Opening a file, and landing a record however short, cost about as much as this many bytes.
FILE_WEIGHT = 16 * 2**10
RECORD_WEIGHT = 2**10
USUAL_INFLATION = 6  # Of a compressed log.

OnRead = Callable[[int], None] | None


def short_hash(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()[:32]


@dataclass(frozen=True)
class Job:
    """A file to land."""

    file: SourceFile
    size: int
    candidates: Candidates
    earlier: Outcome | None = None  # It still stands if the content proves to be the same.
    may_cut: bool = True

    @property
    def weight(self) -> int:
        name = self.file.name
        is_packed = self.file.container == "zip" or without_compression(name) != name
        return self.size * (USUAL_INFLATION if is_packed else 1) + FILE_WEIGHT

    @cached_property
    def recipe(self) -> str:
        """Everything but its content that decides how the file lands."""
        known = self.candidates
        kinds = [(kind.name, kind.version) for _, kind in known.kinds]
        evidence = known.is_claimed, known.is_listed, known.skip
        return short_hash([INTAKE_VERSION, self.file.name, kinds, *evidence])


@dataclass(frozen=True)
class Cut:
    """A file whose spans are still to be landed."""

    kind: FileKind
    digest: Digest
    spans: list[Span]


@dataclass(frozen=True)
class LandFiles:
    """One file, or a batch of small ones, which then share a part."""

    jobs: tuple[Job, ...]
    staging: Path

    @property
    def weight(self) -> int:
        return sum(job.weight for job in self.jobs)

    def run(self, on_read: OnRead = None) -> list[Outcome | Cut]:
        results: list[Outcome | Cut] = []
        sizes: dict[str, int] = {}  # Of the part's files, which are known once it is finished.
        contents = []
        with Part(self.staging) as part:
            for job in self.jobs:
                with Passes(job.file, on_read) as passes:
                    result = _land(job, passes, part)
                if isinstance(result, Outcome) and result is not job.earlier and result.kind:
                    contents.append([job.recipe, result.digest.sha256])
                    result = replace(result, parts=sizes)
                results.append(result)
            sizes |= part.finish(short_hash(contents))
        return results


def _land(job: Job, passes: Passes, part: Part) -> Outcome | Cut:
    earlier = job.earlier
    if (
        earlier
        and earlier.digest.n_bytes == job.size
        and passes.stream().digest() == earlier.digest
    ):
        return earlier
    kind, note = recognise_in(passes, job.size, job.candidates)
    if kind and job.may_cut and (found := cut(job.file, job.size, kind)):
        return Cut(kind, *found)
    if kind and not kind.bulk:
        stream, items = passes.by(kind.read) if job.size else (passes.stream(), iter(()))
        counts = part.write(job.file.name, kind, items)
        digest = stream.digest()
        return Outcome(
            digest, "read", None, kind.name, stream.inflated, *counts, {}, stream.remarks
        )
    stream = passes.stream()
    if kind and kind.bulk:
        digest, fault = stream.digest(), kind.bulk.write(job.file, part.paths(kind.tables))
        return Outcome(digest, "skipped" if fault else "read", fault, kind.name)
    if job.candidates.kinds and note:
        # A damaged archive yields junk before it fails, and must not pass for a stranger.
        for _ in stream.chunks():
            pass
    if note is None:
        return Outcome(stream.digest(), "skipped", EMPTY)
    return Outcome(stream.digest(), "skipped" if job.candidates.skip else "unrecognised", note)


@dataclass(frozen=True)
class LandSpan:
    file: SourceFile
    kind: FileKind
    span: Span
    key: str
    staging: Path

    @property
    def weight(self) -> int:
        return self.span.n_bytes + RECORD_WEIGHT * self.span.n_records

    def run(self, on_read: OnRead = None) -> Tally:
        with Part(self.staging) as part, SpanStream(self.file, self.span, on_read) as stream:
            items = self.kind.read(stream)
            counts = part.write(self.file.name, self.kind, items, self.span.n_records_before)
            return Tally(*counts, part.finish(self.key), stream.remarks)


@dataclass(frozen=True)
class StartsAsHashed:
    """Whether a file that was written to while its spans were read has only grown."""

    file: SourceFile
    digest: Digest

    @property
    def weight(self) -> int:
        return self.digest.n_bytes // 8

    def run(self, on_read: OnRead = None) -> bool:
        with Stream(self.file) as stream:
            return stream.hash_of_start(self.digest.n_bytes) == self.digest.sha256
