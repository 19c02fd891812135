"""Runs dbt in a child process that is cut off from the user's own dbt settings."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.terminal import Report
from rolecall.warehouse.connection import memory_limit
from rolecall.warehouse.layout import Layout


@dataclass(frozen=True)
class Problem:
    """A dbt node that did not simply succeed."""

    name: str
    status: str  # warn, fail (data tests), error or skipped
    message: str = ""
    description: str = ""
    n_rows: int = 0
    sql: str = ""


RunDbt = Callable[[Report], list[Problem]]


@contextmanager
def start_dbt(project: Path, layout: Layout, project_key: str) -> Iterator[RunDbt]:
    """Starts parsing now. The function yielded builds the staged file from the landing folder."""
    # dbt's parse cache is kept between builds, but never trusted across versions of the project.
    target = layout.target / project_key
    if not target.exists():
        shutil.rmtree(layout.target, ignore_errors=True)
    shutil.rmtree(layout.logs, ignore_errors=True)
    layout.logs.mkdir()
    command = [
        *(sys.executable, "-P", "-m", "rolecall.warehouse.dbt_child", str(layout.scratch)),
        *("--project-dir", str(project), "--profiles-dir", str(project / "profiles")),
        *("--target-path", str(target), "--log-path", str(layout.logs)),
        *("--log-level", "none", "--log-level-file", "info", "--no-use-colors-file"),
        *("--no-write-json", "--no-send-anonymous-usage-stats"),
    ]
    with (layout.logs / "stderr.log").open("wb") as stderr:
        # In a group of its own, so that Ctrl-C reaches only us and dbt cannot linger over it.
        child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=_environment(layout),
            process_group=0,
        )
    try:
        yield lambda report: _build(child, layout, report)
    finally:
        child.kill()
        child.communicate()


def _environment(layout: Layout) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("DBT_")} | {
        "DO_NOT_TRACK": "1",
        # Relative, because dbt-duckdb reads it as a URL, and a folder's name may hold a #.
        "ROLECALL_DB": layout.staged.name,
        "ROLECALL_LANDED": str(layout.landing),
        "ROLECALL_MEMORY_LIMIT": memory_limit(),
    }


def _build(child: "subprocess.Popen[bytes]", layout: Layout, report: Report) -> list[Problem]:
    assert child.stdin and child.stdout
    report("Starting dbt", 0, 0)
    with suppress(BrokenPipeError):  # It has already failed, and says why below.
        os.write(child.stdin.fileno(), b"\n")
    problems = None
    for line in child.stdout:
        message = json.loads(line)
        if "problems" in message:
            problems = [Problem(**problem) for problem in message["problems"]]
        else:
            report("Building and testing tables", message["done"], message["total"])
    status = child.wait()
    if problems is None or status != 0:
        cause = "killed, perhaps for lack of memory" if status == -9 else f"exit status {status}"
        if shutil.disk_usage(layout.work).free < 2**20:
            cause = "the disk is full"
        raise RolecallError(f"dbt stopped early ({cause}); its logs are in {layout.logs}.")
    return problems
