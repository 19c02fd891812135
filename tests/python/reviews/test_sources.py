"""Trusted grades and annotations, from records and from side tables, in every kind of log."""

import pytest

from rolecall.common.errors import RolecallError
from rolecall.formats import land
from support.files import write_jsonl
from support.harbor_jobs import trial, write_job
from support.inspect_records import sample as inspect_sample
from support.inspect_records import write_log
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


def test_a_trusted_score_in_the_log_may_have_a_decimal_comma(build, tmp_path):
    (tmp_path / "runs.csv").write_text("id;judge;person\n1;7,5;6,5\n2;3;4\n")
    (tmp_path / "rolecall.yml").write_text(
        "logs: {problem: id, scores: {quality: {field: judge, trusted: person}}}"
    )
    warehouse = build(tmp_path, only=["trusted_grades"])
    query = "select trusted_value, judge_value from trusted_grades order by problem_uid"
    assert warehouse.rows(query) == [(6.5, 7.5), (4, 3)]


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
        ("harbor: {join: {t: {files: runs.jsonl, problem: id}}, trusted: t.stars}", "has no rule"),
        ("harbor: {annotations: {fault: kind}}", "reads no side table"),
        ("harbor: {join: {t: {files: t.csv, problem: id}}, trusted: t.ok}", "finds no file"),
        (
            "harbor: {trusted: a.ok || b.ok, join: "
            "{a: {files: a.csv, problem: id}, b: {files: b.csv, problem: id}}}",
            "cannot also read `b`",
        ),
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


def test_a_grade_of_an_earlier_attempt_is_counted_as_unusable(build, tmp_path):
    people = {("stale", 1): 0, ("both", 1): 0, ("both", 2): 1}
    runs = [
        {"id": id, "try": n, "ok": n - 1, "person": people.get((id, n))}
        for id in ("stale", "both")
        for n in (1, 2)
    ]
    write_jsonl(tmp_path / "runs.jsonl", runs)
    mapping = "logs: {problem: id, attempt: try, outcome: ok, trusted: person}"
    (tmp_path / "rolecall.yml").write_text(mapping)
    warehouse = build(tmp_path)
    assert warehouse.rows("select problem_uid from trusted_grades") == [("both",)]
    said = warehouse.one("select message from findings where check_name like 'unusable_trusted%'")
    assert "1 are of an attempt before the run's last" in said


def annotated(build, folder, keys, **tables):
    write_jsonl(folder / "runs.jsonl", [{"id": k, "arm": arm, "chat": CHAT} for k, arm in RUNS])
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text)
    entry = f"files: runs.jsonl, problem: id, arm: arm, outcome: true, messages: chat, {keys}"
    (folder / "rolecall.yml").write_text(f"logs: {{{entry}}}")
    return build(folder)


RUNS = [(k, arm) for k in range(6) for arm in "ab"]
WARNINGS = "select message from findings where check_name = ? and status = 'warn'"


def test_a_cell_may_hold_no_label_or_several(build, tmp_path):
    keys = "join: {p: {files: p.csv, problem: id, arm: arm}}, annotations: {fault: p.kind}"
    table = "id,arm,kind\n0,a,NA\n1,a,[]\n2,a,\"['loop', 'typo']\"\n3,a,loop\n"
    query = "select label, n_runs, n_annotated from annotation_summary order by label"
    assert annotated(build, tmp_path, keys, p=table).rows(query) == [("loop", 2, 4), ("typo", 1, 4)]


def test_a_row_about_a_message_must_name_one_run(build, tmp_path):
    keys = "join: {p: {files: p.csv, problem: id}}, annotations: {fault: {message: p.step}}"
    built = annotated(build, tmp_path, keys, p="id,step\n0,1\n")
    assert "fits several runs" in built.rows(WARNINGS, "annotation_outside_run")[0][0]


def test_sheets_that_lack_grades_are_named(build, tmp_path):
    first = annotated(build, tmp_path, "")
    ids = [one for (one,) in first.rows("select trajectory_id from trajectories")]
    rows = [f"{ids[0]},yes,", *(f"{one},,odd" for one in ids[1:4]), f"{ids[4]},,"]
    keys = (
        "join: {p: {files: 'by-{who}.csv', trajectory_id: run}}, trusted: p.grade, "
        "annotations: {fault: {label: p.note, by: {path: who}}}"
    )
    sheets = {"by-ann": "\n".join(["run,grade,note", *rows]), "by-bo": f"run,ok,note\n{ids[5]},1,"}
    built = annotated(build, tmp_path, keys, **sheets)
    message = built.one(WARNINGS, "mapping_misfit")
    assert "is not in by-bo.csv" in message and "3 rows have an annotation but no grade" in message
    assert built.rows("select distinct annotator from annotations") == [("ann",)]


@pytest.mark.parametrize("clean", [[], "None", ["NA"]])
def test_a_run_with_an_empty_answer_was_looked_at(build, tmp_path, clean):
    runs = [{"id": k, "ok": 1, "tags": clean if k else ["loop"]} for k in range(4)]
    write_jsonl(tmp_path / "runs.jsonl", runs)
    (tmp_path / "rolecall.yml").write_text(
        "logs: {problem: id, outcome: ok, annotations: {a: tags}}"
    )
    query = "select label, n_runs, n_annotated from annotation_summary"
    assert build(tmp_path).rows(query) == [("loop", 1, 4)]


def test_a_lenient_judge_is_fair_but_labels_of_only_the_most_repeated_are_not(build, tmp_path):
    runs = [
        {"study": "lenient", "arm": arm, "id": k, "repeat": 0, "ok": k < n or k % 5 < 2}
        | {"true": k < n}
        for arm, n in (("a", 30), ("b", 80))
        for k in range(100)
    ]
    runs += [
        {"study": "runs", "arm": "a", "id": k, "repeat": repeat, "ok": k % 2}
        | ({"true": k % 2} if k < 50 and (5 * k + repeat) % 7 == 0 else {})
        for k in range(100)
        for repeat in range(5 if k < 50 else 1)
    ]
    write_jsonl(tmp_path / "runs.jsonl", runs)
    keys = "benchmark: study, arm: arm, problem: id, repeat: repeat, outcome: ok, trusted: 'true'"
    (tmp_path / "rolecall.yml").write_text(f"logs: {{{keys}}}")
    built = build(tmp_path)
    assert not built.rows(WARNINGS, "judge_favours_arm")
    assert "the 50 that ran less often" in built.one(WARNINGS, "labelled_runs_differ")
