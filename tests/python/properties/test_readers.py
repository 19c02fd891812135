"""On random files, the readers agree with Python's `json` and `csv`, wherever a chunk ends, and
the mapper gives each record what it would give it alone. FUZZ_SEEDS=2000 searches further."""

import csv
import io
import json
import os
import random
from collections import Counter
from pathlib import Path

import orjson
import pytest

from rolecall.formats import catalogue, config_model
from rolecall.intake.json_records import parse_piece, read_json
from rolecall.intake.json_values import split_members, split_values
from rolecall.intake.records import Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import read_csv

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "20")))
CHARACTERS = 'ab 01,;:"\\{}[]\n\r\té🙂\u2028'
SCALARS = [None, True, False, 0, 1, -7, 1.0, 0.0, -0.0, 2.5e-9, 1e300, 2**63, -(10**30), 1e12]
CELLS = ["1", "1.0", "007", " x ", "", "nan", "PASS", "e\u0301", "2025-03-01", "a b", [], {"a": 1}]


class Chunked(Stream):
    """A text that comes in chunks of a given size, after a first that shows its kind."""

    def __init__(self, text, size, name="a.json", first=64):
        super().__init__(SourceFile(Path(os.devnull), name))
        self._text, self._size, self._first = text.encode(), size, first

    def text(self):
        starts = [0, *range(self._first, len(self._text), self._size)]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            self.n_reads += 1
            yield self._text[start:end]


def some_text(rng):
    return "".join(rng.choices(CHARACTERS, k=rng.randrange(12)))


def some_value(rng, depth):
    kind = rng.randrange(4 if depth else 2)
    if kind == 2:
        return [some_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return (
        some_object(rng, depth - 1) if kind == 3 else rng.choice([*SCALARS, *[some_text(rng)] * 9])
    )


def some_object(rng, depth=3):
    return {"k" + some_text(rng): some_value(rng, depth) for _ in range(rng.randrange(1, 4))}


def spelt(value):
    """Tells 1 from 1.0 and true, and takes in the long integers that keep their spelling."""
    return json.dumps(json.loads(orjson.dumps(value)))


@pytest.mark.parametrize("seed", SEEDS)
def test_json_gives_the_records_and_lines_that_were_written(seed):
    rng = random.Random(seed)
    records = [some_object(rng) for _ in range(rng.randrange(1, 12))]
    for indent in (None, 0, 2, "\t"):
        texts = [json.dumps(one, indent=indent, ensure_ascii=seed % 2) for one in records]
        nested = [f"  {text}".replace("\n", "\n  ") for text in texts]
        layouts = [("", texts, "\n", ""), ("[", texts, ",", "]"), ("[\n", nested, ",\n", "\n]\n")]
        for opening, pieces, between, closing in [*layouts, ("[\n", texts, ",\n", "]")]:
            text = opening + between.join(pieces) + closing
            lines = [
                (opening + between.join([*pieces[:n], ""])).count("\n") + 1
                for n in range(len(pieces))
            ]
            text = text.replace("\n", "\r\n") if seed % 3 == 0 else text
            for size in (rng.randrange(1, 40), 2**20):
                with Chunked(text, size) as stream:
                    read = [(item.line, spelt(item.fields)) for item in read_json(stream)]
                assert read == list(zip(lines, map(json.dumps, records), strict=True)), text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_line_is_read_only_if_python_reads_it(seed):
    rng = random.Random(seed)
    lines = [json.dumps(some_object(rng)) for _ in range(20)]
    for place in rng.sample(range(2, 20), 6):
        at = rng.randrange(len(lines[place]))
        lines[place] = lines[place][:at] + rng.choice('"\\{}],: ') + lines[place][at + 1 :]
    with Chunked("\n".join(lines), rng.randrange(1, 400)) as stream:
        items = list(read_json(stream))
    for line, item in zip(lines, items, strict=True):
        try:
            expected = json.loads(line)
        except ValueError:
            expected = None
        assert isinstance(item, Record) == isinstance(expected, dict), line
        if isinstance(item, Record) and not item.repaired:
            assert spelt(item.fields) == json.dumps(expected)


def test_a_chunk_may_end_within_a_number_or_a_line_ending():
    text = b'{"a": -2.5e-9, "b": 10}'
    for at in range(1, len(text)):
        members = split_members(iter([text[:at], text[at:]]), "a.json", "long")
        assert [piece.text for _, piece in members] == [b"-2.5e-9", b"10"]
    with Chunked("{}\r\n{}\r\n", 9, first=3) as stream:
        assert [item.line for item in read_json(stream)] == [1, 2]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_members_of_a_document_add_up_to_it(seed):
    rng = random.Random(seed)
    long = [some_value(rng, 3) for _ in range(rng.randrange(6))]
    document = {"head": some_value(rng, 3), "long": long, "tail": some_value(rng, 3)}
    text = json.dumps(document, indent=rng.choice([None, 0, 2]))
    with Chunked(text, rng.randrange(1, 40), first=1) as stream:
        members = split_members(stream.text(), "a.json", "long")
        read = [(key, json.loads(piece.text)) for key, piece in members]
    elements = [("long", element) for element in long]
    assert read == [("head", document["head"]), *elements, ("tail", document["tail"])]


@pytest.mark.parametrize("seed", SEEDS)
def test_indentation_that_misleads_changes_no_record(seed):
    rng = random.Random(seed)
    values = [{"a": some_value(rng, 3), "b": {"c": {"d": n}}} for n in range(8)]
    lines = json.dumps(values, indent=2).split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line == "  {"]
    for place in rng.sample(range(1, len(lines) - 1), 6):
        lines[place] = " " * rng.randrange(5) + lines[place].lstrip()
    with Chunked(rng.choice(["\n", "\r\n"]).join(lines), rng.randrange(1, 60)) as stream:
        items = list(map(parse_piece, split_values(stream.text(), "a.json")))
    assert [item.line for item in items] == starts
    for item, value in zip(items, values, strict=True):
        assert item.repaired or spelt(item.fields) == json.dumps(value)


@pytest.mark.parametrize("seed", SEEDS)
def test_csv_gives_the_rows_that_were_written(seed):
    rng = random.Random(seed)
    delimiter, quoting = rng.choice(",;\t|"), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    # A cell with tabs and line feeds can be the very bytes of two rows that have stray quotes.
    cells = [some_text(rng).replace("\t", "" if delimiter == "\t" else "\t") for _ in range(30)]
    rows = [{"id": f"p{n}", "x": cells[n], "y": cells[-n]} for n in range(15)]
    writer = csv.DictWriter(text := io.StringIO(), rows[0], delimiter=delimiter, quoting=quoting)
    writer.writeheader()
    writer.writerows(rows)
    with Chunked(text.getvalue(), rng.randrange(1, 99), "a.csv") as stream:
        assert [getattr(item, "fields", item) for item in read_csv(stream, ["id"])] == rows


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_table_is_read_in_batches_as_it_is_row_by_row(seed, monkeypatch):
    rng = random.Random(seed)
    odd = ['"', '"a\nb"', '"a,b"', "ok", "\ufeff", "", ",", "\n , \n", "[" * 450, "\nok,id\n"]
    cells = [rng.choice(odd) if rng.random() < 0.1 else str(n) for n in range(400)]
    text = "id,ok\n" + "\n".join(map(",".join, zip(cells[::2], cells[1::2], strict=True)))

    def items():
        with Chunked(text, 30, "a.csv") as stream:
            return list(read_csv(stream, ["id"]))

    in_batches = items()
    monkeypatch.setattr("rolecall.intake.table_rows._Table.all_at_once", lambda *_: None)
    assert in_batches == items()


def test_a_quoted_cell_with_tabs_is_told_from_rows_with_stray_quotes():
    def rows(text):
        with Chunked(f"id\tx\n{text}\n", 99, "a.tsv") as stream:
            return [list(item.fields.values()) for item in read_csv(stream, ["id"])]

    assert rows('p1\t"if x:\n\tpass"') == [["p1", "if x:\n\tpass"]]
    assert rows('p1\t"so\np2\t5"') == [["p1", '"so'], ["p2", '5"']]


MAPPING = {
    **{key: key for key in ("problem", "actor", "repeat", "cost_usd", "retries", "started_at")},
    "outcome": {"field": "outcome", "at_least": 1},
    "ungraded": [{"field": "error", "is": [7, "pass"]}],
    "scores": ["quality"],
    "factors": ["size", "prompt"],
    "verdicts": "verdicts",
    "messages": {"list": "messages", "input_tokens": "n"},
}


def mapped(text, size):
    """The rows that the mapper gives each table, and what it noticed."""
    formats = catalogue(config_model().model_validate({"logs": MAPPING})).formats
    rows, first = Counter(), 0
    with Chunked(text, size, first=1) as stream:
        for batch in formats["mapped"].kinds[-1].read(stream):
            for table, places, values in batch.blocks:
                for place, *row in zip(places, *values.values(), strict=True):
                    cells = {k: v for k, v in zip(values, row, strict=True) if v is not None}
                    rows[table, first + place, repr(sorted(cells.items()))] += 1
            first += batch.n_records
    return rows, stream.remarks


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_records_are_mapped_alike_together_and_one_by_one(seed):
    rng = random.Random(seed)
    fields = [*list(MAPPING)[:7], "error", "quality", "size", "prompt", "n", "content"]
    pools = {field: rng.sample(SCALARS + CELLS, rng.randrange(1, 5)) for field in fields}

    def some_fields():
        return {field: rng.choice(pool) for field, pool in pools.items() if rng.random() < 0.97}

    def some_record():
        verdicts = rng.choices(pools["outcome"], k=rng.randrange(3))
        messages = [some_fields() | {"role": "assistant"} for _ in range(rng.randrange(3))]
        return some_fields() | {"verdicts": verdicts, "messages": rng.choice([messages, None])}

    text = "".join(json.dumps(some_record()) + "\n" for _ in range(20))
    together = mapped(text, 2**20)
    assert sum(table == "mapped_runs" for table, *_ in together[0]) == 20
    assert together == mapped(text, 50)
