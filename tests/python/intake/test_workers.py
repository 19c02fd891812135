"""Worker processes give the same landing, and failures in them are told plainly."""

import gzip
import os
import resource
import subprocess
import sys

import duckdb
import loky
import pytest

from intake.landed import line, lines
from rolecall.common.errors import RolecallError
from rolecall.intake import workers

FILES = {f"{name}.jsonl": lines(50) + line(0, messages=[{"text": name}]) for name in "abc"}


def use_workers(monkeypatch):
    monkeypatch.setattr(workers, "BYTES_PER_WORKER", 1)
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)


def test_workers_started_from_duckdb_land_the_same_and_report_progress(bench, monkeypatch):
    alone = bench.land(FILES).fingerprint, bench.snapshot()
    use_workers(monkeypatch)
    bench.landing = bench.landing.with_name("again")
    reports = []

    def land() -> str:
        return bench.land(progress=lambda *report: reports.append(report)).fingerprint

    with duckdb.connect() as connection:
        connection.create_function("land", land, side_effects=True)
        (fingerprint,) = connection.execute("select land()").fetchone()
    assert (fingerprint, bench.snapshot()) == alone
    total = sum(map(len, FILES.values()))
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, total), (total, total))


def test_a_refusal_in_a_worker_reaches_the_caller(bench, monkeypatch):
    use_workers(monkeypatch)
    with pytest.raises(RolecallError, match=r"d\.jsonl\.gz is truncated"):
        bench.land(FILES | {"d.jsonl.gz": gzip.compress(lines(9))[:-9]})


def test_a_worker_that_dies_is_reported(bench, monkeypatch):
    use_workers(monkeypatch)
    monkeypatch.setattr(workers.Workers, "submit", lambda _, pool, task: pool.submit(os._exit, 1))
    with pytest.raises(RolecallError, match=r"reading the files died"):
        bench.land(FILES)


@pytest.mark.parametrize("in_workers", [False, True])
def test_a_failed_write_is_told_and_leaves_the_previous_landing(bench, monkeypatch, in_workers):
    bench.land(FILES)
    before = bench.snapshot()
    bench.write({"big.jsonl": line(text=os.urandom(200_000).hex())})
    if in_workers:
        use_workers(monkeypatch)
    # A limit on file size fails a write just as a full disk does.
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(RolecallError, match=r"Cannot write to .*landing: File too large"):
            bench.land()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert bench.snapshot() == before


def test_workers_end_with_a_killed_parent_and_the_next_run_works(bench):
    bench.write(FILES)
    script = """
import os, pathlib, signal, sys
from rolecall.formats import land
from rolecall.intake import workers
import loky
workers.BYTES_PER_WORKER, loky.cpu_count = 1, lambda: 2
def die(done, total):
    if done:
        os.kill(os.getpid(), signal.SIGKILL)
land(*map(pathlib.Path, sys.argv[1:]), progress=die)
"""
    command = [sys.executable, "-c", script, bench.folder, bench.landing]
    # The workers share this pipe, so it closes only when they too have gone.
    killed = subprocess.run(command, stderr=subprocess.PIPE, timeout=60, check=False)
    assert killed.returncode == -9
    assert b"Traceback" not in killed.stderr
    assert bench.land().n_files_landed == 3


def test_workers_import_nothing_from_the_working_folder(bench, monkeypatch):
    use_workers(monkeypatch)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    bench.write({"random.py": "raise SystemExit(1)"})
    monkeypatch.chdir(bench.folder)
    assert bench.land(FILES).n_files_landed == 3
