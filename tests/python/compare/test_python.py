"""`rolecall.build` and `rolecall.open`."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pydantic
import pytest

import rolecall
from support.pairs import SOLO

pytestmark = pytest.mark.usefixtures("plan")
KEYS = {"problem": "id", "outcome": "correct", "arm": "team"}


def columns(n_right=30):
    return {
        "id": [*range(40)] * 2,
        "team": ["solo"] * 40 + ["<b>debate"] * 40,
        "correct": [n < 20 for n in range(40)] + [n < n_right for n in range(40)],
    }


def test_importing_loads_nothing_heavy():
    code = "import sys, rolecall; print({'duckdb', 'yaml', 'pandas', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def with_categories(values):
    return pl.DataFrame(values, schema_overrides={"team": pl.Categorical})


@pytest.mark.parametrize("frame", [pd.DataFrame, with_categories, pa.table])
def test_a_frame_is_built_and_compared(frame, tmp_path):
    warehouse = rolecall.build(frame(columns()), **KEYS, db=tmp_path / "study.duckdb")
    result = warehouse.compare("solo", "<b>debate")
    assert (result.n, result.delta, result.verdict) == (40, 0.25, "better")
    assert result.p == pytest.approx(2 * 0.5**10)
    assert [problem.problem_uid for problem in result.disagreements] == [
        str(n) for n in range(20, 30)
    ]
    assert "30/40" in repr(result)
    assert "&lt;b&gt;debate is better" in result._repr_html_()
    lines = warehouse.sql("select min(source_line), max(source_line) from trajectories")
    assert lines.pl().row(0) == (1, 80)
    audit = warehouse.audit()
    assert len(audit) == len(warehouse.sql("from findings").df())
    assert repr(audit).startswith("Findings: ")
    assert "Findings: " in audit._repr_html_()


def test_a_handle_follows_a_rebuild(tmp_path):
    db = tmp_path / "study.duckdb"
    first = rolecall.build(pa.table(columns()), **KEYS, db=db)
    passes = first.sql("select sum(final_correct_prereg::int) from trajectories")
    second = rolecall.build(pa.table(columns(n_right=40)), **KEYS, db=db)
    for handle in (first, second, rolecall.open(db)):
        assert handle.compare("solo", "<b>debate").delta == 0.5
    assert passes.fetchall() == [(50,)]


def test_a_refused_frame_does_not_replace_the_one_that_was_built(tmp_path):
    db = tmp_path / "study.duckdb"
    rolecall.build(pa.table(columns()), **KEYS, db=db).close()
    with pytest.raises(rolecall.RolecallError, match="no record has"):
        rolecall.build(pa.table(columns(n_right=0)), **KEYS, repeat="trial", db=db)
    (kept,) = tmp_path.rglob("*frame.parquet")
    assert pd.read_parquet(kept).to_dict("list") == columns()


def test_no_copy_is_kept_of_a_frame_that_a_folder_replaced(tmp_path):
    db = tmp_path / "study.duckdb"
    rolecall.build(pa.table(columns()), **KEYS, db=db)
    assert list(tmp_path.rglob("frame.parquet"))
    with pytest.warns(UserWarning, match="replace"):
        rolecall.build(SOLO, problem="id", outcome="correct", db=db)
    assert not list(tmp_path.rglob("frame.parquet"))


def test_pandas_as_people_have_it(tmp_path):
    frame = pd.DataFrame(columns()).astype({"correct": object, "team": "category", "id": float})
    frame.loc[0, "correct"], frame.loc[79, "id"] = "timeout", None
    with pytest.warns(UserWarning, match="set aside: 1 "):
        warehouse = rolecall.build(
            frame.set_index("id"),
            **KEYS,
            settings={"smallest_effect": 0.1},
            db=tmp_path / "a.duckdb",
        )
    counts = "select count(*), count(*) filter (graded), min(problem_uid) from trajectories"
    assert warehouse.sql(counts).fetchall() == [(79, 78, "0")]


def test_a_folder_takes_the_same_keys(tmp_path):
    keys = KEYS | {"files": "{arm}/runs.jsonl", "arm": "{arm}"}
    with rolecall.build(SOLO.parent, **keys, db=tmp_path / "a.duckdb") as warehouse:
        assert warehouse.compare("team", "solo").verdict == "worse"
        with pytest.raises(rolecall.RolecallError, match="arms solo, team"):
            warehouse.compare("solo", "tean")
        with pytest.raises(rolecall.RolecallError, match="nowhere"):
            warehouse.sql("from nowhere")


@pytest.mark.parametrize(
    ("source", "keys", "message"),
    [
        (columns(), KEYS, "not a dict"),
        (pa.table(columns()), {}, "Say which columns"),
        (pa.table(columns()).slice(0, 0), KEYS, "no rows"),
        (pa.table(columns()), KEYS | {"arm": "teem"}, "^In the arguments, `arm` reads"),
        (pa.table(columns()), KEYS | {"modle": "x"}, "^In the arguments, at `modle`"),
        ("no/such/folder", {}, "no folder"),
    ],
)
def test_errors_are_rolecall_errors(source, keys, message, tmp_path):
    with pytest.raises(rolecall.RolecallError, match=message):
        rolecall.build(source, **keys, db=tmp_path / "a.duckdb")
    with pytest.raises(rolecall.RolecallError, match="no warehouse"):
        rolecall.open(tmp_path / "a.duckdb")


def test_cells_that_hold_objects_are_read_as_they_are(tmp_path):
    class Message(pydantic.BaseModel):
        role: str
        content: str
        name: str | None = None

    blocks = [{"type": "text", "text": "Hi"}]
    chats = [
        [Message(role="user", content="Hi")],
        ({"role": "user", "content": blocks, "score": float("nan")},),
        np.array([{"role": "user", "content": "Hi", "seed": 2**70}]),
    ]
    tests = [{"a": True}, {"a": True, "b": True}, {"a": True, "b": False}]
    frame = pd.DataFrame({"id": range(3), "chat": chats, "tests": tests})
    keys = {"outcome": "length(values(tests)[?!@]) == `0`", "messages": "chat"}
    warehouse = rolecall.build(frame, problem="id", **keys, db=tmp_path / "w.duckdb")
    assert warehouse.sql("select role, text from messages").fetchall() == [("user", "Hi")] * 3
    grades = warehouse.sql("select final_correct_prereg from trajectories order by problem_uid")
    assert grades.fetchall() == [(1,), (1,), (0,)]


def test_what_pandas_computes_can_be_built_and_named(tmp_path):
    runs = pd.DataFrame(columns()).assign(talks=lambda rows: rows.team != "solo", year=2024)
    frame = runs.groupby(["year", "talks", "id"]).agg({"correct": ["mean", "max"]})
    outcome = {"field": "correct_mean", "at_least": np.float64(0.5)}
    keys = {"problem": "id", "arm": "talks", "benchmark": "year", "outcome": outcome}
    warehouse = rolecall.build(frame, **keys, db=tmp_path / "w.duckdb")
    assert warehouse.compare(*runs.talks.unique(), benchmark=2024).delta == 0.25


def test_a_pivot_s_total_is_no_problem_and_its_labels_are_no_constants(tmp_path):
    frame = pd.DataFrame({0.7: [1, 2, 3]}, index=pd.Index(["a", "b", "Total"], name="id"))
    with pytest.raises(rolecall.RolecallError, match=r"0\.7 could be the column"):
        rolecall.build(frame, problem="id", scores={"s": 0.7}, db=tmp_path / "w.duckdb")
    with pytest.warns(UserWarning, match="1 no_problem_id"):
        built = rolecall.build(frame, problem="id", scores={"s": "0.7"}, db=tmp_path / "w.duckdb")
    assert built.sql("select avg(value) from scores").fetchall() == [(1.5,)]
