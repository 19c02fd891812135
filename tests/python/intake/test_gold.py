"""Gold answers, as programs and spreadsheets save them."""

import gzip
import io

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from intake.landed import line
from rolecall.common.errors import RolecallError

CSV = 'problem_uid,benchmark_id,answer\np1,b,007\np2,,1e5\n3,b,"(1, ""é"";\n2)"\n'
ANSWERS = [
    {"problem_uid": "p1", "benchmark_id": "b", "answer": "007"},
    {"problem_uid": "p2", "benchmark_id": None, "answer": "1e5"},
    {"problem_uid": "3", "benchmark_id": "b", "answer": '(1, "é";\n2)'},
]


def delimited(delimiter):
    return CSV.replace(", ", "~").replace(",", delimiter).replace("~", ", ")


def parquet(rows):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), file)
    return file.getvalue()


FILES = {
    "clean.csv": CSV,
    "bom.csv": "\ufeff" + CSV,
    "semicolons.csv": "sep=;\n" + delimited(";"),
    "padded.csv": delimited(", "),
    "tabs.tsv": delimited("\t").encode("utf-16"),
    "case.CSV": CSV.replace("problem_uid", " Problem UID").replace("answer", "ANSWER"),
    "title.csv": 'Gold "answers,,\n,,\n\n' + CSV,
    "empty_rows.csv": CSV.replace("\np", "\n,,\n\np") + ",,\n",
    "header_again.csv": CSV.replace("p2", "problem_uid,benchmark_id,answer\np2"),
    "old_mac.csv": CSV.replace("\n", "\r"),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "part-0.parquet": parquet([{**row, "statement": "?"} for row in ANSWERS]),
    "numbers.jsonl": '{"problem_uid": "p1", "benchmark_id": "b", "answer": 007}\n'
    '{"problem_uid": "p2", "answer": 1e5}\n'
    '{"Problem_UID": 3, "benchmark_id": "b", "answer": "(1, \\"é\\";\\n2)"}\n',
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_text(bench, name):
    bench.land({"a.jsonl": line(), f"gold/deep/{name}": FILES[name]})
    assert bench.records("gold_answers") == ANSWERS
    assert bench.files("n_records")[f"gold/deep/{name}"] == 3
    assert bench.files("collection")[f"gold/deep/{name}"] is None


def test_a_bad_row_costs_only_its_line(bench):
    rows = b'Title\nproblem_uid,answer\np1,"a\nb"\np2,(1, 2)\np3\np4,"open\np5,5\nfootnote\n'
    bench.land({"a.jsonl": line(), "gold/a.csv": rows})
    assert bench.places("gold_answers") == [(1, 3), (5, 8)]
    assert bench.set_aside() == [
        (5, "not_an_object"),
        (6, "not_an_object"),
        (7, "not_an_object"),
        (9, "not_an_object"),
    ]


def test_typed_values_become_text(bench):
    bench.land(
        {
            "a.jsonl": line(),
            "gold/a.parquet": parquet([{"problem_uid": 1, "answer": a} for a in (0.5, None)]),
            "gold/b.jsonl": '{"problem_uid": 0, "answer": [1.50, true]}',
        }
    )
    answers = [(row["problem_uid"], row["answer"]) for row in bench.records("gold_answers")]
    assert answers == [("1", "0.5"), ("1", None), ("0", "[1.50,true]")]


def test_only_answer_tables_under_gold_are_gold(bench):
    problems = '{"problem_uid": 1, "benchmark_id": "b", "answer": 2}'
    bench.land({"gold/run.jsonl": line(), "gold/b.csv": "id,x\n1,2\n", "problems.jsonl": problems})
    assert bench.files("source_format") == {
        "gold/b.csv": None,
        "gold/run.jsonl": "roles",
        "problems.jsonl": None,
    }
    assert "no header names problem_uid and answer" in bench.files("note")["gold/b.csv"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "problem_uid,answer,Answer\n1,2,3\n", "two columns named answer"),
        ("a.parquet", parquet(ANSWERS)[:-9], "truncated"),
    ],
    ids=["ambiguous", "truncated"],
)
def test_an_unusable_table_is_refused(bench, name, content, cause):
    with pytest.raises(RolecallError, match=f"gold/{name} .*{cause}"):
        bench.land({"a.jsonl": line(), f"gold/{name}": content})
