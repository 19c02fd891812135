"""Compressed files, and files that are not what their names say."""

import bz2
import gzip
import hashlib
import lzma
import tracemalloc
from functools import partial

import pytest
from backports import zstd

from intake.landed import line, lines
from rolecall.common.errors import RolecallError
from rolecall.intake import records

COMPRESSORS = {
    "gz": gzip.compress,
    "zst": partial(zstd.compress, options={zstd.CompressionParameter.checksum_flag: 1}),
    "bz2": bz2.compress,
    "xz": lzma.compress,
}
each_compression = pytest.mark.parametrize("suffix", COMPRESSORS)


@each_compression
def test_every_frame_of_an_archive_is_read(bench, suffix):
    archive = COMPRESSORS[suffix](lines(2)) + COMPRESSORS[suffix](line(3))
    bench.land({f"a.jsonl.{suffix}": archive})
    assert [record["problem_uid"] for record in bench.records()] == ["p1", "p2", "p3"]
    assert bench.files("sha256") == {f"a.jsonl.{suffix}": hashlib.sha256(archive).hexdigest()}


@each_compression
@pytest.mark.parametrize("damage", ["cut", "last byte cut", "middle", "header", "second frame"])
def test_a_damaged_archive_is_refused(bench, suffix, damage):
    whole = COMPRESSORS[suffix](lines(500))
    half = len(whole) // 2
    archive = {
        "cut": whole[:half],
        "last byte cut": whole[:-1],
        "middle": whole[:half] + b"\xaa" * 4 + whole[half + 4 :],
        "header": b"??" + whole[2:],
        "second frame": whole + b"??" + whole[2:],
    }[damage]
    with pytest.raises(RolecallError, match=rf"b\.jsonl\.{suffix} is .*(truncated|corrupt)"):
        bench.land({"a.jsonl": line(), f"b.jsonl.{suffix}": archive}, verify=False)


def test_an_archive_may_start_with_a_skippable_frame(bench):
    bench.land({"a.jsonl.zst": b"\x50\x2a\x4d\x18" + bytes(4) + zstd.compress(line())})
    assert len(bench.records()) == 1


def test_content_counts_for_more_than_a_name(bench):
    bench.land({"a.jsonl": gzip.compress(line(1)), "b.jsonl.gz": line(2)})
    assert len(bench.records()) == 2


def test_an_lfs_pointer_is_refused_unless_the_file_is_not_needed(bench):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
    bench.land({"raw/a.jsonl": line(), "data/trajectories.parquet": pointer})
    for name in ("raw/b.jsonl", "gold/a.parquet", "gold/a.csv"):
        with pytest.raises(RolecallError, match=f"{name} is a Git LFS pointer"):
            bench.land({name: pointer})
        (bench.folder / name).unlink()


@pytest.fixture
def peak_megabytes():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()


def test_a_bomb_is_refused_in_bounded_memory(bench, peak_megabytes):
    frame = zstd.ZstdCompressor()
    bomb = b"".join(frame.compress(bytes(2**20)) for _ in range(500)) + frame.flush()
    with pytest.raises(RolecallError, match=r"a\.jsonl\.zst inflates to over 1,000 times"):
        bench.land({"a.jsonl.zst": bomb})
    assert peak_megabytes() < 150


@pytest.mark.parametrize("in_array", [False, True])
def test_an_endless_record_is_not_held_in_memory(bench, monkeypatch, peak_megabytes, in_array):
    monkeypatch.setattr(records, "MAX_RECORD_BYTES", 2**21)
    with (bench.folder / "a.json").open("wb") as file:
        file.write((b"[\n" if in_array else b"") + line() + b'{"x": "')
        file.truncate(64 * 2**20)
    if in_array:
        with pytest.raises(RolecallError, match="line 3 is over 2 MB"):
            bench.land()
    else:
        bench.land()
        assert bench.set_aside() == [(2, "too_long")]
    assert peak_megabytes() < 20
