"""A release's CHECKSUMS.txt is held as a manifest is, except that a file may be absent."""

import hashlib
import json

import pytest

from rolecall.common.errors import RolecallError
from rolecall.formats import land
from support.roles_records import run, write_lines


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture
def release(tmp_path):
    folder = tmp_path / "release"
    write_lines(folder / "raw/runs.jsonl", [run("p1")])
    write_lines(folder / "scripts/my tool.py", ["print()"])
    write_lines(tmp_path / "outside.txt", ["not the release's"])
    lines = [
        f"{sha256(folder / name)}  {name}" for name in ("raw/runs.jsonl", "scripts/my tool.py")
    ]
    lines += [f"{'0' * 64}  {name}" for name in ("data/gone.parquet", "../outside.txt")]
    (folder / "CHECKSUMS.txt").write_text("\r\n".join(["# a comment", *lines]), "utf-8-sig")
    return folder


def test_listed_files_are_verified_and_absent_ones_reported(build, release):
    warehouse = build(release, only=["int_check_manifest_mismatch"])
    assert warehouse.rows("select source_file, status, manifest_status from source_files") == [
        ("../outside.txt", "skipped", "missing"),
        ("CHECKSUMS.txt", "skipped", "unlisted"),
        ("data/gone.parquet", "skipped", "missing"),
        ("raw/runs.jsonl", "read", "verified"),
        ("scripts/my tool.py", "skipped", "verified"),
    ]
    assert warehouse.one("select status from intermediate.int_check_manifest_mismatch") == "warn"


def test_a_wrong_hash_is_refused_unless_a_manifest_declares_the_redaction(release, tmp_path):
    original = sha256(trace := release / "raw/runs.jsonl")
    with (release / "CHECKSUMS.txt").open("a") as checksums:
        checksums.write(f"\n{'1' * 64}  raw/MANIFEST.json")
    write_lines(trace, [run("p1", error="redacted")])
    with pytest.raises(RolecallError, match=r"raw/runs\.jsonl does not match CHECKSUMS\.txt"):
        land(release, tmp_path / "landing")
    land(release, tmp_path / "landing", verify=False)

    entry = {"sha256": sha256(trace), "redacted_from_sha256": original}
    (release / "raw/MANIFEST.json").write_text(json.dumps({"files": {trace.name: entry}}))
    land(release, tmp_path / "landing")


def test_a_changed_file_that_is_not_data_is_only_reported(build, release):
    write_lines(release / "scripts/my tool.py", ["print(1)"])
    warehouse = build(release, only=["source_files"])
    changed = "select source_file from source_files where manifest_status = 'mismatch'"
    assert warehouse.one(changed) == "scripts/my tool.py"


def test_a_damaged_line_is_not_passed_over(release, tmp_path):
    with (release / "CHECKSUMS.txt").open("a") as checksums:
        checksums.write(f"\n{'0' * 63}  raw/other.jsonl")
    with pytest.raises(RolecallError, match=r"CHECKSUMS\.txt cannot be read \(line 6 is not"):
        land(release, tmp_path / "landing")
    land(release, tmp_path / "landing", verify=False)
