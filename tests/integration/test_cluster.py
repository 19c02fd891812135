"""`rolecall build --cluster`, against a Dask scheduler and workers of our own on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

from rolecall.building.build import Request
from rolecall.building.build import build as build_warehouse
from rolecall.common.errors import RolecallError
from rolecall.intake import cluster
from support.commands import rolecall
from support.places import REPO, SAMPLE
from support.roles_records import run, write_lines
from support.small_parts import public_tables
from support.warehouses import Warehouse

LOOPBACK = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")


class Dask(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.workers = folder, []

    def start(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._run("dask_scheduler", "--port", "0", "--scheduler-file", file)
        self.client = self.enter_context(Client(scheduler_file=file, timeout=120))
        self.address = self.client.scheduler.address

    def add_workers(self, n, *options, **env):
        for _ in range(n):
            name = ("--name", f"w{len(self.workers)}", "--nthreads", "1", "--no-nanny")
            self.workers.append(self._run("dask_worker", self.address, *name, *options, **env))
        self.client.wait_for_workers(len(self.workers), timeout=120)

    def _run(self, program, *options, **env):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *LOOPBACK, *options]
        process = subprocess.Popen(
            command, cwd=self.folder, env=os.environ | env, stderr=subprocess.DEVNULL
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture
def dask(tmp_path_factory):
    with Dask(tmp_path_factory.mktemp("dask")) as started:
        started.start()
        yield started


@pytest.fixture(scope="module")
def old(plan, tmp_path_factory):
    """A warehouse, and its folder with a file more than it was built from."""
    folder = tmp_path_factory.mktemp("logs")
    built = Warehouse(tmp_path_factory.mktemp("old") / "w.duckdb")
    write_lines(folder / "a.jsonl", [run("p1")])
    rolecall(built, "build", folder)
    write_lines(folder / "b.jsonl", [run("p2")])
    return built, folder


def refusal(old, address):
    built, folder = old
    before = built.path.read_bytes()
    (sentence,) = rolecall(
        built, "build", folder, "--cluster", address, status=1
    ).stderr.splitlines()
    assert built.path.read_bytes() == before
    return sentence


def write_campaign(folder):
    """The sample, a file of several spans, and a batch of small ones, with bad lines among them."""
    shutil.copytree(SAMPLE, folder)
    turns = [{"role": "executor", "text": "SECRET " * 3000 + "\\boxed{1}"}] * 2
    lines = [json.dumps(run(f"p{n // 2}", arm="AB"[n % 2], messages=turns)) for n in range(3500)]
    for n in range(5, len(lines), 700):
        lines[n], lines[n + 1] = lines[n][:99], ""
    write_lines(folder / "large/runs.jsonl", lines)
    for n in range(50):
        write_lines(folder / f"small/{n}.jsonl", [run(f"p{n}", messages=turns), "[]"])


def test_a_build_that_loses_a_worker_equals_the_local_one(dask, plan, build, tmp_path):
    write_campaign(tmp_path / "logs")
    dask.add_workers(2)
    processes = [psutil.Process(process.pid) for process in (dask.scheduler, *dask.workers)]
    assert {connection.laddr.ip for each in processes for connection in each.net_connections()} == {
        "127.0.0.1"
    }
    killed = []

    def kill_a_busy_worker(step, done, total):
        if done and not killed and step == "Reading traces":
            workers = dask.client.scheduler_info()["workers"]
            busy = [worker for worker, tasks in dask.client.processing().items() if tasks]
            for address in busy[:1]:
                killed.append(dask.workers[int(workers[address]["name"][1:])])
                killed[0].kill()

    ours = Warehouse(tmp_path / "w.duckdb")
    request = Request(REPO, tmp_path / "logs", ours.path, cluster=dask.address)
    build_warehouse(request, kill_a_busy_worker)
    assert [worker.wait(10) for worker in killed] == [-9]
    assert public_tables(ours) == public_tables(build(tmp_path / "logs"))
    lines = "select source_line from set_aside_records where source_file = 'large/runs.jsonl'"
    assert sorted(ours.rows(lines)) == [(n,) for n in range(6, 3500, 700)]
    # The scheduler carried tasks and counts: far less than the 150 MB of text.
    assert processes[0].io_counters().write_chars < 5e6


def test_a_scheduler_that_does_not_answer(old, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in refusal(old, address)


def test_a_cluster_without_workers(dask, old, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    assert "has had no worker" in refusal(old, dask.address)


@pytest.mark.parametrize("is_released", [False, True])
def test_a_worker_with_another_version(dask, old, tmp_path, is_released):
    shutil.copytree(REPO / "src/rolecall", tmp_path / "rolecall")
    if is_released:
        (tmp_path / "rolecall/intake/cluster.py").unlink()
    else:
        (tmp_path / "rolecall/later.py").write_text("NEW = True\n")
    dask.add_workers(1, PYTHONPATH=str(tmp_path))
    assert "install this one there" in refusal(old, dask.address)


def test_a_worker_without_the_folder(dask, old):
    # One machine has one file system, so this worker is made blind to the folder.
    blind = f"import os\nsee = os.access\nos.access = lambda p, m: p != '{old[1]}' and see(p, m)"
    (dask.folder / "blind.py").write_text(blind)
    dask.add_workers(1, "--preload", dask.folder / "blind.py")
    assert f"cannot see {old[1]}" in refusal(old, dask.address)


def test_a_scheduler_that_dies_midway(dask, plan, tmp_path):
    write_campaign(tmp_path / "logs")
    dask.add_workers(1)
    dask.client.close()

    def kill_the_scheduler(step, done, total):
        if done:
            dask.scheduler.kill()

    started = time.monotonic()
    with pytest.raises(RolecallError, match="stopped answering"):
        build_warehouse(
            Request(REPO, tmp_path / "logs", tmp_path / "w.duckdb", cluster=dask.address),
            kill_the_scheduler,
        )
    assert time.monotonic() - started < 120 and not (tmp_path / "w.duckdb").exists()
