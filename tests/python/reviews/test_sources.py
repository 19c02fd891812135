"""Trusted grades and annotations, from records and from side tables, in every kind of log."""

import csv
import re
import shutil

import pytest

from rolecall.common.errors import RolecallError
from rolecall.formats import land
from support.commands import rolecall
from support.files import write_jsonl
from support.harbor_jobs import trial, write_job
from support.inspect_records import sample as inspect_sample
from support.inspect_records import write_log
from support.pairs import compare_json, run
from support.places import REPO
from support.span_traces import otlp, solo

CHAT = [
    {"role": "user", "content": "Why?"},
    {"role": "assistant", "name": "Planner", "content": "Look."},
    {"role": "assistant", "name": "Coder", "content": "Done."},
    {"role": "assistant", "name": "Planner", "content": "So."},
]
MAPPING = """
logs:
  - files: "mine/{arm}.jsonl"
    benchmark: {value: mine}
    problem: id
    outcome: ok
    trusted: checked
    scores: {quality: {field: rating, range: [1, 10], trusted: people.rating}}
    messages: {list: chat, agent: name}
    join:
      people: {files: ratings.csv, problem: id, arm: arm}
      faults: {files: faults.csv, problem: id, arm: arm}
    annotations:
      slip: {list: slips, label: kind, message: step, agent: who, by: {value: model}}
      fault: {label: faults.kind, message: faults.step, by: faults.reader}
inspect:
  join: {people: {files: quiz.csv, problem: id, repeat: epoch}}
  trusted: people.ok
  annotations: {remark: people.remark}
  scores: {match: {trusted: person}}
harbor:
  join: {people: {files: tasks.csv, problem: task}}
  trusted: people.ok
spans:
  benchmark: {value: traced}
  problem: task
  outcome: passed
  trusted: checked
  join: {notes: {files: notes.csv, problem: task}}
  annotations: {remark: {label: notes.kind, message: notes.step}}
"""
TABLES = {
    "ratings.csv": "id;arm;rating\n0;a;6,5\n1;a;7\n1;a;8\n2;a;11\n3;a;\n",
    "faults.csv": "id,arm,kind,step,reader\n0,a,loop,1,Ann\n0,a,typo,2,Ann\n1,a,,,Ann\n",
    "quiz.csv": "id,epoch,ok,remark\n1,2,no,rushed\n2,1,yes,\n3,1,,\n9,1,yes,\n",
    "tasks.csv": "task,ok\na,FALSE\nb,pass\n",
    "notes.csv": "task,kind,step\n0,early,0\n0,late,1\n",
}


@pytest.fixture(scope="module")
def mixed(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    runs = [{"id": k, "ok": True, "rating": 8, "chat": CHAT} for k in range(6)]
    slips = [{"kind": "guess", "step": 2, "who": "CODER"}, {"kind": "guess", "step": 9}]
    runs[0] |= {"checked": "no", "slips": slips}
    runs[1] |= {"checked": 1, "slips": []}
    runs[2] |= {"checked": "perhaps"}
    write_jsonl(folder / "mine/a.jsonl", runs)
    samples = [
        inspect_sample(k, "C" if e == 2 else "I", epoch=e) for k in (1, 2, 3) for e in (1, 2)
    ]
    samples[0]["scores"]["person"] = {"value": "C"}
    write_log(folder / "inspect/quiz.json", "quiz", samples)
    write_job(folder / "job", [trial("a", 1), trial("b", 1), trial("b", 0), trial("c", 1)])
    traces = [solo("t0", {"task": 0, "passed": True, "checked": False})]
    traces += [solo("t1", {"task": 1, "passed": True})]
    write_jsonl(folder / "spans/export.jsonl", map(otlp, traces))
    for name, text in (TABLES | {"rolecall.yml": MAPPING}).items():
        (folder / name).write_text(text)
    return build(folder)


def test_every_format_takes_trusted_grades(mixed):
    query = """select source_format, problem_uid, measure, judge_value, trusted_value
        from trusted_grades inner join trajectories using (trajectory_id, problem_uid)
        order by all"""
    assert mixed.rows(query) == [
        ("harbor", "a", "pass", 1, 0),
        ("inspect", "1", "match", 0, 1),
        ("inspect", "1", "pass", 1, 0),
        ("inspect", "2", "pass", 0, 1),
        ("mapped", "0", "pass", 1, 0),
        ("mapped", "0", "quality", 8, 6.5),
        ("mapped", "1", "pass", 1, 1),
        ("otel", "0", "pass", 1, 0),
    ]
    assert not mixed.failed_tests


def test_grades_that_cannot_be_used_are_counted(mixed):
    query = """select string_agg(message, ' ') from findings
        where check_name = 'unusable_trusted_grades' and status = 'warn'"""
    said = mixed.one(query)
    assert "2 fit neither the rule nor the range" in said
    assert "1 are of runs whose rows disagree" in said
    assert "2 come from a row that fits several runs" in said
    query = "select source_file, source_line from set_aside_records where reason = 'unmatched_row'"
    assert mixed.rows(query) == [("quiz.csv", 5)]


def test_reviews_of_only_some_runs_are_no_misfit(mixed):
    assert mixed.one("select status from findings where check_name = 'mapping_misfit'") == "ok"


def test_annotations_count_over_the_runs_that_were_looked_at(mixed):
    query = """select benchmark_id, name, annotator, label, agent, n_runs, n_annotated,
        median_position from annotation_summary where benchmark_id != 'traced' order by all"""
    assert mixed.rows(query) == [
        ("mine", "fault", "Ann", "loop", "Planner", 1, 2, 0.25),
        ("mine", "fault", "Ann", "typo", "Coder", 1, 2, 0.5),
        ("mine", "slip", "model", "guess", "Coder", 1, 2, 0.5),
        ("mine", "slip", "model", "guess", None, 1, 2, None),
        ("quiz", "remark", None, "rushed", None, 1, 2, None),
    ]
    query = "select n_runs from annotation_totals where name = 'slip' and counted_by = 'label'"
    assert mixed.one(query) == 1
    query = "select label from annotations where benchmark_id = 'traced' order by annotation_index"
    assert mixed.rows(query) == [("early",), ("late",)]


def test_an_annotation_outside_its_run_is_kept_with_a_finding(mixed):
    assert mixed.one("select message_index from annotations where is_outside") == 9
    query = """select benchmark_id from findings
        where check_name = 'annotation_outside_run' and status = 'warn'"""
    assert mixed.one(query) == "mine"


def test_adjudication_votes_are_annotations_by_their_model(sample):
    votes = """select judge_model, q5_division_of_labour_present, count(*) from adjudications
        where parse_ok and trajectory_id is not null group by all order by all"""
    annotations = """select annotator, label, count(*) from annotations
        where name = 'division_of_labour_present' group by all order by all"""
    assert sample.rows(annotations) == sample.rows(votes) != []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("logs: {problem: id, outcome: ok, trusted: stars}", "has no rule"),
        ("logs: {problem: id, scores: [stars], trusted: ok}", "`trusted` checks `outcome`"),
        ("harbor: {annotations: {fault: kind}}", "reads no side table"),
        ("harbor: {join: {t: {files: t.csv, problem: id}}, trusted: t.ok}", "finds no file"),
    ],
)
def test_a_review_that_cannot_be_read_is_refused(tmp_path, keys, message):
    folder = tmp_path / "logs"
    write_jsonl(folder / "runs.jsonl", [{"id": k, "ok": True, "stars": k} for k in range(1, 9)])
    if keys.startswith("harbor"):
        write_job(folder / "job", [trial("a", 1)])
    (folder / "rolecall.yml").write_text(keys)
    with pytest.raises(RolecallError, match=message):
        land(folder, tmp_path / "landing")


def test_a_sheet_is_blind_and_is_read_back_after_a_spreadsheet_saved_it(build, tmp_path):
    folder = tmp_path / "logs"
    for arm in ("solo", "team"):
        shutil.copytree(REPO / "examples/pair" / arm, folder / arm)
    mapping = "logs:\n  files: '{arm}/*'\n  problem: id\n  outcome: correct\n  messages: messages\n"
    (folder / "rolecall.yml").write_text(mapping)
    warehouse, sheet = build(folder), folder / "to-label.csv"
    advice = rolecall(warehouse, "export", "to-label", "--n", 12, "--out", sheet).output
    text = sheet.read_text("utf-8-sig")
    rolecall(warehouse, "export", "to-label", "--n", 12, "--out", sheet, status=1)
    rolecall(warehouse, "export", "to-label", "--n", 12, "--out", tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text("utf-8-sig") == text
    assert not any(word in text.lower() for word in ("solo", "team", "true", "false", "i agree"))

    rows = list(csv.DictReader(text.splitlines(keepends=True)))
    assert (len(rows), len({row["problem"] for row in rows})) == (24, 12)
    with sheet.open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"grade": "TRUE"} for row in reversed(rows))
    keys = [line for line in advice.splitlines() if line.startswith("  ")]
    (folder / "rolecall.yml").write_text(mapping + "\n".join(keys))
    assert build(folder).one("select n_trusted, trusted_delta from corrected_comparisons") == (
        12,
        0,
    )


@pytest.mark.parametrize(
    "key", ["answer: said", "messages: \"[{role: 'assistant', content: said}]\""]
)
def test_a_grade_does_not_pass_to_a_rerun_with_another_answer(build, tmp_path, key):
    runs = [{"id": k, "ok": True, "said": f"first {k}" if k < 6 else None} for k in range(7)]
    write_jsonl(tmp_path / "runs.jsonl", runs)
    mapping = f"logs:\n  files: runs.jsonl\n  problem: id\n  outcome: ok\n  {key}\n"
    (tmp_path / "rolecall.yml").write_text(mapping)
    sheet = tmp_path / "to-label.csv"
    advice = rolecall(build(tmp_path), "export", "to-label", "--n", 7, "--out", sheet).output
    rows = csv.DictReader(sheet.read_text("utf-8-sig").splitlines(keepends=True))
    sheet.write_text("\n".join(["run,grade", *(f"{row['run']},no" for row in rows)]))
    keys = [line for line in advice.splitlines() if line.startswith("  ") and "FIELD" not in line]

    rerun = [old | {"said": new} for old, new in zip(runs[4:], ("new", None, "now"), strict=True)]
    write_jsonl(tmp_path / "runs.jsonl", [*runs[:4], *rerun])
    # The same answers, mapped only now, are still those that were graded.
    late = "" if "answer" in key else "\n  answer: said"
    (tmp_path / "rolecall.yml").write_text(mapping + "\n".join(keys) + late)
    warehouse = build(tmp_path)
    assert warehouse.rows("select reason from set_aside_records") == [("outdated_row",)] * 3
    query = "select problem_uid from trusted_grades order by 1"
    assert warehouse.rows(query) == [("0",), ("1",), ("2",), ("3",)]


def write_systems(folder, layout, systems):
    """The judge passes every run. An answer names its system, so that a test can grade it."""
    for system in systems:
        path = folder / layout.replace("*", system).replace("{arm}", system)
        if path.suffix == ".json":
            write_log(path, "quiz", [inspect_sample(k, "C") for k in range(20)])
        else:
            write_jsonl(path, [{"id": k, "ok": True, "said": system} for k in range(20)])


def side_table_warnings(row):
    return [found for found in row["findings"] if re.search("set_aside|unusable", str(found))]


@pytest.mark.usefixtures("plan")
@pytest.mark.parametrize(
    ("layout", "sides"),
    [
        ("{arm}/runs.jsonl", "{}"),
        ("{arm}.jsonl", "{}.jsonl"),
        ("*/runs.jsonl", "{}/runs.jsonl"),
        ("*/quiz.json", "{}"),
    ],
)
def test_a_sheet_of_a_whole_study_serves_two_of_its_paths(build, tmp_path, layout, sides):
    write_systems(tmp_path, layout, ("duo", "solo", "team"))
    entry = f"logs:\n  files: '{layout}'\n  problem: id\n  outcome: ok\n  answer: said\n"
    mapping = "inspect:\n  arm: {path: '{arm}/*'}\n" if "quiz" in layout else entry
    (tmp_path / "rolecall.yml").write_text(mapping)
    warehouse, sheet = build(tmp_path), tmp_path / "to-label.csv"
    advice = rolecall(warehouse, "export", "to-label", "--n", 15, "--out", sheet).output
    query = "select trajectory_id from trajectories where starts_with(source_file, 'team')"
    of_team = {key for (key,) in warehouse.rows(query)}
    rows = csv.DictReader(sheet.read_text("utf-8-sig").splitlines(keepends=True))
    grades = [f"{row['run']};{row['run'].split('-')[1] not in of_team}" for row in rows]
    sheet.write_text("\r\n".join(["run;grade", *grades]))
    keys = [line for line in advice.splitlines() if line.startswith("  ")]
    (tmp_path / "rolecall.yml").write_text(mapping + "\n".join(keys))

    paths = [tmp_path / sides.format(system) for system in ("solo", "team")]
    (row,) = compare_json(*paths).values()
    assert (row["corrected"]["n_trusted"], row["corrected"]["delta"]) == (15, -1)
    assert side_table_warnings(row) == []
    assert "by trusted grades" in run("compare", *paths, "--fail-on", "worse", status=1).stdout


@pytest.mark.usefixtures("plan")
@pytest.mark.parametrize("stray", ["", "99,team,yes\n"])
def test_a_table_beside_two_paths_is_read_once(tmp_path, stray):
    write_systems(tmp_path, "{arm}/runs.jsonl", ("solo", "team"))
    rows = "".join(f"{k},{arm},{k % 2}\n" for arm in ("solo", "team") for k in range(12))
    (tmp_path / "people.csv").write_text(f"id,arm,ok\n{rows}{stray}")
    (tmp_path / "rolecall.yml").write_text(
        "logs: {files: '{arm}/*', problem: id, outcome: ok, trusted: people.ok,\n"
        "  join: {people: {files: people.csv, problem: id, arm: arm}}}"
    )
    (row,) = compare_json(tmp_path / "solo", tmp_path / "team").values()
    assert row["corrected"]["n_trusted"] == 12
    assert len(side_table_warnings(row)) == bool(stray)


def test_a_sheet_says_what_it_lacks_and_what_kind_of_grade_it_takes(build, tmp_path):
    write_systems(tmp_path, "{arm}.jsonl", ("solo", "team"))
    (tmp_path / "rolecall.yml").write_text(
        "logs: {files: '{arm}.jsonl', problem: id, scores: {fit: id}}"
    )
    said = rolecall(build(tmp_path), "export", "to-label", "--n", 3, "--out", tmp_path / "a.csv")
    assert "No row has an answer" in said.output
    assert "scores: {fit: {trusted: people.grade}}" in said.output


@pytest.mark.usefixtures("plan")
@pytest.mark.parametrize("are_copies", [True, False])
def test_each_path_may_have_a_table_of_its_own(tmp_path, are_copies):
    grades = {"solo": "yes", "team": "no"}
    for arm in grades:
        write_systems(tmp_path / arm, "logs/{arm}.jsonl", [arm])
        listed = grades if are_copies else [arm]
        rows = "".join(f"{k},{name},{grades[name]}\n" for name in listed for k in range(12))
        (tmp_path / arm / "people.csv").write_text(f"id,arm,ok\n{rows}")
        (tmp_path / arm / "rolecall.yml").write_text(
            "logs: {files: 'logs/{arm}.jsonl', problem: id, outcome: ok, trusted: people.ok,\n"
            "  join: {people: {files: people.csv, problem: id, arm: arm}}}"
        )
    (row,) = compare_json(tmp_path / "solo/logs", tmp_path / "team/logs").values()
    assert (row["corrected"]["n_trusted"], row["corrected"]["delta"]) == (12, -1)
    assert side_table_warnings(row) == []
