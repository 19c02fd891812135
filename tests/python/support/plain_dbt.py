"""Plain `dbt build`, which is the reference for the runner and runs the unit tests."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from rolecall.building.plan.cache import project_fingerprint
from support.places import REPO, SAMPLE
from support.warehouses import Warehouse

SAMPLE_BUILD = REPO / "target" / "sample-build"


def clean_environment():
    return {k: v for k, v in os.environ.items() if not k.startswith(("ROLECALL_", "DBT_"))}


def dbt_build(folder, work, *options):
    """The warehouse of `folder`. dbt's artifacts lie beside it."""
    places = {
        "ROLECALL_DATA": str(folder),
        "ROLECALL_DB": str(work / "rolecall.duckdb"),
        "DBT_TARGET_PATH": str(work),
        "DBT_LOG_PATH": str(work),
    }
    result = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "build", "--quiet", "--no-use-colors", *options],
        cwd=REPO,
        env=clean_environment() | places,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"dbt build failed:\n{result.stdout}{result.stderr}"
    return Warehouse(work / "rolecall.duckdb")


def _inputs_fingerprint():
    digest = hashlib.sha256(project_fingerprint(REPO).encode())
    readers = [
        path for package in ("intake", "formats") for path in REPO.glob(f"src/*/{package}/**/*.py")
    ]
    for path in sorted([*SAMPLE.rglob("*"), *readers]):
        if path.is_file():
            digest.update(str(path).encode() + path.read_bytes())
    return digest.hexdigest()


class Project:
    """dbt's manifest and its warehouse of the sample, built again only when an input changes."""

    def __init__(self):
        stamp, fingerprint = SAMPLE_BUILD / "inputs.sha256", _inputs_fingerprint()
        with FileLock(f"{SAMPLE_BUILD}.lock"):
            if not (stamp.exists() and stamp.read_text() == fingerprint):
                shutil.rmtree(SAMPLE_BUILD, ignore_errors=True)
                SAMPLE_BUILD.mkdir()
                dbt_build(SAMPLE, SAMPLE_BUILD)
                stamp.write_text(fingerprint)
        self.warehouse = Warehouse(SAMPLE_BUILD / "rolecall.duckdb")
        self.manifest = json.loads((SAMPLE_BUILD / "manifest.json").read_text())
        self.nodes = self.manifest["nodes"]

    def of_type(self, resource_type):
        return [node for node in self.nodes.values() if node["resource_type"] == resource_type]
