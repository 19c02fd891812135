"""Writes the release's kinds of file: JSON lines, manifests and gold answers."""

import csv
import gzip
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import orjson

from tools.simulate.problems import Problem
from tools.simulate.roles.trace import Record


@dataclass(frozen=True)
class Written:
    """A manifest's entry for one file."""

    sha256: str
    rows: int
    bytes: int


def write_jsonl(path: Path, records: Iterable[Record]) -> Written:
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = 0
    with path.open("wb", buffering=1 << 20) as file:
        # Stored without compression or a time, so that the bytes do not vary with zlib.
        packed = gzip.GzipFile("", "wb", 0, file, mtime=0) if path.suffix == ".gz" else None
        with packed or file as sink:
            for record in records:
                sink.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
                rows += 1
    with path.open("rb") as stored:
        digest = hashlib.file_digest(stored, "sha256").hexdigest()
    return Written(digest, rows, path.stat().st_size)


def write_manifest(path: Path, files: Mapping[str, Written], cells: Mapping[str, int]) -> None:
    manifest: Record = {"files": files}
    if cells:
        manifest |= {"cells": cells, "total_rows": sum(file.rows for file in files.values())}
    path.write_bytes(orjson.dumps(manifest, option=orjson.OPT_INDENT_2) + b"\n")


def write_gold(path: Path, problems: Mapping[str, list[Problem]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("problem_uid", "benchmark_id", "answer"))
        for benchmark, listed in problems.items():
            table.writerows((p.uid, benchmark, p.question.answer) for p in listed)
