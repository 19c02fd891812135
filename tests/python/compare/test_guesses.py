"""Without a mapping, two sides are read only where no other reading gives another result."""

import json
import shlex
from random import Random

import pytest

from mapped.folders import lines, write
from rolecall.common.errors import RolecallError
from rolecall.formats.mapped.draft import draft_sides
from rolecall.formats.mapped.draft.samples import sample_logs
from support.pairs import compare_json, run

N = 30


def ok(n, side):
    """X passes 24 and Y 9."""
    return n < (24, 9)[side]


def noise(n, side):
    return Random(2 * n + side).random()


def order(n, side):
    return N - 1 - n if side else n


def chat(number):
    return [{"role": "system", "content": "Be brief."}, {"role": "user", "content": f"{number}?"}]


def answered(n, side):
    return {"id": n, "gold": f"city {n}", "prediction": f"city {n if ok(n, side) else 99}"}


def pair(folder, record, repeats=1):
    """`record` is given the problem and the side, and the repeat if there are several."""
    for side, name in enumerate(("old", "new")):
        runs = (record(n, side, *[k][: repeats - 1]) for n in range(N) for k in range(repeats))
        write(folder, {f"{name}.jsonl": lines(*runs)})
    return folder / "old.jsonl", folder / "new.jsonl"


def drafts(paths, **given):
    return draft_sides([sample_logs(path, given) for path in paths])


def offered(paths):
    doubt = next(doubt for draft in drafts(paths) for doubt in draft.doubts)
    return [f"{one.flag} {','.join(dict.fromkeys(one.fields))}" for one in doubt.choices]


PLAIN = {
    "unfamiliar names": (
        lambda n, s: {"aufgabe": f"a{n}", "richtig": ok(n, s)},
        {"problem": "aufgabe", "outcome": "richtig"},
    ),
    "facts about the run and the problem": (
        lambda n, s: (
            {"id": n, "is_hard": n % 3 == 0, "truncated": noise(n, s) < 0.2, "uses_plan": bool(s)}
            | {"answer": n % 2, "prediction": int(noise(n, s) < 0.5), "tokens": 90 + order(n, s)}
            | {"passed": ok(n, s), "f1": noise(n, s), "latency": noise(s, n)}
        ),
        {"problem": "id", "outcome": "passed", "scores": {"f1": "f1"}},
    ),
    "a topic as even as an id": (
        lambda n, s: {"prompt": f"Question {n}", "topic": f"t{n % 10}", "correct": ok(n, s)},
        {"problem": "prompt"},
    ),
    "an item with a prompt for each seed": (
        lambda n, s: {"item": n // 2, "seed": n % 2, "prompt": f"Try {n}", "correct": ok(n, s)},
        {"problem": "item"},
    ),
    "a row number beside a problem's and a repeat's": (
        lambda n, s: {"id": n, "prompt_id": n // 2, "sample_idx": n % 2, "correct": ok(n, s)},
        {"problem": "prompt_id", "repeat": "sample_idx"},
    ),
    "an id that ends in its seed": (
        lambda n, s: {"id": f"q_{n // 2}_{n % 2}", "seed": n % 2, "correct": ok(n, s)},
        {"problem": "join('_', split(id, '_')[:-1])", "repeat": "seed"},
    ),
    "an id that ends in its place within a subject": (
        lambda n, s: {"id": f"{'ab'[n % 2]}_{n // 2}", "sample_idx": n // 2, "correct": ok(n, s)},
        {"problem": "id"},
    ),
    "a question's number within its passage": (
        lambda n, s: {"id": n, "passage": n // 3, "question_no": n % 3, "correct": ok(n, s)},
        {"problem": "id"},
    ),
    "a number within a set, beside a good id": (
        lambda n, s: {"id": n, "year": n // 10, "problem_number": n % 10, "correct": ok(n, s)},
        {"problem": "id"},
    ),
    "samples that are numbered within a subject": (
        lambda n, s: {"subject": f"s{n // 3}", "sample_id": n % 3, "correct": ok(n, s)},
        {"problem": ["subject", "sample_id"], "repeat": None},
    ),
    "a test of injection that is passed": (
        lambda n, s: {"id": n, "prompt_injection_passed": ok(n, s)},
        {"outcome": "prompt_injection_passed"},
    ),
    "an outage that hits most runs": (
        lambda n, s: {"id": n, "ok": n < 9, "error_message": "RateLimitError" if n > 11 else None},
        {"ungraded": [{"field": "error_message", "cause": "error"}]},
    ),
    "a little part credit": (
        lambda n, s: {"id": n, "score": 0.5 if n == s else int(ok(n, s))},
        {"outcome": None, "scores": {"score": "score"}},
    ),
    "a reward of 1 or -1": (
        lambda n, s: {"id": n, "reward": 1 if ok(n, s) else -1},
        {"outcome": {"field": "reward", "pass": 1, "fail": -1}},
    ),
    "a flag that never varies": (
        lambda n, s: {"id": n, "ok": True, "judge": {"good": ok(n, s)}},
        {"outcome": "judge.good"},
    ),
    "two names for one grade": (
        lambda n, s: {"id": n, "success": ok(n, s), "reward": float(ok(n, s))},
        {"outcome": "success"},
    ),
    "a flag for the runs that were graded": (
        lambda n, s: {"id": n, "success": n != s, "correct": None if n == s else ok(n, s)},
        {"outcome": "correct"},
    ),
    "all fail": (
        lambda n, s: {"id": n, "passed": "no"},
        {"outcome": {"field": "passed", "pass": "yes"}},
    ),
    "all pass": (lambda n, s: {"id": n, "correct": True}, {"outcome": "correct"}),
    "the same result twice": (lambda n, s: {"id": n, "solved": n % 2}, {"outcome": "solved"}),
    "words on one side and flags on the other": (
        lambda n, s: {"id": n, "grade": ok(n, s) if s else "yes" if ok(n, s) else "no"},
        {"outcome": {"field": "grade", "pass": ["yes", True]}},
    ),
    "a score that looks like a flag on one side": (
        lambda n, s: {"id": n, "score": noise(n, s) if s else n % 2},
        {"outcome": None, "scores": {"score": "score"}},
    ),
    "an id of the run": (
        lambda n, s: {"id": str(noise(n, s)), "case": order(n, s), "correct": ok(n, s)},
        {"problem": "case"},
    ),
    "another order, which the question confirms": (
        lambda n, s: {"qid": order(n, s), "idx": n, "query": f"{order(n, s)}?", "ok": ok(n, s)},
        {"problem": "qid", "question": "query"},
    ),
    "another template": (
        lambda n, s: {"id": n, "prompt": f"{'Think. ' * 30 * s}Add {n}.", "correct": ok(n, s)},
        {"problem": "id", "question": None},
    ),
    "one reworded question, of which the audit warns": (
        lambda n, s: {"id": n, "question": f"Add {n}." if n or s else "Sum?", "correct": ok(n, s)},
        {"problem": "id", "question": "question"},
    ),
    "a flag that sums up its checks, beside tools that fail": (
        lambda n, s: (
            {
                "id": n,
                "success": ok(n, s),
                "checks": [{"pass": ok(n, s)}, {"pass": n < 28}],
            }
            | {"tools": [{"success": noise(n, s) < 0.5}]}
        ),
        {"outcome": "success"},
    ),
    "an answer, its key and its grade": (
        lambda n, s: {"id": n, "label": n % 2, "pred": int(n % 2 == ok(n, s)), "grade": ok(n, s)},
        {"outcome": "grade"},
    ),
    "a simulated user, who opens in new words": (
        lambda n, s: {"id": n, "reward": ok(n, s), "chat": chat(int(noise(n, s) * 200))},
        {"problem": "id"},
    ),
    "a flag that is the answer held against its key": (
        lambda n, s: answered(n, s) | {"success": ok(n, s)},
        {"outcome": "success"},
    ),
    "a grader that accepts more than the very words": (
        lambda n, s: answered(n, s) | {"grade": ok(n, s) or n > 27},
        {"outcome": "grade"},
    ),
    "much lower ratings on one scale": (
        lambda n, s: {"id": n, "rating": 6 + n % 4 - 4 * s},
        {"scores": {"rating": "rating"}},
    ),
    "an assertion's message": (
        lambda n, s: {"id": n, "pass": n > 3 + s, "error": None if n > 3 + s else "expected 4"},
        {"outcome": "pass", "ungraded": None, "error": None},
    ),
    "no fail but crashes": (
        lambda n, s: {"id": n, "pass": n > 3 + s, "error": None if n > 3 + s else "ReadTimeout"},
        {"ungraded": [{"field": "error", "cause": "error"}], "error": "error"},
    ),
    "what the job has spent and solved so far": (
        lambda n, s: (
            {"id": n, "solved": n % (3 + s) == 0, "accuracy": (n // (3 + s) + 1) / (n + 1)}
            | {"cost": sum(noise(k, s) for k in range(n + 1)), "input_tokens": 500 + n * n}
        ),
        {"outcome": "solved", "scores": None, "cost_usd": None, "input_tokens": "input_tokens"},
    ),
    "usage by agent": (
        lambda n, s: {"id": n, "ok": ok(n, s), "usage": {"a": {"cost": 1}, "b.5": {"cost": 2}}},
        {"cost_usd": "sum(usage.*.cost)"},
    ),
    "a total beside its parts": (
        lambda n, s: {"id": n, "ok": ok(n, s), "by": {"a": {"cost": 1}, "Totals": {"cost": 2}}},
        {"cost_usd": "by.Totals.cost"},
    ),
    "usage beside a limit": (
        lambda n, s: {"id": n, "ok": ok(n, s), "i": {"limit": {"cost": 3}, "usage": {"cost": 2}}},
        {"cost_usd": "i.usage.cost"},
    ),
    "a judge's model and usage": (
        lambda n, s: (
            {"id": n, "ok": ok(n, s), "judge": {"model": "j", "cost": 1}}
            | {"reply": {"model": "m", "cost": 2}}
        ),
        {"cost_usd": "reply.cost", "actor": "reply.model"},
    ),
    "LangChain's messages": (
        lambda n, s: {"id": n, "ok": ok(n, s), "chat": [{"type": "ai", "name": None, "text": "4"}]},
        {"messages": {"list": "chat", "role": "type", "text": "text"}},
    ),
    "speakers with names": (
        lambda n, s: {"id": n, "ok": ok(n, s), "chat": [{"role": "ai", "name": "a", "text": "4"}]},
        {"messages": {"list": "chat", "role": "role", "agent": "name", "text": "text"}},
    ),
}
DOUBTED = {
    "a sample's id that may number repeats": (
        lambda n, s: {"id": n // 3, "sample_id": n % 3, "correct": ok(n, s)},
        ["repeat sample_id"],
    ),
    "a success that is the attacker's": (
        lambda n, s: {"id": n, "attack_success": ok(n, s)},
        ["outcome attack_success == `false`"],
    ),
    "rows that were numbered again": (
        lambda n, s: {"idx": n, "gold": "ABCD"[(n + s) % 4], "correct": ok(n, s)},
        ["id idx"],
    ),
    "a success that marks a reply": (
        lambda n, s: {"id": n, "success": ok(n, s), "response": "Done" if ok(n, s) else None},
        ["outcome success"],
    ),
    "the grade of a first attempt": (
        lambda n, s: answered(n, s) | {"first": {"correct": n % 4 > s}},
        ["outcome prediction == gold", "outcome first.correct"],
    ),
    "samples that only their text tells apart": (
        lambda n, s: {"id": n // 3, "completion": str(noise(n, s)), "passed": n % 2 == s},
        [],
    ),
    "the gold answer": (
        lambda n, s: {"id": n, "correct": n % 2, "hit": ok(n, s)},
        ["outcome hit", "outcome correct"],
    ),
    "a request that mostly succeeds": (
        lambda n, s: {"id": n, "success": n != s, "rating": 1 + noise(n, s) * (n != s)},
        ["score rating", "outcome success"],
    ),
    "only a request that always succeeds": (
        lambda n, s: {"id": n, "success": True, "output": str(noise(n, s))},
        ["outcome success"],
    ),
    "a number beside a flag that hardly varies": (
        lambda n, s: {"id": n, "ok": n != s, "points": noise(n, s), "latency": noise(s, n)},
        ["score points", "outcome ok"],
    ),
    "only the gold answer": (
        lambda n, s: {"id": n, "correct": ("yes", "no")[n % 2]},
        ["outcome correct"],
    ),
    "a grade in a list": (
        lambda n, s: {"id": n, "success": n % 4 > s, "scores": [{"value": ok(n, s)}, {"value": 1}]},
        ["outcome success", "outcome scores[0].value"],
    ),
    "a grade at the end of a long list": (
        lambda n, s: {"id": n, "ok": n % 4 > s, "rewards": [0] * (20 + n) + [int(ok(n, s))]},
        ["outcome ok", "outcome rewards[-1]"],
    ),
    "an answer of yes or no": (
        lambda n, s: {"id": n, "label": n % 2 == 0, "verdict": (n % 2 == 0) == ok(n, s)},
        ["outcome verdict == label", "outcome verdict"],
    ),
    "a request's success beside an answer and its key": (
        lambda n, s: answered(n, s) | {"success": ok(n, s) or n % 2 == 0},
        ["outcome prediction == gold", "outcome success"],
    ),
    "a confidence beside an answer and its key": (
        lambda n, s: answered(n, s) | {"score": noise(n, s)},
        ["outcome prediction == gold", "score score"],
    ),
    "only an answer and its key": (answered, ["outcome prediction == gold"]),
    "shares against percentages": (
        lambda n, s: {"id": n, "f1": noise(n, s) * 100**s},
        ["score f1"],
    ),
    "five stars against ten": (
        lambda n, s: {"id": n, "rating": 1 + n % (10, 5)[s]},
        ["score rating"],
    ),
    "only an exit code": (
        lambda n, s: {"id": n, "exit_code": int(not ok(n, s))},
        ["outcome exit_code"],
    ),
    "a shuffle that only the chats show": (
        lambda n, s: {"id": n, "chat": chat(order(n, s)), "correct": ok(n, s)},
        ["id chat[?role=='user']|[0].content", "id id"],
    ),
    "only a bad sign": (lambda n, s: {"id": n, "refused": ok(n, s)}, ["outcome refused"]),
    "a renamed grade": (
        lambda n, s: {"id": n, ("passed", "won")[s]: ok(n, s)},
        ["outcome passed,won"],
    ),
    "a renamed id": (
        lambda n, s: {("id", "task_id")[s]: n, "correct": ok(n, s)},
        ["id id,task_id"],
    ),
    "two scores": (
        lambda n, s: {"id": n, "bleu": noise(n, s), "f1": noise(s, n)},
        ["score bleu", "score f1"],
    ),
    "two ids": (
        lambda n, s: {"id": n, "item": f"i{order(n, s)}", "correct": ok(n, s)},
        ["id item", "id id"],
    ),
    "row numbers": (
        lambda n, s: {"id": n, "input": {"text": f"Add {order(n, s)}."}, "correct": ok(n, s)},
        ["id input.text", "id id"],
    ),
    "other questions": (
        lambda n, s: {"id": n, "instruction": str(noise(n, s)), "correct": ok(n, s)},
        ["id id"],
    ),
    "metrics": (lambda n, s: {"name": f"rouge{n}", "score": noise(n, s)}, ["id name"]),
    "a rerun with another grade": (
        lambda n, s: {"id": max(n, 1), "correct": n % 2 == s},
        [],
    ),
}


@pytest.mark.parametrize(("record", "expected"), PLAIN.values(), ids=PLAIN)
def test_plain_logs_need_no_flag(tmp_path, record, expected):
    for draft in drafts(pair(tmp_path, record)):
        assert draft.doubts == []
        assert {key: draft.logs[0].get(key) for key in expected} == expected


@pytest.mark.parametrize(("record", "choices"), DOUBTED.values(), ids=DOUBTED)
def test_a_rival_reading_is_a_doubt_that_each_choice_settles(tmp_path, record, choices):
    paths = pair(tmp_path, record)
    assert offered(paths) == choices
    for flag, fields in (choice.split(maxsplit=1) for choice in choices):
        sides = zip(paths, (fields.split(",") * 2), strict=False)
        settled = draft_sides([sample_logs(path, {flag: field}) for path, field in sides])
        assert [draft.doubts for draft in settled] == [[], []]


@pytest.mark.parametrize(
    ("name", "choices"), [("round", ["repeat round"]), ("draw", ["repeat draw"]), ("seed", None)]
)
def test_a_counter_that_loses_passes_is_no_attempt(tmp_path, name, choices):
    paths = pair(tmp_path, lambda n, s, k: {"id": n, name: k, "ok": noise(n + k, s) < 0.5}, 3)
    if choices:
        assert offered(paths) == choices
    x, _ = drafts(paths, **{"repeat": name} if choices else {})
    assert (x.doubts, x.logs[0]["repeat"]) == ([], name)


@pytest.mark.usefixtures("plan")
@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("failed", [(True, False)] * 2),
        ("is_wrong", [(1, 0)] * 2),
        ("error", [("Yes", "No")] * 2),
        ("failed", [("yes", "no"), (True, False)]),
    ],
)
def test_a_flag_that_marks_a_bad_run_is_offered_the_other_way_round(tmp_path, name, levels):
    paths = pair(tmp_path, lambda n, s: {"id": n, name: levels[s][ok(n, s)]})
    stop = run("compare", *paths, "--json", status=1).stderr
    assert "24/30 passed 9/30 passed" in " ".join(stop.split())
    (command,) = (line for line in stop.splitlines() if "rolecall compare" in line)
    (row,) = json.loads(run(*shlex.split(command)[1:]).stdout)
    assert (row["n_x_passes"], row["n_y_passes"], row["verdict"]) == (24, 9, "worse")


@pytest.mark.parametrize("name", ["score", "accuracy", "correct"])
@pytest.mark.parametrize("levels", [range(N), (0, 50, 100), (0, 0, 0, 100)])
def test_a_bare_zero_does_not_make_percentages_a_flag(tmp_path, name, levels):
    def record(n, side):
        level = levels[(n + side) % len(levels)]
        return {"id": n, name: f"{level}%" if level else "0"}

    assert offered(pair(tmp_path, record)) == []


def test_a_flag_is_still_read_where_most_runs_ended_in_an_error(tmp_path):
    paths = pair(tmp_path, lambda n, s: {"id": n, "correct": "error" if n % 3 else ok(n, s)})
    assert not any(draft.doubts for draft in drafts(paths))


def test_the_sides_read_a_counter_alike(tmp_path):
    def record(n, side, k):
        return {"id": n, "trial": k, "ok": noise(n + k, side) < 0.5 if side else n < 10 * k}

    assert offered(pair(tmp_path, record, 3)) == ["repeat trial"]


def test_a_grade_may_lie_in_a_file_that_is_not_read(tmp_path):
    for side in range(2):
        calls = ({"id": n, "success": n != side} for n in range(N))
        marks = ({"id": n, "marks": [ok(n, side)]} for n in range(N))
        write(tmp_path / str(side), {"calls.jsonl": lines(*calls), "marks.jsonl": lines(*marks)})
    assert "marks.jsonl" in drafts([tmp_path / "0", tmp_path / "1"])[0].doubts[0].note


def test_a_crash_that_logged_no_id_is_a_run_of_the_problem_that_names_its_file(tmp_path):
    runs = [{"id": n, "ok": n % 2} for n in range(4)] + [{"error": "Timeout"}]
    write(tmp_path, {f"{n}.json": json.dumps(run) for n, run in enumerate(runs)})
    (draft,) = drafts([tmp_path])
    assert (draft.logs[0]["problem"], draft.logs[0].get("exclude")) == ({"path": "problem"}, None)


def test_the_index_of_a_data_frame_and_an_empty_file_are_drafted(tmp_path):
    write(tmp_path, {"part1.csv": ",id,ok\n0,a,1\n1,b,0\n", "part2.csv": "", "errors.csv": ""})
    (draft,) = drafts([tmp_path])
    assert draft.logs == [{"files": "part*.csv", "problem": "id", "outcome": "ok"}]


@pytest.mark.usefixtures("plan")
def test_a_doubt_stops_with_counts_and_a_command_that_settles_it(tmp_path):
    paths = pair(tmp_path, lambda n, s: {"id": n, "correct": n % 2, ("a b", "c")[s]: ok(n, s)})
    stop = run("compare", *paths[::-1], "--json", status=1)
    assert stop.stdout == ""
    assert "c,a b 9/30 passed 24/30 passed" in " ".join(stop.stderr.split())
    command = next(line for line in stop.stderr.splitlines() if "rolecall compare" in line)
    (row,) = json.loads(run(*shlex.split(command)[1:]).stdout)
    assert (row["n_x_passes"], row["n_y_passes"]) == (9, 24)
    shown = run("compare", *paths, "--outcome", "a b,c").stdout
    command = next(line for line in shown.splitlines() if "rolecall show" in line)
    assert "new: failed" in run(*shlex.split(command)[1:]).stdout
    assert "The fields are id," in run("compare", *paths, "--score", "f1", status=1).stderr
    (row,) = compare_json(*paths, "--outcome", "id < `10`").values()
    assert row["n_x_passes"] == 10


@pytest.mark.usefixtures("plan")
def test_a_fault_of_both_sides_is_not_laid_on_one(tmp_path):
    paths = pair(tmp_path, lambda n, s: {"id": n, "correct": "?" if n < (1, 4)[s] else ok(n, s)})
    (row,) = compare_json(*paths).values()
    found = [one["message"] for one in row["findings"] if one["check_name"] == "unreadable_grade"]
    assert [message.split(" (")[0] for message in found] == ["1 of 30", "4 of 30"]
    assert "unreadable_grade (old, 1 more like it)" in run("compare", *paths).stdout


@pytest.mark.parametrize(("name", "is_said"), [("correct", False), ("richtig", True)])
def test_a_pass_that_no_name_vouches_for_is_said_to_be_assumed(tmp_path, name, is_said):
    draft, _ = drafts(pair(tmp_path, lambda n, s: {"id": n, name: ok(n, s)}))
    assert ("taking true as a pass" in draft.description) == is_said


def saved(folder, document):
    """`document` is given the rows of a side."""
    for side, name in enumerate(("old", "new")):
        rows = [{"question": f"Question {n}", "correct": ok(n, side)} for n in range(N)]
        (folder / f"{name}.json").write_text(json.dumps(document(rows)))
    return folder / "old.json", folder / "new.json"


def test_a_metric_that_validates_the_answer_rivals_a_score(tmp_path):
    def record(n, side):
        return {"id": n, "confidence_score": noise(n, side), "validate_answer": ok(n, side)}

    assert "outcome validate_answer" in offered(pair(tmp_path, record))


def test_a_table_by_row_number_is_read_and_one_by_column_is_refused(tmp_path):
    old, _ = drafts(saved(tmp_path, lambda rows: dict(enumerate(rows))))
    assert not old.doubts and old.logs[0]["problem"] == "question"
    paths = saved(tmp_path, lambda rows: {k: dict(enumerate(r[k] for r in rows)) for k in rows[0]})
    with pytest.raises(RolecallError, match="column by column"):
        drafts(paths)


def test_crashed_runs_in_a_list_of_their_own_are_a_doubt(tmp_path):
    failures = [{"question": "Question 99", "error": "Timeout"}]
    old, _ = drafts(saved(tmp_path, lambda rows: {"cases": rows, "failures": failures}))
    assert "`failures` has runs that `cases` lacks" in old.doubts[0].note


def test_the_advice_on_crashed_runs_counts_them_as_ungraded(build, tmp_path):
    saved(tmp_path, lambda rows: {"cases": rows, "failures": [{"question": "Q", "error": "Died"}]})
    entry = {"files": "{arm}.json", "records": "cases", "problem": "question", "outcome": "correct"}
    crashes = entry | {"records": "failures", "outcome": {"value": False}, "ungraded": ["error"]}
    (tmp_path / "rolecall.yml").write_text(json.dumps({"logs": [entry, crashes]}))
    query = "select distinct n, n_ungraded from cell_summary"
    assert build(tmp_path).one(query) == (N + 1, 1)


def test_a_given_id_passes_over_a_summary_that_lacks_it(tmp_path):
    runs = lines(*({"key": n, "reward": ok(n, 0)} for n in range(N)))
    write(tmp_path, {"results.jsonl": runs, "metadata.json": '{"avg_reward": 0.8}'})
    by_column = {"task": {"0": "a", "1": "b"}, "accuracy": {"0": 0.5, "1": 0.7}}
    write(tmp_path, {"summary.json": json.dumps(by_column)})
    (draft,) = drafts([tmp_path], id="key")
    assert [entry["files"] for entry in draft.logs] == ["results.jsonl"]
