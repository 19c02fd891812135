"""What a caller can rely on in every function, whatever it computes."""

import re

import duckdb
import pytest

EXAMPLES = {
    "wilson_low": (4, 276),
    "wilson_high": (4, 276),
    "mcnemar_p": (17, 9),
    "mcnemar_power": (96, 17, 9),
    "paired_bootstrap_quantile": (96, 17, 9, 0.025),
    "difference_bootstrap_quantile": (96, 17, 9, 50, 3, 8, 0.025),
    "newcombe_low": (20, 2, 12, 16),
    "newcombe_high": (20, 2, 12, 16),
    "tango_low": (50, 2, 12),
    "tango_high": (50, 2, 12),
    "fisher_p": (4, 27, 35, 21),
    "jeffreys_low": (3, 56),
    "jeffreys_high": (3, 56),
    "student_t_critical": (12,),
    "student_t_p": (2, 12),
    "correlation_p": (0.5, 12),
    "f_test_p": (2, 3, 40),
}
TABLE_MACROS = {"with_verdicts", "both_ways", "against_judge"}
# Their first argument is no count, so it may be negative or fractional.
START_WITH_A_STATISTIC = {"student_t_p", "correlation_p", "f_test_p"}
each_function = pytest.mark.parametrize(("function", "example"), EXAMPLES.items(), ids=EXAMPLES)


@pytest.fixture
def stored(database):
    rows = database.execute(
        "select function_name, macro_definition, comment from duckdb_functions() where not internal"
    ).fetchall()
    return {name: (definition, comment) for name, definition, comment in rows}


def test_every_function_is_described_and_portable(stored):
    assert stored.keys() == EXAMPLES.keys() | TABLE_MACROS
    for definition, comment in stored.values():
        assert comment
        assert "first_name" not in definition
        assert not re.search(r'\bif"?\(', definition), "DuckDB 1.5 has no function called if"


def test_an_attached_file_gives_the_same_values(warehouse, call):
    expected = [call(function, [example])[0] for function, example in EXAMPLES.items()]
    calls = ", ".join(f"other.{function}{example}" for function, example in EXAMPLES.items())
    with duckdb.connect() as connection:
        connection.execute(f"attach '{warehouse}' as other (read_only)")
        assert list(connection.execute(f"select {calls}").fetchone()) == expected


@each_function
def test_unknown_or_impossible_input_gives_null(call, function, example):
    first_count = int(function in START_WITH_A_STATISTIC)
    places = range(len(example))
    changes = [(place, wrong) for place in places for wrong in (None, float("nan"))]
    changes += [(place, wrong) for place in places[first_count:] for wrong in (-1, float("inf"))]
    if not function.startswith("student_t"):  # Degrees of freedom need not be whole.
        changes.append((first_count, example[first_count] + 0.5))
    rows = [(*example[:place], wrong, *example[place + 1 :]) for place, wrong in changes]
    *found, valid = call(function, [*rows, example])
    assert found == [None] * len(rows)
    assert valid is not None


@pytest.mark.parametrize(
    ("function", "rows"),
    [
        ("wilson_low", [(0, 0), (5, 4)]),
        ("wilson_high", [(0, 0), (5, 4)]),
        ("mcnemar_power", [(0, 0, 0), (4, 3, 2)]),
        ("paired_bootstrap_quantile", [(0, 0, 0, 0.5), (4, 3, 2, 0.5), (4, 1, 1, 0), (4, 1, 1, 1)]),
        ("difference_bootstrap_quantile", [(0, 0, 0, 4, 1, 1, 0.5), (4, 1, 1, 0, 0, 0, 0.5)]),
        ("difference_bootstrap_quantile", [(4, 3, 2, 4, 1, 1, 0.5), (4, 1, 1, 4, 3, 2, 0.5)]),
        ("newcombe_low", [(0, 0, 0, 0)]),
        ("newcombe_high", [(0, 0, 0, 0)]),
        ("tango_low", [(0, 0, 0), (4, 3, 2)]),
        ("tango_high", [(0, 0, 0), (4, 3, 2)]),
        ("fisher_p", [(0, 0, 0, 0)]),
    ],
)
def test_an_empty_or_inconsistent_table_gives_null(call, function, rows):
    assert call(function, rows) == [None] * len(rows)


@each_function
def test_a_row_does_not_depend_on_its_neighbours(call, function, example):
    rows = [
        tuple(value * scale if value > 1 else value for value in example)
        for scale in (1, 30, -1, 5)
    ]
    assert call(function, rows) == [call(function, [row])[0] for row in rows]


@each_function
def test_any_number_type_gives_the_same_double(database, call, function, example):
    calls = [
        f"{function}({', '.join(f'{v}::{kind}' if v > 1 else str(v) for v in example)})"
        for kind in ("smallint", "ubigint", "hugeint", "decimal(9, 2)")
    ]
    found = database.sql(f"select {', '.join(calls)}")
    assert set(map(str, found.types)) == {"DOUBLE"}
    assert found.fetchall() == [(*call(function, [example]),) * len(calls)]


@each_function
def test_aggregates_and_windows_can_be_arguments(database, call, function, example):
    sums = ", ".join(f"sum({value}) / count(*)" for value in example)
    windows = ", ".join(f"{value} * count(*) over () / 4" for value in example)
    expected = [tuple(call(function, [example]))]
    for query in (
        f"select {function}({sums}) from range(4)",
        f"select max(found) from (select {function}({windows}) as found from range(4))",
    ):
        assert database.execute(query).fetchall() == expected


@each_function
def test_no_name_of_the_body_captures_a_callers_column(database, call, stored, function, example):
    definition = stored[function][0]
    variables = set(re.findall(r'lambda "?(\w+)', definition))
    assert "known" in variables
    names = sorted(variables | set(re.findall(r"'(\w+)'", definition)))
    expected = [tuple(call(function, [example]))]
    # Every name inside the macro is a column too, and each struct's name in turn is the table's.
    columns = ", ".join(f'1 as "{name}"' for name in names)
    ones = " * ".join(f'"{name}"' for name in names)
    arguments = ", ".join(f"{value} * {ones}" for value in example)
    for table in {"known"} | variables & set(re.findall(r'(\w+)"?[.[]', definition)):
        query = f'select {function}({arguments}) from (select {columns}) as "{table}"'
        assert database.execute(query).fetchall() == expected
