"""However a folder came to be as it is, a rebuild gives what a clean build gives."""

import json
import random
from dataclasses import replace

import pytest

from formats.examples import tau2
from intake.landed import Bench
from rolecall.intake import memory
from support.roles_records import run, write_lines
from support.small_parts import public_tables, small_parts
from support.warehouses import build_folder

LANDED = ("roles_traces", "roles_traces_messages", "set_aside", "files")
CORE = ("trajectories", "messages", "evaluator_calls", "set_aside_records", "source_files")


def some_lines(rng, n):
    def line():
        turns = [
            {"role": role, "text": f"{rng.randrange(99)} so \\boxed{{{rng.randrange(3)}}}"}
            for role in ("planner", "executor", "reviewer")
        ]
        verdicts = rng.choice([(1,), (0,), (0, 1)])
        text = json.dumps(
            run(f"p{rng.randrange(60)}", verdicts, arm=rng.choice("AB"), messages=turns)
        )
        return rng.choice([text] * 8 + [text[:40], "", "[]"])

    return "".join(line() + "\n" for _ in range(n)).encode()


def change(folder, rng):
    """Adds, appends to, edits, shortens, renames, touches or removes a few files."""
    folder.mkdir(exist_ok=True)
    write_lines(folder / "kept.jsonl", [run("p0")])
    for _ in range(rng.randint(3, 6)):
        files = sorted(set(folder.iterdir()) - {folder / "kept.jsonl"})
        new = folder / f"{rng.randrange(40)}.jsonl"
        if len(files) < 5 or rng.random() < 0.2:
            new.write_bytes(some_lines(rng, rng.choice([1, 2, 30])))
            continue
        path = rng.choice(files)
        old = path.read_bytes()
        edits = [
            old + some_lines(rng, 8),
            old.replace(b'"A"', b'"B"', 1),
            some_lines(rng, 1) + old,
            old[: rng.randrange(len(old) + 1)],
            old,
        ]
        if (edit := rng.choice([*edits, "rename", "remove"])) == "rename":
            path.replace(new)
        elif edit == "remove":
            path.unlink()
        else:
            path.write_bytes(edit)


@pytest.mark.parametrize("seed", range(6))
def test_the_landing_is_that_of_a_clean_build(tmp_path, monkeypatch, seed):
    rng, bench, n_reused = random.Random(seed), Bench(tmp_path), 0
    # Files are trusted by their times for some seeds, and hashed again for the others.
    monkeypatch.setattr(memory, "CLOCK_TICK_NS", seed % 2 * memory.CLOCK_TICK_NS)
    for step in range(6):
        change(bench.folder, rng)
        bench.landing = tmp_path / "kept"
        with small_parts():
            result = bench.land()
        rebuilt, n_reused = list(map(bench.rows, LANDED)), n_reused + result.n_files_reused
        bench.landing = tmp_path / f"clean{step}"
        assert bench.land().fingerprint == result.fingerprint
        assert rebuilt == list(map(bench.rows, LANDED))
    assert n_reused


def test_the_tables_are_those_of_a_clean_build(plan, build, tmp_path):
    rng, folder = random.Random(1), tmp_path / "logs"
    for only in (CORE, CORE, None):
        change(folder, rng)
        change(folder, rng)
        with small_parts(span_bytes=6000):
            rebuilt = build_folder(plan, folder, tmp_path, only=only)
        assert public_tables(rebuilt, only) == public_tables(build(folder, only=only), only)
    assert rebuilt.one("select count(*) from messages") > 30


def test_a_part_is_scanned_again_only_if_it_or_the_sql_changed(plan, tmp_path):
    def results(plan):
        with small_parts():
            built = build_folder(plan, tmp_path / "logs", tmp_path, only=["messages"])
        paths = built.landing.glob("results/stg_roles__scanned_messages/*")
        return {path: path.stat().st_mtime_ns for path in paths}, built

    def edited(item):
        return replace(item, sql=item.sql.replace("length(text)", "-1"))

    write_lines(tmp_path / "logs/a.jsonl", [run("p1", messages=[{"text": "one"}])])
    first, _ = results(plan)
    write_lines(tmp_path / "logs/b.jsonl", [run("p2", messages=[{"text": "three"}])])
    second, built = results(plan)
    assert len(second) == 2 and first.items() < second.items()
    assert built.one("select sum(n_chars) from messages") == 8
    steps, per_part = list(map(edited, plan.steps)), list(map(edited, plan.per_part))
    third, built = results(replace(plan, steps=steps, per_part=per_part))
    assert len(third) == 2 and third.keys().isdisjoint(second)
    assert built.one("select sum(n_chars) from messages") == -2


def test_no_scan_is_kept_of_a_format_whose_logs_are_gone(plan, tmp_path):
    def scans():
        with small_parts():
            built = build_folder(plan, tmp_path / "logs", tmp_path, only=["messages"])
        return list(built.landing.glob("results/stg_roles__scanned_messages/*"))

    write_lines(tmp_path / "logs/a.jsonl", [run("p1", messages=[{"text": "private"}])])
    assert scans()
    (tmp_path / "logs/a.jsonl").unlink()
    tau2.write(tmp_path / "logs")
    assert not scans()
