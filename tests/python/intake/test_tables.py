"""CSV files and workbooks as people save them, and arrays with a broken element."""

from datetime import datetime

import pyarrow.parquet as pq
import pytest
from openpyxl import Workbook

from rolecall.common.errors import RolecallError
from rolecall.intake.json_records import read_json
from rolecall.intake.parquet import write_rows
from rolecall.intake.records import Record
from rolecall.intake.source import SourceFile
from rolecall.intake.streams import Stream
from rolecall.intake.table_rows import read_csv


def read(path, content=None):
    """By line, a record's fields or the reason why it was set aside."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    with Stream(SourceFile(path, path.name)) as stream:
        items = read_json(stream) if path.suffix == ".json" else read_csv(stream, ["id", "ok"])
        return [
            (item.line, item.fields if isinstance(item, Record) else item.reason) for item in items
        ]


def grades(items):
    return [item["ok"] if isinstance(item, dict) else item for _, item in items]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,ok,n\na,0,1\nb,1\nc,1,\n", ["0", "not_an_object", "1"]),
        ("id,say,ok,error\na,x,1,\nb,x,0,1,\n", ["1", "not_an_object"]),
        ("id,ok\na,1,\nb,0,\n", ["1", "0"]),
        ('id,ok,late\na,1,0\n\ufeff"ID",Late,OK\nb,0,1\n', ["1", "1"]),
        ("id,ok,say\nid,1,x\n", ["1"]),
        ('id\tok\tsay\na\t0\t"So\nb\t1\ty\nc\t1\t6"\n', ["0", "1", "1"]),
        ('id,ok,say\na,0,"So\nb,1,6"\nc,1,z\n', ["not_an_object", "not_an_object", "1"]),
        ('id,ok,say\na,0,"So\nred, white, blue"\n', ["0"]),
        (f"id,ok,t\na,1,{'[' * 210}{']' * 210}\nb,1,[[]]\n", ["too_deep", "1"]),
        (b"id,ok,say\na,1,x\nb,1,caf\xc3", ["1", "torn_line"]),
    ],
)
def test_no_row_is_read_shifted(tmp_path, content, expected):
    assert grades(read(tmp_path / "t.csv", content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"id,ok\ncaf\xe9,1\n", "t.csv is not UTF-8 .line 2.*`encoding`"),
        ("id,arm,ok\na,x,1\nid,arm,late\nb,y,0\n", "second header on line 3"),
    ],
)
def test_a_table_that_cannot_be_read_right_is_refused(tmp_path, content, message):
    with pytest.raises(RolecallError, match=message):
        read(tmp_path / "t.csv", content)


def test_a_workbook_is_read_from_the_one_sheet_with_the_header(tmp_path):
    book, path = Workbook(), tmp_path / "t.xlsx"
    book.active.append(["notes"])
    sheet = book.create_sheet("runs")
    rows = [[], ["Title"], ["ID", "OK", "At"], [7, True, datetime(2025, 3, 1, 10)], ["007", 0.5]]
    for row in rows:
        sheet.append(row)
    book.save(path)
    assert read(path) == [
        (4, {"id": "7", "ok": "true", "at": "2025-03-01T10:00:00"}),
        (5, {"id": "007", "ok": "0.5", "at": ""}),
    ]
    book.copy_worksheet(sheet)
    book.save(path)
    with pytest.raises(RolecallError, match="several sheets"):
        read(path)


@pytest.mark.parametrize("broken", ['{"ok": 5,}', '{"ok" [1, {"a": "}"}]}', "{'ok': 5}", "nil"])
def test_a_broken_element_of_a_one_line_array_costs_only_itself(tmp_path, broken):
    items = read(tmp_path / "t.json", f'[{broken}, {{"ok": 1}}, {broken}, {{"ok": 0}}, {broken}]')
    assert grades(items) == ["invalid_json", 1, "invalid_json", 0, "invalid_json"]


def test_columns_of_any_type_and_size_land_as_they_were_given(tmp_path):
    columns = {"text": "string", "flag": "bool", "count": "int64", "amount": "double"}
    filled = {"text": "é" * 999, "flag": True, "count": -(2**62), "amount": 0.1}
    empty = {"text": "", "flag": False, "count": 0, "amount": 0.0}
    for rows in ([filled] * 9, [dict.fromkeys(columns)] * 9, [filled, empty, {}] * 3001):
        write_rows(tmp_path / "part", columns, rows)
        expected = [dict.fromkeys(columns) | row for row in rows]
        assert pq.read_table(tmp_path / "part").to_pylist() == expected
