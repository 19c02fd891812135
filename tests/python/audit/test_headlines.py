"""A tool's own figure against its runs: 2 right, 1 wrong and 1 ungraded, with planted headlines."""

import pytest

from support.inspect_records import sample, write_log

# The last run has no `length`, and the others' mean is 4.
CASES = {
    "agrees": {"numerator": 2, "denominator": 4},
    "agrees, rounded": {"value": 0.504, "tolerance": 0.005},
    "agrees, on a slice": {"value": 1, "slice_name": "'level'", "slice_value": "'easy'"},
    "agrees, on a score": {"value": 4, "score_name": "'length'"},
    "leaves_out_ungraded": {"value": 2 / 3},
    "counts_unscored_as_zero": {"value": 3, "score_name": "'length'"},
    "other_denominator": {"numerator": 2, "denominator": 10},
    "other_runs": {"numerator": 7, "denominator": 10},
    "unexplained": {"value": 0.9},
    "no run": {"value": 0.5, "run_id": "'another'"},
}
CELL = "'default' as collection, 'quiz' as benchmark_id, 'sim-wren' as actor_model"


def plant(sql):
    rows = [
        f"select {CELL}, 'default' as arm, '{name}' as source_file, '{name}' as check_name, "
        + ", ".join(f'{value} as "{column}"' for column, value in columns.items())
        for name, columns in CASES.items()
    ]
    return " union all by name ".join([f"select * from ({sql}) where false", *rows])


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    samples = [
        sample(
            n, scores={"match": {"value": grade}, "length": {"value": n}}, metadata={"level": level}
        )
        for n, grade, level in [(2, "C", "easy"), (4, "C", "easy"), (6, "I", "hard")]
    ]
    write_log(folder / "a.eval", "quiz", [*samples, sample(8, None, metadata={"level": "hard"})])
    edits = {"int_staged_headlines": plant}
    return build(folder, only=["int_check_headline_mismatch"], edits=edits)


def test_a_difference_is_explained_by_its_denominator(warehouse):
    query = "select source_file, agreement from intermediate.int_recomputed_headlines"
    assert dict(warehouse.rows(query)) == {name: name.split(",")[0] for name in CASES} | {
        "no run": None
    }


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("agrees", "ok", "1 of 1"),
        ("no run", "not_checkable", "no figure"),
        ("leaves_out_ungraded", "warn", "2 of all 4 runs are right (0.5). It leaves out the 1"),
        ("counts_unscored_as_zero", "warn", "4.0 over the 3 of 4 runs that have one. It counts"),
        ("other_denominator", "warn", "the same total by 10"),
        ("other_runs", "warn", "covers 10 runs"),
        ("unexplained", "warn", "No other denominator"),
    ],
)
def test_the_finding_says_which(warehouse, case, status, words):
    query = """select status, summary from intermediate.int_check_headline_mismatch
        where check_name = ?"""
    found, message = warehouse.one(query, case)
    assert found == status
    assert words in message
