"""A mistake in rolecall.yml is refused, with its place and its fix."""

import re

import pytest

from mapped.folders import lines, write
from rolecall.common.errors import RolecallError
from rolecall.formats import land, load_config
from rolecall.formats.config.logs import Events, Log, Messages, Verdicts
from support.places import REPO

LOG = "logs:\n  - problem: id\n    outcome: ok\n"
RECORDS = lines({"id": 1, "ok": 1, "info": {"grade": "A"}}, {"id": 2, "ok": 0, "zero": 0})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("logs:\n  - problem: id\n    outcom: ok", r"line 3, at `logs\[0\].outcom`.*`outcome`"),
        (LOG + "    model: m", "line 4.*did you mean `actor`"),
        ("problem: id", "belongs in an entry of `logs:`"),
        ("logs:\n  - problem: id", "add `outcome:`.*`scores:`"),
        (LOG + "    outcome: x", "line 4.*`outcome` is already given on line 3"),
        (LOG + "    files: *.jsonl", "line 4.*put quotes round"),
        ("logs:\n\t- x", "line 2.*spaces"),
        ("- a list", "expected `key: value` lines"),
        (LOG + "    messages: {list: a, txt: b}", "did you mean `text`"),
        ("logs: {problem: a, outcome: {field: b, pass: good}}", "say which values fail"),
        ("logs: {problem: a, outcome: {field: b, pass: C, at_least: 1}}", "not both"),
        ("logs: {problem: a, outcome: {field: b, threshold: 1}}", "did you mean `at_least`"),
        (LOG + "    files: '{model}/*'", r"nothing reads \{model\}"),
        (LOG + "    arm: {path: x}", "has no such part"),
        (LOG + "    files: ../*", "stays inside"),
        (LOG + "    repeat: n\n    attempt: n", "cannot read the same value"),
        (LOG + "    budget: trial_files", "map `attempt` too"),
        ("arms:\n  a:\n  b: {budget: lots}", "line 3, at `arms.b.budget`"),
        ("arms: {a: {baseline: true}, b: {baseline: yes}}", "only one arm"),
        (LOG + "    records: '{model}.{id}'", r"nothing reads \{model\} in `records`"),
        (LOG + "    scores: {a: {field: b, range: [9, 1]}}", "lowest value and then the highest"),
        (LOG + "    scores: [cost_usd]", "is a measure already"),
        (LOG + "    join: {t: {files: t.csv}}", "say which runs a row is about"),
        (LOG + "    join: {t: {files: t.csv, arm: a}}", "keyed on `arm`; map that"),
        ("arms: [a, a]", "listed twice"),
        ("arms: [true]", "put quotes round it"),
        (LOG + "plan: {repeats: 2}", "either `problems`"),
        ("settings: {slow_chars_per_sek: 1}", "try slow_chars_per_sec"),
    ],
)
def test_an_invalid_file(tmp_path, text, expected):
    with pytest.raises(RolecallError, match=rf"rolecall\.yml.*{expected}"):
        load_config(write(tmp_path, {"rolecall.yml": text}) / "rolecall.yml")


def test_yaml_changes_no_spelling(tmp_path):
    names = ["no", "007", "1.10", "1e5", "12:30", "2024-01-01", "0x1F", "7"]
    text = f"arms: [{', '.join(names)}]\nsettings: {{slow_chars_per_sec: 2.50}}\nwaivers:"
    config = load_config(write(tmp_path, {"a.yml": text}) / "a.yml")
    assert [arm.name for arm in config.arms] == names
    assert config.settings == {"slow_chars_per_sec": 2.5}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("problem: idd, outcome: ok", "`idd`, which no record has: did you mean `id`"),
        ("problem: id, outcome: grade", "did you mean `info.grade`"),
        ("problem: id, outcome: info.grade", r"no score as a pass or a fail \(the scores are A\)"),
        ("problem: id, outcome: ok, arm: solo", r"for a constant write `arm: \{value: solo\}`"),
        ("problem: id, outcome: ok, verdicts: id", "is there, but is not a list"),
        ("problem: id, outcome: ok, ungraded: {field: inf, is: null}", "all 2 records ungraded"),
        ("problem: id, outcome: ok, files: '*.jsonl'", "matches no file.*such as x/a.jsonl"),
        ("problem: id, outcome: ok, records: runs", "finds no record under `runs`"),
        ("problem: id, outcome: okk == zero", "no record has `okk`: did you mean `ok`"),
        ("problem: id, outcome: eror == `null`", "no record has `eror`"),
        ("problem: [id, part], outcome: ok", r"problem\[1\]` reads `part`, which no record has"),
        ("problem: to_string(domain), outcome: ok, files: '{domain}/*'", "part of the path"),
        ("problem: id, scores: info.grade", r"finds no number \(the values are A\)"),
        ("problem: id, outcome: t.ok, join: {t: {files: t.csv, problem: id}}", "matches no file"),
        ("problem: id, outcome: ok, format: csv", "no header with the columns id and ok"),
    ],
)
def test_a_mapping_that_does_not_fit(tmp_path, keys, expected):
    folder = write(tmp_path / "logs", {"x/a.jsonl": RECORDS, "rolecall.yml": f"logs: {{{keys}}}"})
    with pytest.raises(RolecallError, match=expected):
        land(folder, tmp_path / "landing")


@pytest.mark.parametrize(
    ("scores", "rule", "is_refused"),
    [
        ([1, 1, 9, 10], "s", True),
        ([0, 1, 0.5, 0.5, 0.5, 1], "s", True),
        ([0, 1] * 20 + [0.1, 0.2, 0.3, 0.4, 0.6], "s", True),
        ([0, 1, 0.5, 2, "maybe"], "s", False),
        ([0, 1, -1, -1, -1], "s", False),
        ([0, 1, 2, 2, 2], "{field: s, pass: 1}", False),
    ],
)
def test_a_scale_needs_a_rule_but_strays_do_not(tmp_path, scores, rule, is_refused):
    records = lines(*({"id": n, "s": score} for n, score in enumerate(scores)))
    config = f"logs: {{problem: id, outcome: {rule}}}"
    folder = write(tmp_path / "logs", {"a.jsonl": records, "rolecall.yml": config})
    misfits = land(folder, tmp_path / "landing", preview=True).misfits
    found = [("`scores: [s]`" in misfit.message, misfit.is_fatal) for misfit in misfits]
    assert found == ([(True, True)] if is_refused else [])


def test_a_side_table_that_matches_no_run_is_refused(tmp_path):
    config = "logs: {problem: id, outcome: t.ok, join: {t: {files: t.csv, problem: id}}}"
    files = {"a.jsonl": RECORDS, "t.csv": "id,ok\nq1,1\n", "rolecall.yml": config}
    with pytest.raises(RolecallError, match="for any record, such as problem 1 in a"):
        land(write(tmp_path / "logs", files), tmp_path / "landing")


def test_only_a_changed_mapping_lands_again_and_warnings_outlast_a_rerun(tmp_path):
    def landed(text):
        folder = write(tmp_path / "logs", {"rolecall.yml": text})
        result = land(folder, tmp_path / "landing")
        return result.n_files_landed, [misfit.message for misfit in result.misfits]

    write(tmp_path / "logs", {"a.jsonl": RECORDS})
    assert landed(LOG) == (1, [])
    n_landed, (warning,) = landed(LOG.replace("ok", "zero"))
    assert n_landed == 1
    assert "reads no score as a pass" in warning
    assert landed(LOG.replace("ok", "zero") + "arms: [a]") == (0, [warning])


def test_unknown_logs_lead_to_init(tmp_path):
    with pytest.raises(RolecallError, match="rolecall init"):
        land(write(tmp_path / "logs", {"a.jsonl": RECORDS}), tmp_path / "landing")


def test_the_reference_names_every_key():
    words = set(re.findall(r"`(\w+)`", (REPO / "docs/mapping.md").read_text()))
    sections = (Log, Messages, Verdicts, Events)
    keys = {
        field.alias or name for section in sections for name, field in section.model_fields.items()
    }
    assert keys - words == set()
