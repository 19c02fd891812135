"""Has dbt compile the project, in a child process cut off from the user's own dbt settings."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from rolecall.building.layout import CATALOG
from rolecall.building.plan.emptiness import Prover
from rolecall.building.plan.steps import PerPart, Plan, Step
from rolecall.building.plan.template import Shape, add_empty_tables
from rolecall.common.errors import RolecallError
from rolecall.formats import land_nothing
from rolecall.warehouse.connection import connect
from rolecall.warehouse.rows import literal

# Each table with a row takes a block, and DuckDB's usual 256 KB would make 30 MB of a few runs.
BLOCK_BYTES = 32 * 2**10


def compile_plan(project: Path, scratch: Path) -> Plan:
    with TemporaryDirectory(dir=scratch) as name:
        folder = Path(name)
        land_nothing(folder / "landing")  # Its columns give the tables their types.
        template = folder / f"{CATALOG}.duckdb"
        with connect() as connection:
            connection.execute(f"attach {literal(template)} (block_size {BLOCK_BYTES})")
        _run_child(project, folder)
        compiled = json.loads((folder / "compiled.json").read_bytes())
        if "error" in compiled:
            cause = " ".join(compiled["error"].split())[:400]
            raise RolecallError(f"dbt could not compile the project ({cause}).")
        steps = [Step(**step) for step in compiled["steps"]]
        shapes = {model: Shape(**shape) for model, shape in compiled["shapes"].items()}
        add_empty_tables(template, folder / "landing", steps, shapes)
        # Not our own connection, which would write parse trees as an older DuckDB did.
        with duckdb.connect(template, read_only=True) as connection:
            prover = Prover(connection)
            steps = [
                replace(step, needs=prover.ways(step.sql))
                if step.name in compiled["skippable"]
                else step
                for step in steps
            ]
        return Plan(steps, template.read_bytes(), [PerPart(**it) for it in compiled["per_part"]])


def _run_child(project: Path, folder: Path) -> None:
    command = [
        *(sys.executable, "-P", "-m", "rolecall.building.plan.dbt_child"),
        *("--project-dir", str(project), "--profiles-dir", str(project / "profiles")),
        *("--target-path", str(folder), "--log-path", str(folder)),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--no-write-json", "--no-partial-parse", "--no-send-anonymous-usage-stats"),
    ]
    environment = {name: it for name, it in os.environ.items() if not name.startswith("DBT_")} | {
        "DO_NOT_TRACK": "1",
        # Relative, because dbt-duckdb reads it as a URL, and a folder's name may hold a #.
        "ROLECALL_DB": f"{CATALOG}.duckdb",
        "ROLECALL_LANDED": str(folder / "landing"),
    }
    with (
        (folder / "stderr.log").open("wb") as log,
        # In a group of its own, so that Ctrl-C reaches only us and dbt cannot linger over it.
        subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            process_group=0,
        ) as child,
    ):
        try:
            status = child.wait()
        finally:
            child.kill()
    if status:
        last_words = (folder / "stderr.log").read_text(errors="replace").strip().split("\n")[-1]
        cause = "killed, perhaps for lack of memory" if status == -9 else last_words
        if shutil.disk_usage(folder).free < 2**20:
            cause = "the disk is full"
        raise RolecallError(f"dbt stopped early ({cause or f'exit status {status}'}).")
