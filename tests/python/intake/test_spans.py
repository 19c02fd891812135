"""A file that is cut into spans, or batched with others, lands as it would alone."""

import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from intake.landed import line, lines, trace
from rolecall.common.errors import RolecallError
from rolecall.intake import jobs, memory, parquet_rows, records, spans
from support.small_parts import small_parts

TABLES = ("roles_traces", "roles_traces_messages", "mapped_runs", "set_aside", "files")
MAPPING = "logs: {problem: id, outcome: ok, cost_usd: cost}"
MESSY = b"".join(
    line(n, messages=[{"text": "é" * n}]) + odd
    for n, odd in enumerate(
        [b"\n", b" \r\n", b"[\n", b"\xff\n", b"{\n", b"\xef\xbb\xbf\n", b""] * 9
    )
)
ROWS = [{"id": n, "ok": n % 3 == 0, "cost": "free" if n > 150 else "1"} for n in range(400)]


def parquet(rows, **options):
    pq.write_table(pa.Table.from_pylist(rows), sink := io.BytesIO(), **options)
    return sink.getvalue()


def landed(bench):
    return {table: bench.rows(table) for table in (*TABLES, "mapping_misfits")}


def n_parts(bench, table="roles_traces"):
    return len(list((bench.landing / table).iterdir())) - 1


@pytest.mark.parametrize(
    ("name", "content", "is_cut"),
    [
        ("a.jsonl", MESSY, True),
        ("a.jsonl", b"\xef\xbb\xbf" + MESSY + line()[:-9], True),
        ("a.jsonl", b"starting up\n" + MESSY.replace(b"\n", b"\r\n"), True),
        ("a.jsonl", lines(99).replace(b"\n", b"\r"), False),
        ("a.jsonl", lines(99).decode().encode("utf-16"), False),
        ("a.jsonl", gzip.compress(MESSY, 0), False),
        ("a.json", json.dumps([trace(n) for n in range(99)], indent=1).encode(), False),
        ("mine.jsonl", "\n".join(map(json.dumps, ROWS)).encode(), True),
        ("mine.parquet", parquet(ROWS, row_group_size=30), True),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_spans_land_as_the_whole_file_does(bench, tmp_path, name, content, is_cut):
    is_mapped = name.startswith("mine")
    bench.land({name: content} | ({"rolecall.yml": MAPPING} if is_mapped else {}))
    whole = landed(bench)
    bench.landing = tmp_path / "cut"
    with small_parts(500):
        bench.land()
    assert (n_parts(bench, "mapped_runs" if is_mapped else "roles_traces") > 3) == is_cut
    assert landed(bench) == whole


def test_appending_lands_only_the_last_spans(bench):
    with small_parts(500):
        bench.land({"a.jsonl": lines(200)})
        before = {path: path.stat().st_mtime_ns for path in bench.landing.glob("roles_traces/*")}
        bench.land({"a.jsonl": lines(203)})
    kept = [path for path in before if path.exists() and path.stat().st_mtime_ns == before[path]]
    assert len(before) - 2 <= len(kept) > 10
    assert bench.places() == [(n, n) for n in range(1, 204)]


def test_a_file_rewritten_between_cutting_and_landing_is_read_again(bench, monkeypatch, tmp_path):
    def cut_and_rewrite(file, *others):
        found = spans.cut(file, *others)
        file.path.write_bytes(lines(99).replace(b'"correct": 1', b'"correct": 0'))
        return found

    with small_parts(500), monkeypatch.context() as patch:
        patch.setattr(jobs, "cut", cut_and_rewrite)
        bench.land({"a.jsonl": lines(99)})
    raced = landed(bench)
    bench.landing = tmp_path / "calm"
    bench.land()
    assert raced == landed(bench)


def test_many_small_files_share_a_part_that_one_change_spoils(bench, monkeypatch):
    monkeypatch.setattr(memory, "CLOCK_TICK_NS", 0)
    bench.land({f"{n}.jsonl": line(n) for n in range(40)})
    assert n_parts(bench) == 1
    assert bench.land({"new.jsonl": line()}).n_files_landed == 1
    (bench.folder / "7.jsonl").unlink()
    assert bench.land().n_files_reused == 1
    assert len(bench.records()) == 40


@pytest.mark.parametrize("is_repeated", [False, True])
def test_long_parquet_rows_are_decoded_a_few_at_a_time(bench, monkeypatch, is_repeated):
    texts = ["x" * 2**18 + ("" if is_repeated else str(n)) for n in range(64)]
    texts[0] = None if is_repeated else texts[0]  # The first row need not show what follows.
    rows = [{"id": n, "ok": True, "cost": 1, "unmapped": text} for n, text in enumerate(texts)]
    sizes, as_rows = [], parquet_rows._rows
    monkeypatch.setattr(parquet_rows, "BATCH_BYTES", 2**20)
    monkeypatch.setattr(
        parquet_rows, "_rows", lambda batch, n: sizes.append(batch.nbytes) or as_rows(batch, n)
    )
    content = parquet(rows, use_dictionary=is_repeated)
    bench.land({"a.parquet": content, "rolecall.yml": MAPPING})
    assert len(bench.rows("mapped_runs")) == 64 and max(sizes) < 2**21


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int32(), pa.string())]
)
def test_many_short_names_are_not_taken_for_one_long_one(bench, monkeypatch, kind):
    sizes, as_rows = [], parquet_rows._rows
    monkeypatch.setattr(
        parquet_rows, "_rows", lambda batch, n: sizes.append(len(batch)) or as_rows(batch, n)
    )
    names = [f"problem-{n}" for n in range(5000)]
    table = {"id": pa.array(names, kind), "ok": [True] * 5000, "cost": [1] * 5000}
    pq.write_table(pa.table(table), bench.folder / "a.parquet")
    bench.land({"rolecall.yml": MAPPING})
    assert [row["problem"] for row in bench.rows("mapped_runs")] == names and sizes == [5000]


def test_a_parquet_row_that_is_too_long_is_set_aside(bench, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD_BYTES", 2**20)
    rows = [{"id": n, "ok": True, "cost": 1, "t": "x" * (2**21 if n == 1 else 1)} for n in range(3)]
    bench.land({"a.parquet": parquet(rows, compression="none"), "rolecall.yml": MAPPING})
    assert bench.set_aside() == [(2, "too_long")]
    rows[1]["t"] *= 8
    with pytest.raises(RolecallError, match="inflates to over"):
        bench.land({"a.parquet": parquet(rows, compression="zstd")})
