"""What a waiver covers, and what it must say."""

import pytest

from rolecall.common.errors import RolecallError
from rolecall.formats import load_config


def test_a_waiver_covers_its_scope_and_no_more(study):
    query = """select collection, status, waiver_reason from findings
        where check_name = 'mixed_config' and status != 'not_checkable' order by all"""
    assert study.rows(query) == [
        ("edited", "waived", "It's only a {comment}."),
        ("unedited", "warn", None),
    ]


def test_waivers_that_match_nothing_are_reported(study):
    message = study.one("select message from findings where check_name = 'unused_waiver'")
    names = (
        "number 3 (`unreadable_grade`), number 4 (`rejections_reconcile`), number 5 (`mixd_config`)"
    )
    assert f": {names}." in message


@pytest.mark.parametrize(
    ("test", "fails"), [("right_first_pass_is_never_lost", False), ("rejections_reconcile", True)]
)
def test_a_waived_data_test_still_finds_its_rows_but_only_warns(study, test, fails):
    assert (test in study.failed_tests, test in study.warned_tests) == (fails, not fails)
    listed = study.rows("select status from findings where is_data_test and check_name = ?", test)
    assert listed == ([] if fails else [("waived",)])


@pytest.mark.parametrize(
    "waiver",
    ["{check: hint_leak}", "{check: hint_leak, reason: ' '}", "{check: a, reason: b, model: c}"],
)
def test_a_waiver_needs_a_reason_and_known_keys(tmp_path, waiver):
    (tmp_path / "rolecall.yml").write_text(f"waivers: [{waiver}]")
    with pytest.raises(RolecallError, match="waivers"):
        load_config(tmp_path / "rolecall.yml")
