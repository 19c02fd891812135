"""`rolecall export cells` and `rolecall export contrasts`."""

import re

import pytest

from support.commands import rolecall


def numbers(markdown):
    """The cells after each row's name."""
    rows = [line.strip("| ").split(" | ") for line in markdown.splitlines() if "\\[" in line]
    return [[cell.strip().replace("\\", "") for cell in row[1:]] for row in rows if row[1:]]


def test_a_cell_shows_its_counts_and_wilson_intervals(hostile):
    table = rolecall(hostile, "export", "cells").stdout
    third = "1/3, 33.3 [6.1, 79.2]"
    assert [third, "0/2, 0.0 [0.0, 65.8]", third, "0/3"] in numbers(table)
    assert "SIMULATED" not in table


def test_a_contrast_is_y_less_x_with_its_counts(hostile):
    (row,) = numbers(rolecall(hostile, "export", "contrasts").stdout)
    low, high = hostile.one(
        "select interval_low, interval_high from paired_contrasts where outcome = 'final'"
    )
    difference = f"+66.7 [{100 * low:+.1f}, {100 * high:+.1f}]"
    assert row == ["1/3", "3/3", "0", "2", difference, "0.500", "0.500 (1)"]


@pytest.mark.parametrize("form", ["markdown", "latex"])
def test_caveats_findings_and_the_simulated_label_are_in_the_table(sample, form):
    arguments = ["contrasts", "--outcome", "asgraded", "--format", form]
    table = rolecall(sample, "export", *arguments).stdout
    assert "SIMULATED" in table and "can flip the sign" in table and "Audit findings" in table
    assert re.search(r" vs [^|&]+(<sup>|\\textsuperscript\{)[a-z]", table)


def test_a_long_latex_table_is_split_and_loses_no_row(sample, tmp_path):
    rolecall(sample, "export", "contrasts", "--out", tmp_path / "t.tex")
    floats = (tmp_path / "t.tex").read_text().split("\\begin{table*}")[1:]
    assert len(floats) > 1 and all("SIMULATED" in part for part in floats)
    n_rows = sum(line.startswith("{}") for part in floats for line in part.splitlines())
    assert n_rows == sample.one("select count(*) from paired_contrasts where outcome = 'final'")


def test_filters_choose_the_rows(sample):
    filters = ["--collection", "frozen", "--collection", "run1", "--benchmark", "scibench"]
    n_cells = sample.one("""select count(*) from cell_summary
        where collection in ('frozen', 'run1') and benchmark_id = 'scibench'""")
    assert len(numbers(rolecall(sample, "export", "cells", *filters).stdout)) == n_cells > 0
