"""Times commands side by side, and watches their memory."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

Command = Sequence[object]
ROLECALL = (Path(sys.executable).with_name("rolecall"),)
POLL_SECONDS = 0.05
# A race is run three times, unless it has already taken this long.
ENOUGH_SECONDS = 20


@dataclass(frozen=True, order=True)
class Measurement:
    seconds: float
    peak_bytes: int
    output: str


@dataclass(frozen=True)
class Row:
    work: str
    ours: Measurement
    beside: str = ""
    theirs: Measurement | None = None


def race(commands: Sequence[Command], out: Path | None = None) -> list[Measurement]:
    """The median of each command, run in turn. Each finds `out` empty, and the last leaves it."""
    started, rounds = time.perf_counter(), list[list[Measurement]]()
    while len(rounds) < 3 and time.perf_counter() - started < ENOUGH_SECONDS:
        rounds.append([])
        for command in commands:
            if out:
                shutil.rmtree(out, ignore_errors=True)
                out.mkdir()
            rounds[-1].append(measure(*command))
    return [sorted(runs)[len(runs) // 2] for runs in zip(*rounds, strict=True)]


def measure(*command: object) -> Measurement:
    """The peak is of the resident memory of the command and all its children together."""
    # An installed program has its bytecode, so a checkout is allowed to keep it too.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            list(map(str, command)), stdout=output, stderr=errors, env=environment
        )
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
