"""One cause is one warning, which touches only its own results, and chance is no cause.

Every case is a benchmark of one invented log.
"""

import json

import duckdb
import numpy as np
import pytest

from rolecall.warehouse.findings import Alarms
from support.commands import rolecall

N = 40
SECRET = "Our client plans a merger in May"
MAPPING = {
    "files": "runs.jsonl",
    "benchmark": "study",
    "actor": "model",
    "arm": "arm",
    "problem": "id",
    "repeat": "repeat",
    "outcome": "ok",
}


def runs(study, arm, ok, model="m", repeat=0, **columns):
    """A run for each grade. A column is a list, or the value of every run."""
    for at, grade in enumerate(ok):
        own = {
            name: value[at] if isinstance(value, list) else value for name, value in columns.items()
        }
        cell = {"study": study, "arm": arm, "model": model}
        yield cell | {"id": at, "repeat": repeat, "ok": grade} | own


def passes(k, n=N):
    return [True] * k + [False] * (n - k)


def replies(texts):
    return [[{"role": "assistant", "content": text}] for text in texts]


def written(folder, groups, waivers=(), **mapping):
    lines = (json.dumps(run) + "\n" for group in groups for run in group)
    (folder / "runs.jsonl").write_text("".join(lines))
    config = {"logs": [MAPPING | mapping], "waivers": list(waivers)}
    (folder / "rolecall.yml").write_text(json.dumps(config))
    return folder


def planted():
    for number in range(25):
        heat = 0.7 if number % 2 else 0
        yield runs("field", "x", passes(10 + number), f"m{number:02}", heat=heat)
    for arm, n_lost in zip("abcd", (0, 1, 9, 0), strict=True):
        yield runs("dying", arm, passes(20, N - n_lost) + [None] * n_lost)
    for study in ("waived", "half_waived"):
        for arm, heat in zip("abc", (0, 0, 1), strict=True):
            yield runs(study, arm, passes(20), heat=heat)
    for arm, k in zip("abcd", (39, 20, 5, 5), strict=True):
        yield runs("ranks", arm, passes(k))
    yield runs("dead", "x", [None] * 8)
    yield runs("blank", "x", passes(2, 20), turns=replies(["7"] * 2 + [""] * 18))
    letters = list("ABCD" * 2)
    for repeat in range(2):
        yield runs("greedy", "x", passes(4, 8), repeat=repeat, turns=replies(letters))
        yield runs(
            "drawn", "x", passes(4, 8), repeat=repeat, turns=replies([*letters[:7], "AB"[repeat]])
        )
    levels = ["easy"] * 20 + ["hard"] * 20
    for study, first in (("hindsight", passes(20)), ("foresight", passes(26))):
        yield runs(study, "a", first, level=levels)
        yield runs(study, "b", [True, False] * 20, level=levels)


@pytest.fixture(scope="module")
def cases(build, tmp_path_factory):
    waiver = {"check": "unequal_conditions", "reason": "Known."}
    waivers = [
        waiver | {"benchmark_id": "waived", "arm": "a"},
        waiver | {"benchmark_id": "half_waived", "arm": "b"},
    ]
    folder = written(
        tmp_path_factory.mktemp("causes"),
        planted(),
        waivers,
        conditions={"temperature": "heat"},
        slices=["level"],
        messages="turns",
    )
    return build(folder, only=["findings", "finding_cells", "cell_summary", "slice_comparisons"])


def warnings(warehouse, study, columns="check_name"):
    query = f"""select {columns} from findings
        where benchmark_id = ? and status = 'warn' and kind != 'power'"""
    return warehouse.rows(query, study)


def touching(cases, study, *names):
    query = """select cell_id from cell_summary
        where benchmark_id = ? and (list_contains(?, arm) or list_contains(?, actor_model))"""
    cells = [cell_id for (cell_id,) in cases.rows(query, study, names, names)]
    assert len(cells) == len(names)
    with duckdb.connect(cases.path, read_only=True) as warehouse:
        found = Alarms(warehouse).on(*cells)
    return {finding.check_name: finding for finding in found if finding.benchmark_id}


def test_a_condition_that_splits_a_field_of_models_is_one_warning(cases):
    ((check, detail, cell_ids),) = warnings(cases, "field", "check_name, detail, cell_ids")
    assert check == "unequal_conditions"
    assert f"touches {13 * 12 - 1} more pairs" in detail
    assert len(cell_ids) == 25
    assert "0.7 vs 0" in touching(cases, "field", "m03", "m08")["unequal_conditions"].summary
    assert "unequal_conditions" not in touching(cases, "field", "m03", "m05")


def test_each_pair_of_one_cause_keeps_its_own_counts(cases):
    assert warnings(cases, "dying", "check_name, arm, vs_arm") == [
        ("one_sided_attrition", "a", "c")
    ]
    found = touching(cases, "dying", "b", "c")["one_sided_attrition"]
    assert found.summary == "Ungraded runs: 1 of 40 (2.5%) in b, 9 of 40 (22.5%) in c."
    assert found.message == " ".join([found.summary, found.detail, found.advice])
    assert "one_sided_attrition" not in touching(cases, "dying", "a", "b")


def test_a_waiver_of_the_pair_that_is_shown_covers_its_cause_and_no_other_does(cases):
    assert warnings(cases, "waived") == []
    assert warnings(cases, "half_waived", "arm, vs_arm") == [("a", "c")]


def test_a_tie_for_third_place_does_not_touch_the_winner(cases):
    assert list(touching(cases, "ranks", "c", "d")) == ["underpowered_null"]
    assert touching(cases, "ranks", "a", "b") == {}


@pytest.mark.parametrize(
    ("study", "check", "words"),
    [
        ("dead", "mostly_unanswered", "None of its 8 runs was graded."),
        ("blank", "mostly_unanswered", "18 of 20 (90.0%) runs gave an empty reply."),
        ("greedy", "dependent_repeats", "On every problem, the repeats are the same"),
        ("hindsight", "slice_from_outcome", "The slices by level seem to be made from"),
    ],
)
def test_a_fault_of_one_cell_is_one_warning(cases, study, check, words):
    ((found, summary),) = warnings(cases, study, "check_name, summary")
    assert (found, summary[: len(words)]) == (check, words)


def test_comparisons_by_a_slice_made_from_one_side_have_a_caveat(cases):
    query = "select distinct benchmark_id from slice_comparisons where caveat like '%slice%'"
    assert cases.rows(query) == [("hindsight",)]


@pytest.mark.parametrize("study", ["drawn", "foresight"])
def test_what_only_resembles_such_a_fault_is_none(cases, study):
    assert warnings(cases, study) == []


def test_a_check_that_has_nothing_to_look_at_is_told_from_one_that_lacks_some_input(cases):
    query = "select check_name, is_applicable from findings where status = 'not_checkable'"
    found = dict(cases.rows(query))
    assert (found["tied_vote"], found["unequal_conditions"]) == (False, True)


def sound_studies(sizes, seed):
    """Four arms of differing skill, in which one run in fifty crashes."""
    dice = np.random.default_rng(seed)
    for number, size in enumerate(sizes):
        ease = dice.beta(2, 2, size)
        for arm, gain in zip("abcd", (0, 0, 0.03, 0.1), strict=True):
            grades = np.where(dice.random(size) < 0.02, None, dice.random(size) < ease + gain)
            yield runs(f"n{size}_{number}", arm, grades.tolist())


def test_random_crashes_seldom_raise_an_alarm(build, tmp_path):
    sizes = [30, 50, 100] * 32
    built = build(written(tmp_path, sound_studies(sizes, seed=1)), only=["findings"])
    assert built.one("select count(*) from trajectories where attrition") > 300
    query = """select count(distinct coalesce(benchmark_id, '')) from findings
        where status = 'warn' and kind != 'power'"""
    assert built.one(query) < len(sizes) / 12


def test_an_export_without_text_has_no_sentence_in_findings_or_labels(build, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    ids = [f"{SECRET} {number}" for number in range(3)]
    groups = [
        runs("s", arm, [True, False, SECRET], id=ids, rating=[1, 2, SECRET], cost=[1, 2, SECRET],
             system=f"{SECRET}, {arm}", topic=[SECRET, "law", "law"], stop=SECRET)
        for arm in ("debate with two rounds", SECRET)
    ]  # fmt: skip
    mapping = {"conditions": ["system"], "slices": ["topic"], "scores": ["rating"]}
    built = build(written(folder, groups, cost_usd="cost", stopping_condition="stop", **mapping))
    found = {
        name for (name,) in built.rows("select check_name from findings where status = 'warn'")
    }
    assert found >= {"unreadable_grade", "score_out_of_range", "unequal_conditions"}
    assert "mapping_misfit" in found
    assert built.one("select count(*) from run_labels where contains(value, 'merger')") == 8
    rolecall(built, "export", "--format", "csv", "--no-text", "--out", tmp_path / "out")
    texts = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert [name for name, text in texts.items() if "client" in text] == []
    assert "debate with two rounds" in texts["cell_summary.csv"]
    layout = ["release-layout", "--collection", "default", "--format", "csv", "--no-text"]
    rolecall(built, "export", *layout, "--out", tmp_path / "release")
    assert "client" not in (tmp_path / "release/data/s/trajectories.csv").read_text()
    assert '"law"' in texts["run_labels.csv"]
