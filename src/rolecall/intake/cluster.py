"""The workers of a Dask cluster. Tasks name files and return counts, so no text travels."""

import hashlib
import logging
import os
import pickle
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Future
from functools import cache
from importlib.metadata import version
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from rolecall.common.errors import RolecallError
from rolecall.intake.source import printable
from rolecall.intake.workers import Result, Task, Workers, heaviest_first

CONNECT_SECONDS = 10
# How long a cluster may be without workers, at the start or later, before it is given up.
PATIENCE_SECONDS = 60


class Cluster(Workers):
    """Dask does a lost worker's tasks again, which tasks allow."""

    def __init__(self, address: str, shared: Mapping[Path, Path]) -> None:
        """`shared` has the folders that every worker must see, and a path that shows it does."""
        super().__init__()
        self._address = address
        self._client: Any = None
        self._guarded = _guard(identity(), shared)
        self._last_seen = time.monotonic()

    def __enter__(self) -> Self:
        if self._client is None:
            try:
                self._connect()
            except BaseException:
                self.close()
                raise
        return self

    def _connect(self) -> None:
        try:
            import distributed
        except ImportError as error:
            raise RolecallError(
                "--cluster needs Dask: run `pip install '.[cluster]'` in rolecall's checkout."
            ) from error
        # Every fault gets a sentence of ours, and Dask would log it again with a traceback.
        for name in ("distributed", "tornado", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
        try:
            self._client = client = distributed.Client(  # type: ignore[no-untyped-call]
                self._address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise RolecallError(
                f"No Dask scheduler answers at {self._address}: start one there, or build "
                "without --cluster."
            ) from error
        while not self._has_workers():
            time.sleep(0.2)
        for worker, fault in sorted(client.run(self._guarded, None, on_error="return").items()):
            # One that has just died is no fault, as the others do its share.
            if fault is not None and not isinstance(fault, OSError):
                cause = fault if isinstance(fault, str) else _OTHER_VERSION
                raise RolecallError(f"The Dask worker at {worker} {cause}.")

    def prepare(self, weight: int, n_tasks: int = 0) -> None:
        """Its workers are running already."""

    def run(
        self, tasks: Sequence[Task[Result]], on_read: Callable[[int, int], None] | None = None
    ) -> Iterator[tuple[int, Result]]:
        if not tasks:
            return
        executor, ended = self._client.get_executor(pure=False), SimpleQueue[Future[Any]]()
        futures = {}
        for index in heaviest_first(tasks):
            # As bytes, which only a worker that has passed the guard unpacks.
            futures[future := executor.submit(self._guarded, pickle.dumps(tasks[index]))] = index
            future.add_done_callback(ended.put)
        while futures:
            try:
                future = ended.get(timeout=1)
            except Empty:
                self._has_workers()  # Raises if waiting longer is of no use.
            else:
                yield futures.pop(future), self._result_of(future)

    def _result_of(self, future: Future[Any]) -> Any:
        from distributed import KilledWorker

        try:
            result = future.result()
        except KilledWorker as error:
            raise RolecallError(
                "Several Dask workers died on the same part, perhaps for lack of memory."
            ) from error
        except CancelledError as error:
            raise self._lost() from error
        if isinstance(result, str):
            raise RolecallError(f"A Dask worker that joined later {result}.")
        self._last_seen = time.monotonic()
        return pickle.loads(result)

    def _has_workers(self) -> bool:
        try:
            if self._client.status != "running":
                raise self._lost()
            n_workers = len(self._client.nthreads())
        except (OSError, RuntimeError, AttributeError, CancelledError) as error:
            raise self._lost() from error
        if n_workers:
            self._last_seen = time.monotonic()
        elif time.monotonic() - self._last_seen > PATIENCE_SECONDS:
            raise RolecallError(
                f"The Dask scheduler at {self._address} has had no worker for "
                f"{PATIENCE_SECONDS} seconds: start some with `dask worker`."
            )
        return n_workers > 0

    def _lost(self) -> RolecallError:
        return RolecallError(f"The Dask scheduler at {self._address} stopped answering.")

    def close(self) -> None:
        if self._client is not None:
            self._client.close(timeout=CONNECT_SECONDS)
        self._client = None


_OTHER_VERSION = "has another version of rolecall, or none: install this one there"


@cache
def identity() -> str:
    """Differs wherever a task could give another result, even within one release."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    code = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return f"{version('rolecall')} ({code[:8]}) with DuckDB {version('duckdb')}"


def _guard(
    expected: str, shared: Mapping[Path, Path]
) -> Callable[[bytes | None], bytes | str | None]:
    """A function that runs a pickled task, or else says what is wrong with the worker.

    It is nested so that Dask sends its code, and it runs where rolecall is not installed.
    """
    other_version = _OTHER_VERSION
    paths = {printable(folder.absolute()): str(path.absolute()) for folder, path in shared.items()}

    def rolecall_task(task: bytes | None) -> bytes | str | None:
        try:
            from rolecall.intake.cluster import identity
        except ImportError:
            return other_version
        if identity() != expected:
            return f"has rolecall {identity()}, not {expected}: install this one there"
        for name, path in paths.items():
            if not os.access(path, os.R_OK):
                return f"cannot see {name}: every worker needs it at that path"
        return task and pickle.dumps(pickle.loads(task).run())

    return rolecall_task
