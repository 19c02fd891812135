"""Times a command and watches its memory."""

import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_bytes: int
    output: str


def measure(*command: str | Path) -> Measurement:
    """The peak is of the resident memory of the command and all its children together."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=output, stderr=errors)
        while True:
            peak = max(peak, _resident_bytes(process))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(POLL_SECONDS)
                break
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if status:
            raise subprocess.SubprocessError(f"{command} exited with {status}:\n{errors.read()}")
        return Measurement(seconds, peak, output.read())


def _resident_bytes(root: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss
    return total
