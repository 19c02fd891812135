"""Files are held to the manifests that list them."""

import gzip

import pytest

from intake.landed import entry, line, lines, manifest
from rolecall.common.errors import RolecallError

RUNS = lines(3)


def release(key="a.jsonl", **changes):
    return {"raw/a.jsonl": RUNS, "raw/MANIFEST.json": manifest({key: entry(RUNS, **changes)})}


def test_a_verified_file_carries_its_original_hash_and_the_plan(bench):
    listed = {"a.jsonl": entry(RUNS, redacted_from_sha256="ab12")}
    plan = manifest(listed, cells={"vendor/m|A": 3})
    bench.land({"raw/a.jsonl": RUNS, "raw/b.jsonl": line(), "raw/MANIFEST_X.json": plan})
    of_manifest, of_a, of_b = bench.rows("files")
    assert (of_manifest["source_format"], of_manifest["n_records"]) == ("manifest", None)
    assert (of_a["manifest_file"], of_a["manifest_status"]) == ("raw/MANIFEST_X.json", "verified")
    assert (of_a["original_sha256"], of_b["manifest_status"]) == ("ab12", "unlisted")
    (cell,) = bench.rows("manifest_cells")
    assert tuple(cell.values()) == ("raw/MANIFEST_X.json", "frozen", "m", "A", 3)


@pytest.mark.parametrize("change", [{"sha256": "0" * 64}, {"rows": 4}, {"bytes": 1}])
def test_a_mismatch_is_refused_or_else_recorded(bench, change):
    bench.write(release(redacted_from_sha256="ab12", **change))
    with pytest.raises(RolecallError, match=rf"raw/a\.jsonl does not match .*{min(change)}"):
        bench.land()
    bench.land(verify=False)
    assert bench.files("manifest_status")["raw/a.jsonl"] == "mismatch"
    assert bench.files("original_sha256")["raw/a.jsonl"] is None
    assert len(bench.records()) == 3
    with pytest.raises(RolecallError):
        bench.land()


def test_a_missing_file_is_refused_or_else_recorded(bench):
    bench.write(release("gone.jsonl"))
    with pytest.raises(RolecallError, match=r"raw/gone\.jsonl is missing"):
        bench.land()
    bench.land(verify=False)
    assert bench.files("manifest_status")["raw/gone.jsonl"] == "missing"
    assert bench.files("status")["raw/gone.jsonl"] == "skipped"


def test_a_refusal_leaves_the_previous_landing(bench):
    bench.land(release())
    before = bench.snapshot()
    with pytest.raises(RolecallError):
        bench.land({"raw/a.jsonl": lines(4), "raw/new.jsonl": line()})
    assert bench.snapshot() == before


@pytest.mark.parametrize("key", ["./a.jsonl", "results/raw/a.jsonl", "/x/a.jsonl", r"C:\x\a.jsonl"])
def test_a_longer_key_falls_back_on_the_name(bench, key):
    bench.land(release(key))
    assert bench.files("manifest_status")["raw/a.jsonl"] == "verified"


def test_one_file_cannot_stand_in_for_its_missing_twin(bench):
    listed = {"x/a.jsonl": entry(RUNS), "y/a.jsonl": entry(RUNS)}
    with pytest.raises(RolecallError, match=r"x/a\.jsonl is missing"):
        bench.land({"y/a.jsonl": RUNS, "MANIFEST.json": manifest(listed)})


def test_a_file_compressed_later_is_held_to_its_content(bench):
    bench.land(
        {"a.jsonl.gz": gzip.compress(RUNS), "MANIFEST.json": manifest({"a.jsonl": entry(RUNS)})}
    )
    assert bench.files("manifest_status")["a.jsonl.gz"] == "verified"
    with pytest.raises(RolecallError, match="does not match"):
        bench.land({"a.jsonl.gz": gzip.compress(lines(2))})


def test_a_listed_file_is_a_trace_file_unless_it_is_known_not_to_be(bench):
    files = {"junk.jsonl": b"?\n{}\n", "a.infra_failed.jsonl": RUNS, "notes.txt": b"hello\n"}
    listed = {name: entry(content) for name, content in files.items()}
    bench.land({**files, "MANIFEST.json": manifest(listed)})
    assert [bench.files("source_format")[name] for name in files] == ["roles", None, None]
    assert {bench.files("manifest_status")[name] for name in files} == {"verified"}


def test_manifests_of_other_things_are_skipped(bench):
    others = {
        "MANIFEST.json": manifest({"controls/absent.jsonl": entry(RUNS)}),
        "manifests/old.json": manifest({"absent.jsonl": entry(RUNS)}),
        "tool/manifest.json": '{"files": ["x"]}',
    }
    bench.land(release() | others)
    assert {bench.files("status")[name] for name in others} == {"skipped"}


@pytest.mark.parametrize(
    "content", [b"", b'{"files": {', b"\xff", manifest({"a.jsonl": {"rows": "3"}})], ids=repr
)
def test_an_unreadable_trace_manifest_is_refused(bench, content):
    with pytest.raises(RolecallError, match=r"raw/MANIFEST\.json cannot be read"):
        bench.land({"raw/a.jsonl": RUNS, "raw/MANIFEST.json": content})
    bench.land(verify=False)
    assert bench.files("note")["raw/MANIFEST.json"] == "a manifest that cannot be read"
