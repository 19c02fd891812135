"""What must not depend on how the lines of a campaign are damaged, ordered or split."""

import random
import shutil

import pytest

from support.warehouses import build_folder
from tools.simulate.roles import ALL_DEFECTS, Defect, write_roles_release

SEEDS = range(24)


def lines_of(path):
    return path.read_bytes().split(b"\n")[:-1]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    """No duplicates and no tied votes, whose rules do depend on order; and no manifests."""
    folder = tmp_path_factory.mktemp("campaign")
    defects = ALL_DEFECTS - {Defect.RESUME_LEFTOVERS, Defect.TIED_VOTE}
    write_roles_release(folder, problems=12, defects=defects)
    for manifest in folder.rglob("MANIFEST*.json"):
        manifest.unlink()
    return folder


def damage(line, rng):
    at = rng.randrange(1, len(line) - 1)
    return rng.choice(
        [
            line[:at],
            line[:at] + line,
            line[:at] + b"\xff" + line[at:],
            line[:at] + b"\x00" + line[at:],
            line[at:],
            b"[1, 2]",
            line.replace(b'"problem_uid"', b'"other"'),
        ]
    )


def test_a_damaged_line_costs_that_line_and_is_accounted_for(build, campaign, tmp_path):
    source, expected, lines_loaded = lines_of(campaign / "raw/campaign_v2.jsonl"), set(), set()
    for seed in SEEDS:
        rng, name, written = random.Random(seed), f"seed{seed}/runs.jsonl", []
        for index, line in enumerate(rng.sample(source, 12)):
            written += [b""] if rng.random() < 0.2 else []
            # One whole line is left in every file, or nothing would show its format.
            is_damaged = index != seed % 12 and rng.random() < 0.4
            written.append(damage(line, rng) if is_damaged else line)
            (expected if is_damaged else lines_loaded).add((name, len(written)))
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(rng.choice([b"\n", b"\r\n"]).join(written))
    warehouse = build(tmp_path, only=["trajectories", "source_files", "set_aside_records"])
    places = "select source_file, source_line from {}"
    assert set(warehouse.rows(places.format("set_aside_records"))) == expected
    assert set(warehouse.rows(places.format("trajectories"))) == lines_loaded
    counts = "select distinct n_records, n_loaded + n_set_aside from source_files"
    assert warehouse.rows(counts) == [(12, 12)]


def test_shuffling_lines_and_splitting_files_changes_no_figure(build, campaign, tmp_path):
    rng = random.Random(1)
    shutil.copytree(campaign, tmp_path, dirs_exist_ok=True)
    for path in sorted(tmp_path.rglob("*.jsonl")):
        lines = lines_of(path)
        rng.shuffle(lines)
        path.unlink()
        for part in range(n_parts := rng.randint(1, 3)):
            shard = path.with_name(f"{rng.randrange(10**6)}.jsonl")
            shard.write_bytes(b"\n".join(lines[part::n_parts]))
    figures = build(campaign, only=["figures"]).figures()
    assert sum(value is not None for value in figures.values()) > 1000
    assert build(tmp_path, only=["figures"]).figures() == figures


def test_a_rebuild_after_changes_equals_a_clean_build(plan, build, campaign, tmp_path):
    folder, work = shutil.copytree(campaign, tmp_path / "traces"), tmp_path / "work"
    wanted = ["trajectories", "source_files"]

    def contents(warehouse):
        return [warehouse.rows(f"from {table} order by all") for table in wanted]

    before = contents(build_folder(plan, folder, work, only=wanted))
    changed = folder / "raw/campaign_v2.jsonl"
    lines = lines_of(changed)
    changed.write_bytes(b"\n".join(lines[5:]))
    (folder / "added.jsonl").write_bytes(b"\n".join(lines[:3]))
    shutil.rmtree(folder / "controls/run1")
    after = contents(build_folder(plan, folder, work, only=wanted))
    assert after != before
    assert after == contents(build(folder, only=wanted))
