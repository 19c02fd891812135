"""Which files are found, what they are taken for, and which collection they belong to."""

import os

import pytest

from intake.landed import line
from rolecall.common.errors import RolecallError
from rolecall.formats import land

RUN2 = "controls/rolefree_feedback/gemma4"
RELEASE = {"raw": "frozen", "controls/run1": "run1", f"{RUN2}/omnimath": "run2"}


def collections_of(bench, folders, inside=""):
    bench.land({f"{folder}/a.jsonl": line() for folder in folders}, inside=inside)
    return {os.path.split(name)[0] or ".": c for name, c in bench.files("collection").items()}


@pytest.mark.parametrize(
    "expected",
    [
        RELEASE | {".": "default", "mine/deep": "mine", "arm=zzz": "arm=zzz"},
        {f"downloads/raw/v1/{folder}": name for folder, name in RELEASE.items()},
        {"raw": "frozen", "v2/raw": "v2/frozen", "v2/controls/run1": "v2/run1"},
        {"v1/raw": "frozen", "v1/adjudication": "frozen", "v1/x": "v1/x", "v1/y": "v1/y"},
        {"monday/raw": "monday", "tuesday/raw/deep": "tuesday"},
        {"raw": "frozen", "frozen": "./frozen", ".": "default", "default": "./default"},
    ],
    ids=[
        "release",
        "parent",
        "two releases",
        "beside a release",
        "not a release",
        "names that clash",
    ],
)
def test_collections(bench, expected):
    assert collections_of(bench, expected) == expected


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("raw", {"frozen"}),
        ("controls", {"run1", "run2"}),
        ("controls/run1", {"run1"}),
        ("controls/rolefree_feedback", {"run2"}),
        (f"{RUN2}/omnimath", {"run2"}),
    ],
)
def test_a_folder_inside_a_release_keeps_its_collections_and_label(bench, inside, expected):
    bench.write({"SIMULATED.md": ""})
    assert set(collections_of(bench, RELEASE, inside).values()) == expected
    assert all(bench.files("is_simulated").values())


def test_experiments_kept_in_a_folder_called_raw_are_not_pooled(bench):
    assert collections_of(bench, ["raw/x", "raw/y"], inside="raw") == {"x": "x", "y": "y"}


def test_the_simulated_label_covers_its_own_folder_and_those_below(bench):
    bench.land({"x/SIMULATED.md": "", "x/deep/a.jsonl": line(), "y/a.jsonl": line()})
    assert bench.files("is_simulated") == {"x/deep/a.jsonl": True, "y/a.jsonl": False}
    bench.land(inside="x/deep")
    assert bench.files("is_simulated") == {"a.jsonl": True}


def test_formats_are_told_by_shape(bench):
    shapes = {
        "roles": "starting\n{}\n" * 300 + '{"problem_uid": 1, "correct": 0}',
        "roles_adjudication_keys": '{"tid": 1, "actor": "m", "arm": "A", "problem_uid": 1}',
        "roles_adjudication_votes": '{"tid": 1, "rep": 0, "parsed": null}',
        "roles_adjudication_items": '{"tid": 1, "transcript": ""}',
    }
    bench.land({f"adjudication/{n}.ndjson": text for n, text in enumerate(shapes.values())})
    assert list(bench.files("source_format").values()) == list(shapes)
    assert set(bench.files("collection").values()) == {"frozen"}


def test_every_data_file_is_listed_with_what_became_of_it(bench):
    expected = {
        "raw/a.jsonl": (line(tid=7, messages=[]), "read"),
        "raw/a.infra_failed.jsonl": (line(), "skipped"),
        "raw/empty.jsonl": ("", "skipped"),
        "raw/a2.jsonl": ("", "unrecognised"),
        "raw/blank.jsonl": ("\n \n", "skipped"),
        "data/scibench/t.parquet": ("PAR1", "skipped"),
        "settings.json": ('{\n  "seed": 1\n}', "unrecognised"),
        "broken.json": ('[{"a": [1}]', "unrecognised"),
        "table.csv": ("a,b\n", "unrecognised"),
        "mine/config/a.jsonl": (line(), "read"),
    }
    unseen = [".cache/a.json", "._a.jsonl", "config/a.json", "scripts/a.json", "a.txt"]
    bench.write(dict.fromkeys([*unseen, "w.duckdb.landing/a.json"], line()))
    bench.land({name: content for name, (content, _) in expected.items()})
    assert bench.files("status") == {name: status for name, (_, status) in expected.items()}
    for row in bench.rows("files"):
        assert row["sha256"]
        assert (row["status"] == "read") == (row["note"] is None) == (row["n_records"] == 1)


def test_data_that_cannot_be_opened_is_not_passed_over_in_silence(bench):
    names = ["a.jsonl.1", "a.jsonl.2.gz", "b.jsonl.part", "more.tar.gz", "x.ZIP"]
    (bench.folder / "gone.jsonl").symlink_to("nowhere")
    bench.land(dict.fromkeys(["a.jsonl", "a.jsonl.sha256", "run.py", *names], line()))
    unread = dict.fromkeys([*names, "gone.jsonl"], "unrecognised")
    assert bench.files("status") == {"a.jsonl": "read", **unread}


def test_odd_names_and_equal_bytes_are_each_read_as_themselves(bench):
    names = ["r1.jsonl", "r[1].jsonl", 'it\'s "é" *.jsonl', "arm=zzz/a b.jsonl"]
    bench.land(dict.fromkeys(names, line()))
    assert [row["source_file"] for row in bench.rows("roles_traces")] == sorted(names)


def test_names_that_are_not_utf8(bench):
    try:
        bench.write(
            {os.fsdecode(b"d\xe9/" + name): line() for name in (b"\xfe.json", b"\xff.json")}
        )
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    bench.landing = bench.landing / os.fsdecode(b"\xe9")
    land(bench.folder, bench.landing)
    bench.landing = bench.landing.rename(bench.landing.with_name("plain"))
    assert bench.files("collection") == {r"d\xe9/\xfe.json": r"d\xe9", r"d\xe9/\xff.json": r"d\xe9"}


def test_links_are_followed_once(bench, tmp_path):
    bench.write({"z/real.jsonl": line(), "../blobs/1": line(), "../neighbour.jsonl": line()})
    links = {
        "a.jsonl": "z/real.jsonl",
        "alias": "z",
        "z/loop": "..",
        "up": "..",
        "self.jsonl": "self.jsonl",
        "outside.jsonl": tmp_path / "blobs/1",
    }
    for name, target in links.items():
        (bench.folder / name).symlink_to(target)
    os.mkfifo(bench.folder / "pipe.jsonl")
    bench.land()
    assert bench.files("note") == {
        "a.jsonl": "another link to z/real.jsonl",
        "outside.jsonl": None,
        "pipe.jsonl": "not a regular file",
        "self.jsonl": "a link that leads to no file",
        "z/real.jsonl": None,
    }


@pytest.mark.parametrize(
    "files", [{}, {"a.json": '{"x": 1}'}, {"gold/a.csv": "problem_uid,answer\n1,2\n"}]
)
def test_a_folder_without_traces_is_refused(bench, files):
    with pytest.raises(RolecallError, match=r"No traces were found in .* looked for .*problem_uid"):
        bench.land(files)


def test_a_missing_folder_is_refused(bench):
    with pytest.raises(RolecallError, match="nowhere does not exist"):
        bench.land(inside="nowhere")


def test_the_landing_may_lie_in_the_folder_but_not_the_other_way_round(bench):
    bench.landing = bench.folder / "out"
    first = bench.land({"files/a.jsonl": line()})
    assert bench.land().fingerprint == first.fingerprint
    with pytest.raises(RolecallError, match="lies in the landing folder"):
        land(bench.folder, bench.folder)
