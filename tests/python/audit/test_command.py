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
        ("--check other_model --fail-on not_checkable", 0),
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
    assert " \n" not in screen
    assert "Waived because: Regraded later." in " ".join(audit(study, "--all").stdout.split())


def test_even_the_sample_fits_a_screen_that_names_every_check_that_warns(sample):
    screen = audit(sample).stdout
    assert screen.startswith("SIMULATED")
    assert len(screen.splitlines()) <= 45
    assert max(map(len, screen.splitlines())) <= 80
    for (name,) in sample.rows("select distinct check_name from findings where status = 'warn'"):
        assert screen.count(f"WARN {name}") == 1


def test_a_check_shows_its_worst_finding(study):
    assert "0 of 10 (0.0%) in a, 10 of 10 (100.0%) in b" in audit(study).stdout


def test_a_check_in_full_has_every_finding_and_its_advice_once(study):
    screen = audit(study, "--check", "one_sided_attrition").stdout
    assert all(pair in " ".join(screen.split()) for pair in ("a vs b", "b vs c", "one vs two"))
    assert " ".join(screen.split()).count("Report these bounds with it") == 1


def test_json_has_every_finding_even_when_the_audit_fails(study):
    result = audit(study, "--json")
    rows = json.loads(result.stdout)
    assert result.exit_code == 1
    assert len(rows) == study.one("select count(*) from findings")
    assert (rows[0]["check_name"], rows[0]["status"]) == ("f18_positive_control", "fail")
