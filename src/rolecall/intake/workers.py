"""Runs tasks in this process, and in others beside it when there is enough to do."""

import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, Protocol, Self, TypeVar

from rolecall.common.errors import RolecallError
from rolecall.common.process import tune_process

# Starting a worker costs about as much as landing this many bytes.
BYTES_PER_WORKER = 24 * 2**20
MAX_WORKERS = 8
# From here up this process only waits: the memory that it would keep is needed for the tables.
BYTES_LEFT_TO_OTHERS = 2**30

Progress = Callable[[int, int], None]
Result = TypeVar("Result", covariant=True)


class Task(Protocol[Result]):
    """Work that reads and writes files, and returns little. Doing it twice must do no harm."""

    @property
    def weight(self) -> int:
        """How long it takes, as a number of bytes to land."""

    def run(self, on_read: Callable[[int], None] | None = None) -> Result: ...


class Workers:
    """This process and others of its machine, which start when worth it and serve until closed."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._n_workers, self._works_too = 1, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self, tasks: Sequence[Task[Result]], on_read: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[int, Result]]:
        """The index and result of each task, as they end.

        If this process works alone, `on_read` is told a task's index and the bytes read so far.
        """
        self.prepare(sum(task.weight for task in tasks), len(tasks))
        if not self._pool or len(tasks) < 2:
            for index, task in enumerate(tasks):
                yield index, task.run(partial(on_read, index) if on_read else None)
            return
        # A pool takes tasks ahead and will not give them back, so threads hand it one at a time.
        order = heaviest_first(tasks)
        own = [order.pop(0)] if self._works_too else []
        # Before any runs: tasks share objects, which must not fill a cache while being pickled.
        packed = {index: pickle.dumps(tasks[index]) for index in order}
        feeders = ThreadPoolExecutor(self._n_workers - len(own))
        sent = deque[tuple[int, Future[Result]]]()
        try:
            offered = [(index, feeders.submit(self._send, packed[index])) for index in order]
            yield from ((index, tasks[index].run()) for index in own)
            for index, future in offered:
                if self._works_too and future.cancel():
                    yield index, tasks[index].run()
                else:
                    sent.append((index, future))
                while sent and (sent[0][1].done() or index == order[-1]):
                    oldest, ended = sent.popleft()
                    yield oldest, ended.result()
        finally:
            feeders.shutdown(wait=False, cancel_futures=True)

    def prepare(self, weight: int, n_tasks: int = MAX_WORKERS) -> None:
        """Starts the processes that so much work is worth, and does not wait for them.

        Forking is unsafe beside DuckDB's threads, and `multiprocessing` would import the
        caller's main module, which may be all of dbt. loky does neither.
        """
        n_wanted = min(n_tasks, MAX_WORKERS, weight // BYTES_PER_WORKER)
        if self._pool and self._works_too and weight >= BYTES_LEFT_TO_OTHERS:
            self.close()
        if n_wanted > self._n_workers:
            import loky

            if (n_workers := min(n_wanted, loky.cpu_count())) > self._n_workers:
                self.close()
                self._n_workers, self._works_too = n_workers, weight < BYTES_LEFT_TO_OTHERS
                # loky replaces a process that has grown, which is welcome and no fault.
                warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
                with _safe_path(), _ctrl_c_held():
                    self._pool = loky.ProcessPoolExecutor(
                        n_workers - self._works_too, initializer=_serve, initargs=(os.getpid(),)
                    )
                    for _ in range(n_workers - self._works_too):  # A first task starts them.
                        self._pool.submit(_import_writer)

    def _send(self, task: bytes) -> Any:
        try:
            return self._pool.submit(_run_pickled, task).result()
        except BrokenExecutor as error:
            raise RolecallError(
                "A process reading the files died, perhaps for lack of memory."
            ) from error

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
        self._pool, self._n_workers = None, 1


def _import_writer() -> None:
    import_module("rolecall.intake.parquet")


def _run_pickled(task: bytes) -> Any:
    return pickle.loads(task).run()


def heaviest_first(tasks: Sequence[Task[object]]) -> list[int]:
    return sorted(range(len(tasks)), key=lambda index: -tasks[index].weight)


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


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process started meanwhile does not get Ctrl-C, even before it can ignore it."""
    from multiprocessing.resource_tracker import ensure_running

    ensure_running()  # loky would start it, and in Python 3.11 that ends the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and does not outlive one that is killed."""

    def follow() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(0)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
