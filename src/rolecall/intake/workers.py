"""Runs tasks: here, in a pool of processes when there is enough to do, or on a cluster."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Protocol, Self, TypeVar

from rolecall.common.errors import RolecallError

# Starting a worker costs about as much as landing this many bytes.
BYTES_PER_WORKER = 24 * 2**20
MAX_WORKERS = 8
GC_THRESHOLD = 500_000  # Records are many short-lived objects, with no cycles.

Progress = Callable[[int, int], None]
Result = TypeVar("Result", covariant=True)


class Task(Protocol[Result]):
    """Work that reads and writes files, and returns little. Doing it twice must do no harm."""

    @property
    def weight(self) -> int:
        """How long it takes, as a number of bytes to land."""

    def run(self, on_read: Callable[[int], None] | None = None) -> Result: ...


class Workers:
    """The processes of this machine. They start when first worth it, and serve until closed."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._n_workers = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self, tasks: Sequence[Task[Result]], on_read: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[int, Result]]:
        """The index and result of each task as it ends. The heaviest start first.

        `on_read` is told the index and the bytes read so far, of a task that runs in this process.
        """
        with _safe_path():
            executor = self.executor_for(tasks) if tasks else None
        if executor is None:
            for index, task in enumerate(tasks):
                with _rare_collections():
                    result = task.run(partial(on_read, index) if on_read else None)
                yield index, result
            return
        ended: SimpleQueue[Future[Result]] = SimpleQueue()
        futures = {}
        try:
            for index in sorted(range(len(tasks)), key=lambda index: -tasks[index].weight):
                with _safe_path():
                    future = self.submit(executor, tasks[index])
                futures[future] = index
                future.add_done_callback(ended.put)
            while futures:
                try:
                    future = ended.get(timeout=1)
                except Empty:
                    self.check_alive()
                else:
                    yield futures.pop(future), self.result_of(future)
        except BrokenExecutor as error:
            raise RolecallError(
                "A process reading the files died, perhaps for lack of memory."
            ) from error

    def executor_for(self, tasks: Sequence[Task[object]]) -> Executor | None:
        """Forking is unsafe beside DuckDB's threads, and `multiprocessing` would import the
        caller's main module, which may be all of dbt. loky does neither."""
        weight = sum(task.weight for task in tasks)
        n_wanted = min(len(tasks), MAX_WORKERS, weight // BYTES_PER_WORKER)
        if n_wanted > self._n_workers:
            import loky

            if (n_workers := min(n_wanted, loky.cpu_count())) > self._n_workers:
                self.close()
                self._n_workers = n_workers
                self._pool = loky.ProcessPoolExecutor(
                    n_workers, initializer=_serve, initargs=(os.getpid(),)
                )
        return self._pool if len(tasks) > 1 else None

    def submit(self, executor: Executor, task: Task[Result]) -> Future[Result]:
        return executor.submit(task.run)

    def result_of(self, future: Future[Result]) -> Result:
        return future.result()

    def check_alive(self) -> None:
        """Raises if waiting longer is of no use. A pool's own futures say so."""

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool, self._n_workers = None, 1


@contextmanager
def _rare_collections() -> Iterator[None]:
    before = gc.get_threshold()
    gc.set_threshold(GC_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@contextmanager
def _safe_path() -> Iterator[None]:
    """In a process started meanwhile, a user's `random.py` cannot stand in for Python's own."""
    before = os.environ.pop("PYTHONSAFEPATH", None)
    os.environ["PYTHONSAFEPATH"] = before or "1"
    try:
        yield
    finally:
        if not before:
            del os.environ["PYTHONSAFEPATH"]


def _serve(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and does not outlive one that is killed."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(0)

    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
