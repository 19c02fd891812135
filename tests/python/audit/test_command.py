"""What `rolecall audit` prints, and its exit status."""

import json

import pytest
from click.testing import CliRunner

from rolecall.cli import cli


def audit(study, *options):
    return CliRunner().invoke(cli, ["audit", "--db", str(study.path), *options])


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("", 1),
        ("--fail-on never", 0),
        ("--check unreadable_grade", 0),
        ("--check unreadable_grade --fail-on warn", 1),
        ("--check right_first_pass_is_never_lost --fail-on warn", 0),
        ("--check unequal_budget --fail-on warn", 0),
        ("--check unequal_budget --fail-on not_checkable", 1),
        ("--check no_such_check", 2),
    ],
)
def test_the_exit_status_follows_fail_on(study, options, status):
    assert audit(study, *options.split()).exit_code == status


def test_the_screen_starts_with_the_worst_and_keeps_waivers_in_sight(study):
    screen = audit(study).stdout
    places = [
        screen.index(f"\n{word}") for word in ("FAIL", "WARN", "WAIVED", "NOT CHECKABLE", "OK")
    ]
    assert places == sorted(places)
    assert "Waived because: Regraded later." in " ".join(screen.split())
    assert " \n" not in screen


def test_the_screen_gives_advice_once_and_says_what_it_left_out(sample):
    words = " ".join(audit(sample).stdout.split())
    assert "SIMULATED" in words
    assert words.count("The contrast mixes dying with being wrong.") == 1
    assert "more: add --check underpowered_null" in words
    assert "more: add --check" not in audit(sample, "--all").stdout


def test_json_has_every_finding_even_when_the_audit_fails(study):
    result = audit(study, "--json")
    rows = json.loads(result.stdout)
    assert result.exit_code == 1
    assert len(rows) == study.one("select count(*) from findings")
    assert (rows[0]["check_name"], rows[0]["status"]) == ("f18_positive_control", "fail")
