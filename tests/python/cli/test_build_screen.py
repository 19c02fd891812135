"""The summary that ends a build."""

import pytest

from rolecall.building.plan.runner import Problem
from warehouse.fakes import fake_site

MESSY = r"""
    insert into cell_summary
    select cell_summary.* replace (
        'model-' || range // 8 as actor_model, 'arm' || range as arm, range as cell_order,
        1234 as n, 1234 as n_with_outcome, 1000 as n_correct, null as n_recovered
    ) from cell_summary, range(39);
    insert into cell_summary
        (collection, benchmark_id, actor_model, arm, cell_order, is_simulated, n)
    values ('demo', 'maths', '[red]:cat:', e'\x1b[2J', 0, true, 3);
    insert into source_files values
        (e'notes\n.json', 'unrecognised', 'unlisted', 0),
        ('edited.jsonl', 'read', 'mismatch', 2),
        ('gone.jsonl', 'skipped', 'missing', 0);
    insert into set_aside_records select 'a.jsonl', range, 'duplicate', false from range(3);
    insert into f18_positive_control values
        ('run1', 'maths', 'violated', 40, 2), ('run1', 'logic', 'not_checkable', null, null);
    insert into findings values
        ('run1', 'maths', 'f18_positive_control', 'warn', null, false),
        ('run1', 'logic', 'f18_positive_control', 'not_checkable', null, false);
    insert into published_check (study, status) values
        ('ours', 'match'), ('ours', 'differs'), ('ours', 'not_comparable'),
        ('theirs', 'not_comparable');
"""
NO_CONTROL_OR_MANIFEST = """
    update source_files set manifest_status = 'unlisted';
    update f18_positive_control set status = 'not_checkable';
    update findings set benchmark_id = null, status = 'not_checkable';
    update cell_summary set n_with_first_pass = 0, n_first_pass_right = null,
        n_first_pass_wrong = null, n_recovered = null;
    insert into published_check (status) values ('not_comparable');
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    return fake_site(tmp_path, monkeypatch)


def test_a_study_with_only_scores_shows_their_mean(site):
    site.extra_sql = """update cell_summary set n_with_outcome = 0, n_correct = null;
        insert into measure_summary values ('one', 'f1', 'score', true, 0.5, 9);"""
    assert "recovered f1 runs scored frozen maths wren A 5/8 1/3 0.500 9/10 Next" in " ".join(
        site.build().stdout.split()
    )


def test_a_clean_study_shows_each_rate_over_its_own_denominator(site):
    words = " ".join(site.build().stdout.split())
    assert "frozen maths wren A 5/8 1/3 6/10 9/10" in words
    assert "10 runs from 1 file Set aside nothing" in words
    assert "Final counts 1 ungraded run as wrong" in words and "Of the graded: 6/9" in words
    assert "SIMULATED" not in words


def test_with_unequal_repeats_the_screen_has_the_accuracy_of_the_tables(site):
    site.extra_sql = "alter table cell_summary add column weighted_correct double default 7.5;"
    screen = site.build().stdout
    assert "75.0% (10 runs)" in screen and "6/10" not in screen


@pytest.mark.parametrize("columns", [80, 120])
def test_a_messy_study_is_reported_in_full_and_as_plain_text(site, columns):
    site.extra_sql = MESSY
    screen = site.build(columns=columns).stdout
    words = " ".join(screen.split())
    for text in (
        "SIMULATED The data in demo is invented",
        "2 records repaired",
        "3 records: 3 duplicate",
        r"Not read notes\n.json",
        "MISMATCH: edited.jsonl",
        "MISSING: gone.jsonl",
        "VIOLATED in run1/maths (2/40 violations)",
        "not checkable without matching gold answers in run1/logic",
        r"demo maths [red]:cat: \x1b[2J - - -",
        "arm0 5/8 - 1,000/1,234",
        "more in the table cell_summary",
        "Findings 1 warn, 1 not checkable, 1 ok",
        "ours: 1 of 2 comparable figures matched, 1 DIFFERED; 1 not comparable",
        "rolecall audit",
        "rolecall compare",
    ):
        assert text in words
    assert "\x1b" not in screen
    assert " \n" not in screen
    assert all(len(line) <= columns for line in screen.splitlines() if str(site.db) not in line)


def test_nothing_is_said_of_what_a_format_does_not_have(site):
    site.extra_sql = NO_CONTROL_OR_MANIFEST
    words = " ".join(site.build().stdout.split())
    assert "actor arm final graded frozen maths wren A 6/10" in words
    assert [word for word in ("F18", "Manifests", "Published") if word in words] == []


def test_the_control_is_told_once_and_waived_tests_stay_in_sight(site):
    site.extra_sql = """insert into findings values
        (null, null, 'broken', 'waived', 'Known.', true),
        (null, null, 'sound', 'waived', 'Old.', true)"""
    site.problems = [
        Problem(name, "warn", "", "Why it matters.", 2)
        for name in ("f18_positive_control_is_checkable", "broken", "doubtful")
    ]
    words = " ".join(site.build().stdout.split())
    assert "f18_positive_control" not in words
    assert "Waived broken found 2 rows. Reason: Known." in words
    assert "Waived sound passed, so it needs no waiver. Reason: Old." in words
    assert words.count("Warning") == 1
    assert "Warning doubtful found 2 rows. Why it matters." in words


def test_only_files_of_runs_are_counted(site):
    site.extra_sql = "insert into source_files values ('gold/a.csv', 'read', 'unlisted', 0)"
    words = " ".join(site.build().stdout.split())
    assert "10 runs from 1 file " in words
    assert "no manifest" not in words


def test_long_names_become_headings_and_stay_whole(site):
    benchmark, actor = "a_benchmark_with_a_long_name", "vendor-model-with-a-long-name-70B"
    site.extra_sql = (
        f"update cell_summary set benchmark_id = '{benchmark}', actor_model = '{actor}'"
    )
    lines = site.build(columns=80).stdout.splitlines()
    heading = lines.index(f"frozen / {benchmark} / {actor}")
    assert lines[heading + 1].split() == ["A", "5/8", "1/3", "6/10"]


def test_long_arms_that_differ_only_at_their_ends_can_be_told_apart(site):
    site.extra_sql = f"update cell_summary set arm = '{'style=brief, ' * 6}crew=' || arm || 'gents'"
    assert "crew=Agents" in site.build().stdout
