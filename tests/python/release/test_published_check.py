"""Published figures are compared exactly when the files behind them are the recorded ones."""

import csv
import hashlib
import json
import shutil

import duckdb
import pytest

from rolecall.building.failures import require_acceptable
from rolecall.common.errors import RolecallError
from support.places import REPO, SAMPLE, shared
from support.roles_records import run, write_lines

ONLY = ["published_check", "set_aside_records"]
SEEDS = REPO / "seeds/studies/roles"
HERON = "frozen / omnimath2 / sim-heron-30b"


def seed(name):
    with (SEEDS / f"{name}.csv").open() as lines:
        return list(csv.DictReader(lines))


def ledger(warehouse):
    query = """select scope, metric, status, reason from published_check
        where study = 'simulated_sample'"""
    return {(scope, metric): rest for scope, metric, *rest in warehouse.rows(query)}


def roles_part_of_sample(folder):
    for name in ("raw", "controls", "adjudication", "gold"):
        shutil.copytree(SAMPLE / name, folder / name)
    return folder


def gate(warehouse, *, strict):
    with duckdb.connect(warehouse.path, read_only=True) as connection:
        require_acceptable(connection, strict=strict)


def test_the_sample_matches_its_own_ledger_and_reproduces_no_paper(sample):
    statuses = [status for status, _ in ledger(sample).values()]
    assert statuses == ["match"] * len(seed("roles_sample_ledger"))
    labels = "select distinct recognised_by from published_check where study = 'simulated_sample'"
    assert "reproduces no paper" in sample.one(labels)
    roles = "select status, count(*) from published_check where study = 'roles' group by all"
    assert sample.rows(roles) == [("not_comparable", 1070 + 86)]


def test_the_ledger_agrees_with_a_plain_reading_of_the_sample():
    lines = (SAMPLE / "raw/campaign_v2.jsonl").read_bytes().splitlines()
    runs = [
        record
        for record in map(json.loads, lines)
        if (record["arm"], record["actor_model"]) == ("C", "simulated/sim-heron-30b")
    ]
    on_record = {
        row["metric"]: row["value"]
        for row in seed("roles_sample_ledger")
        if (row["actor_model"], row["arm"]) == ("sim-heron-30b", "C")
    }
    assert on_record["n_judged"] == str(sum(bool(one["evaluator_history"]) for one in runs))
    assert on_record["final_accuracy"] == f"{sum(one['correct'] == 1 for one in runs) / 60:.3f}"


def test_a_wrong_definition_differs_and_fails_strict(build, tmp_path):
    def survivorship(sql):
        wrong = "runs.first_pass_correct = 0, false"
        return sql.replace(wrong, f"runs.graded and {wrong}")

    folder = roles_part_of_sample(tmp_path)
    warehouse = build(folder, only=ONLY, edits={"trajectories": survivorship})
    differing = [key for key, (status, _) in ledger(warehouse).items() if status != "match"]
    assert differing == [(f"{HERON} / C", "recovery_rate")]
    assert ledger(warehouse)[differing[0]][0] == "differs"
    assert len(warehouse.rows(warehouse.sql_of("published_figures_hold"))) == 1

    with duckdb.connect(warehouse.path) as connection:
        connection.execute("delete from set_aside_records")  # The sample has unreadable lines too.
    gate(warehouse, strict=False)
    with pytest.raises(RolecallError, match=r"1 differing published figure .* not 0\.657"):
        gate(warehouse, strict=True)


@pytest.fixture(scope="module")
def altered(build, tmp_path_factory):
    """The sample with one change of each kind, each in another cell."""
    folder = roles_part_of_sample(tmp_path_factory.mktemp("altered"))
    shutil.rmtree(folder / "gold")

    def add_blank_line(name, manifest=None, *, redacted=False):
        path = folder / name
        before = path.read_bytes()
        path.write_bytes(after := before + b"\n")
        if manifest:
            document = json.loads((folder / manifest).read_text())
            entry = document["files"][path.name]
            entry.update(sha256=hashlib.sha256(after).hexdigest(), bytes=len(after))
            entry.pop("redacted_from_sha256", None)
            if redacted:
                entry["redacted_from_sha256"] = hashlib.sha256(before).hexdigest()
            (folder / manifest).write_text(json.dumps(document))

    add_blank_line("raw/armCp.jsonl", "raw/MANIFEST.json")
    add_blank_line("raw/scibench_AB.jsonl", "raw/MANIFEST_SCIBENCH.json", redacted=True)
    add_blank_line("adjudication/VERDICTS.jsonl")
    extra = {"actor_model": "simulated/sim-heron-30b", "benchmark_id": "omnimath2"}
    write_lines(folder / "controls/run1/more.jsonl", [run("new", arm="Bf", **extra)])
    write_lines(folder / "controls/rolefree_feedback/gemma4/z.jsonl", [run("p", arm="Z", **extra)])
    (folder / "rolecall.yml").write_text("settings: {slow_chars_per_sec: 12}")
    return ledger(build(folder, only=ONLY))


@pytest.mark.parametrize(
    ("scope", "metric", "reason"),
    [
        (f"{HERON} / A", "final_accuracy", None),
        (f"{HERON} / A vs frozen / C", "final_p", None),
        ("frozen / scibench / sim-heron-30b / A", "n", None),  # A verified redacted copy.
        ("run2 / omnimath2 / sim-heron-30b / A", "n", None),  # The new file is of another cell.
        (f"{HERON} / Cp", "n", "needs raw/armCp.jsonl"),
        ("frozen / omnimath2", "n", "needs raw/armCp.jsonl"),
        ("frozen / omnimath2 / C", "n_judged_ungraded", None),
        ("frozen / omnimath2 / C Cp", "n_judged_ungraded", "needs raw/armCp.jsonl"),
        ("frozen / omnimath2 / B", "no_division_rate", "needs adjudication/VERDICTS.jsonl"),
        ("run1 / omnimath2 / sim-heron-30b / Bf", "n", "also count controls/run1/more.jsonl"),
        (f"{HERON} / B vs run1 / Bf", "recovery_p", "also count controls/run1/more.jsonl"),
        ("frozen / omnimath2 / sim-lark-120b / B", "hint_leak_rate", "38 of its runs have none"),
        ("frozen / omnimath2 / sim-lark-120b / B", "slow_message_rate", "setting was changed"),
    ],
)
def test_a_figure_is_compared_only_on_exactly_its_files(altered, scope, metric, reason):
    status, given = altered[scope, metric]
    assert status == ("not_comparable" if reason else "match")
    assert reason in given if reason else given is None


def test_each_attrition_count_and_the_control_is_a_figure_of_its_own(sample):
    query = """select arm, metric, published from published_check where study = 'roles'
        and collection = 'frozen' and benchmark_id = 'omnimath2' and actor_model is null"""
    assert set(sample.rows(query)) >= {
        ("C", "n_judged_ungraded", 150),
        ("C Cp", "n_judged_ungraded", 173),
        (None, "n_judged_ungraded", 178),
        (None, "f18_control_n", 10_734),
        (None, "f18_control_violations", 0),
    }


def test_the_seed_starts_with_the_published_list_unchanged():
    published = shared("roles", "published.csv").read_bytes()
    assert (SEEDS / "roles_published.csv").read_bytes().startswith(published)


def test_the_ledger_is_not_shown_beside_other_peoples_runs(build, tmp_path):
    write_lines(tmp_path / "mine/runs.jsonl", [run("p")])
    query = "select count(*) from published_check where study = 'roles'"
    assert build(tmp_path, only=ONLY).one(query) == 0


def test_the_true_key_alone_makes_nothing_comparable(build):
    warehouse = build(shared("roles", "real"), only=ONLY)
    query = "select distinct status from published_check where study = 'roles'"
    assert warehouse.rows(query) == [("not_comparable",)]
    reason = "select reason from published_check where metric = 'collapse_label_recall'"
    assert "VERDICTS.jsonl" in warehouse.one(reason)


def test_on_a_stand_in_every_key_resolves_and_nothing_matches(stand_in):
    counts = """select status, count(*), count(computed), count(*) filter (reason like 'It needs%')
        from published_check where study in ('roles', 'simulated_sample') group by all"""
    # The rest are seeded, can never match, or need the table of problems or the prompts.
    assert stand_in.rows(counts) == [("not_comparable", 1156, 1131, 1120)]


def test_the_recorded_files_hold_exactly_the_stand_ins_cells(stand_in):
    """The stand-in has the release's layout, so this checks which files each figure needs."""
    recorded = {
        (row["path"], row["collection"], row["benchmark_id"], actor, arm)
        for row in seed("roles_release_files")
        if row["study"] == "roles"
        for actor in row["actor_models"].split()
        for arm in row["arms"].split()
    }
    cells = "select source_file, collection, benchmark_id, actor_model, arm from trajectories"
    assert recorded == set(stand_in.rows(cells))
