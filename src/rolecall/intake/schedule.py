"""Decides which files and spans have to be landed, and shares them out as tasks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from rolecall.common.errors import RolecallError
from rolecall.intake.inventory import Inventory
from rolecall.intake.jobs import Cut, Job, LandFiles, LandSpan, StartsAsHashed, short_hash
from rolecall.intake.memory import Memo, stamp_of
from rolecall.intake.outcome import Outcome, Tally, joined
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import CHUNK_BYTES
from rolecall.intake.workers import Progress, Task, Workers

# Files under SMALL_BYTES share parts, if there are at least MANY_FILES of them to land.
SMALL_BYTES = 4 * 2**20
MANY_FILES = 8
BATCH_WEIGHT = 16 * 2**20

Result = TypeVar("Result")


def land_files(
    inventory: Inventory,
    earlier: dict[str, Memo],
    staging: Path,
    workers: Workers,
    progress: Progress | None,
) -> dict[str, Memo]:
    jobs, stamps, outcomes = {}, {}, {}
    # Taken before reading, so that a write during the read shows next time.
    looks = [(file, *_look_at(file)) for file in inventory.listing.files.values()]
    # The workers get ready while this process finds out what each file is.
    workers.prepare(sum(size for file, size, _ in looks if file.name not in earlier))
    for file, size, stamp in looks:
        stamps[file.name] = stamp
        job = Job(file, size, inventory.candidates(file))
        memo = earlier.get(file.name)
        if memo and memo.recipe == job.recipe:
            if memo.stamp and memo.stamp == stamps[file.name]:
                outcomes[file.name] = memo.outcome
            else:
                job = replace(job, earlier=memo.outcome)
        jobs[file.name] = job
    # A file may be known only by its neighbours, as one with nothing but the roots of traces is.
    stirred = {job.file.folders for name, job in jobs.items() if earlier and name not in outcomes}
    for name in jobs.keys() & earlier.keys():
        if earlier[name].outcome.status == "unrecognised" and jobs[name].file.folders in stirred:
            outcomes.pop(name, None)
            jobs[name] = replace(jobs[name], earlier=None)
    due = [job for name, job in jobs.items() if name not in outcomes]
    schedule = _Schedule(staging, workers, stamps, progress, sum(job.size for job in due))
    outcomes |= schedule.land(due)

    # A part that also has the rows of a changed or removed file is of no use to the others.
    kept = {name for name, memo in earlier.items() if outcomes.get(name) == memo.outcome}
    spoilt = {part for name in earlier.keys() - kept for part in earlier[name].outcome.parts}
    again = [name for name in sorted(kept) if not spoilt.isdisjoint(outcomes[name].parts)]
    outcomes |= schedule.land([replace(jobs[name], earlier=None) for name in again])
    return {name: Memo(job.recipe, stamps[name], outcomes[name]) for name, job in jobs.items()}


def _look_at(file: SourceFile) -> tuple[int, str | None]:
    try:
        status = file.path.stat()
    except OSError as error:
        raise RolecallError(f"{file.name} cannot be read: {error.strerror}.") from error
    return status.st_size, stamp_of(status)


@dataclass
class _Schedule:
    staging: Path
    workers: Workers
    stamps: dict[str, str | None]
    progress: Progress | None
    total: int
    done: int = 0
    shown: int = -CHUNK_BYTES

    def land(self, jobs: list[Job]) -> dict[str, Outcome]:
        if not jobs:
            return {}
        self._show(self.done)
        tasks = [LandFiles(batch, self.staging) for batch in _batches(jobs)]
        outcomes, cuts = {}, []
        sizes = [sum(job.size for job in task.jobs) for task in tasks]
        for index, results in self._run(tasks, sizes):
            for job, result in zip(tasks[index].jobs, results, strict=True):
                if isinstance(result, Cut):
                    cuts.append((job, result))
                else:
                    outcomes[job.file.name] = result
                    self.done += job.size
        outcomes |= self._land_spans(cuts)
        self._show(self.done)
        whole = [replace(job, may_cut=False) for job, _ in cuts if job.file.name not in outcomes]
        return outcomes | self.land(whole)

    def _land_spans(self, cuts: list[tuple[Job, Cut]]) -> dict[str, Outcome]:
        """Leaves out a file whose spans cannot be trusted to add up to it."""
        keys, tasks = {}, []
        tallies: dict[str, Tally] = {}
        for job, cut in cuts:
            spans = {short_hash([job.recipe, cut.kind.name, span]): span for span in cut.spans}
            keys[job.file.name] = spans
            tallies |= job.earlier.spans if job.earlier else {}
            due = [(key, span) for key, span in spans.items() if key not in tallies]
            tasks += [LandSpan(job.file, cut.kind, span, key, self.staging) for key, span in due]
        finished = self.done + sum(job.size for job, _ in cuts)
        for index, tally in self._run(tasks, [task.span.n_bytes for task in tasks]):
            tallies[tasks[index].key] = tally
            self.done = min(self.done + tasks[index].span.n_bytes, finished)
        self.done = finished

        checks = [StartsAsHashed(job.file, cut.digest) for job, cut in cuts if self._moved(job)]
        changed = {checks[index].file for index, is_same in self.workers.run(checks) if not is_same}
        return {
            job.file.name: joined(cut.digest, cut.kind.name, {key: tallies[key] for key in spans})
            for job, cut in cuts
            for spans in [keys[job.file.name]]
            if job.file not in changed
            and all(tallies[key].n_records == span.n_records for key, span in spans.items())
        }

    def _moved(self, job: Job) -> bool:
        stamp = self.stamps[job.file.name]
        return stamp is None or stamp != _look_at(job.file)[1]

    def _run(self, tasks: Sequence[Task[Result]], sizes: list[int]) -> Iterator[tuple[int, Result]]:
        def on_read(index: int, n_bytes: int) -> None:
            self._show(self.done + min(n_bytes, sizes[index]), step=CHUNK_BYTES)

        for result in self.workers.run(tasks, on_read):
            yield result
            self._show(self.done)

    def _show(self, done: int, step: int = 1) -> None:
        # A file may be read twice, or grow meanwhile, and neither should show.
        if self.progress and (done := min(done, self.total)) >= self.shown + step:
            self.shown = done
            self.progress(done, self.total)


def _batches(jobs: list[Job]) -> Iterator[tuple[Job, ...]]:
    def is_small(job: Job) -> bool:
        return job.size < SMALL_BYTES and not any(kind.bulk for _, kind in job.candidates.kinds)

    are_many = sum(map(is_small, jobs)) >= MANY_FILES
    batch: list[Job] = []
    weight = 0
    for job in jobs:
        if not (are_many and is_small(job)):
            yield (job,)
            continue
        batch.append(job)
        weight += job.weight
        if weight >= BATCH_WEIGHT:
            yield tuple(batch)
            batch, weight = [], 0
    if batch:
        yield tuple(batch)
