"""The mapping keys `match`, `gold`, `chats` and `answers`."""

import json

import pandas as pd
import pytest
from click.testing import CliRunner

import rolecall
from rolecall.cli import cli
from rolecall.common.errors import RolecallError
from rolecall.formats import land, load_config
from rolecall.formats.mapped.draft import draft_mapping
from support.debates import ANSWERS, debate, write_logs

# By parser: a reply, the gold answer, what is taken from the reply, and whether that is right.
REPLIES = {
    "number": [
        (r"First 3, then \boxed{1,200} of 7.", "1200.0", "1200", True),
        (r"\boxed{2} or rather \boxed{\text{about {5}}} of 9", 5, "5", True),
        (r"\boxed{4} and then \boxed{never closed 6", 4, "6", False),
        (r"12, so \boxed{x}", 12, None, False),
        ("It is -007.50 degrees.", -7.5, "-7.5", True),
        ("-0.0", 0, "0", True),
        ("It fell to \N{MINUS SIGN}5.", 5, "-5", False),
        ("100", "$100", "100", True),
        ("0.00001", 1e-5, "0.00001", True),
        ("12345678901234567891", "12345678901234567892", "12345678901234567891", False),
        ("2", r"\frac{1}{2}", "2", None),
    ],
    "letter": [
        ("A is tempting. Final Answer: c", "C", "C", True),
        ("So the answer is (B).", "(b)", "B", True),
        ("The correct answer is (B) Vitamin C.", "B", "B", True),
        ("Your answer (B) is wrong. I go with (C).", "C", "C", True),
        ("I cannot tell, and I'm sorry.", "I", None, False),
        ("Final Answer: A", 0, "A", None),
    ],
    "boxed": [
        (r"\boxed{1} then \boxed {\frac{1} {2}}", r"\frac{1}{2}", r"\frac{1}{2}", True),
        (r"\boxed{3} and then \boxed{never closed", r"so \boxed{3.0}", "3", True),
        ("no box around 4", 4, None, False),
        (r"\boxed{5}", "She has 2 + 3 = 5 apples.\n#### 5", "5", True),
    ],
    r"{match: 'City: (\w+)'}": [
        ("City: Lyon. No, City: paris", "Paris", "Paris", True),
        ("City: Yes", True, "true", True),
        ("Somewhere", "Paris", None, False),
    ],
}


def test_each_parser_takes_its_answer(build, tmp_path):
    entries = []
    for number, (parser, cases) in enumerate(REPLIES.items()):
        records = [
            {"id": f"{number}.{n:02}x", "gold": gold, "chats": [[{"role": "ai", "content": text}]]}
            for n, (text, gold, _, _) in enumerate(cases)
        ]
        (tmp_path / f"{number}.json").write_text(json.dumps(records))
        keys = "problem: id, gold: gold, messages: {chats: chats}"
        entries.append(f"- {{files: {number}.json, {keys}, answers: {parser}}}\n")
    (tmp_path / "rolecall.yml").write_text("logs:\n" + "".join(entries))
    warehouse = build(tmp_path, only=["agent_answers", "trajectories"])
    expected = [case[2:] for cases in REPLIES.values() for case in cases]
    assert [row[3:] for row in warehouse.rows(ANSWERS)] == expected
    causes = "select attrition_cause, count(*) from trajectories where not graded group by all"
    assert warehouse.rows(causes) == [("unreadable_gold", 2)]


def test_every_shape_of_one_debate_gives_the_same_answers(build, tmp_path):
    said = [("ann", 1, 7), ("bo", 1, 8), ("ann", 2, 7), ("bo", 2, 7)]
    turns = [{"by": by, "n": n, "role": "assistant", "content": f"{x}.0"} for by, n, x in said]
    record = {
        "id": "p",
        "gold": 7,
        "turns": [{"role": "user", "content": "What is 3 + 4?"}, *turns],
        "chats": {by: [turn for turn in turns if turn["by"] == by] for by in ("ann", "bo")},
        "votes": [turn | {"name": ["first", "again"][turn["n"] - 1]} for turn in turns],
    }
    shapes = [
        "messages: {chats: chats}, answers: number",
        "messages: {list: turns, agent: by, round: n}, answers: number",
        "messages: {list: turns, agent: by}, answers: number",
        "answers: {list: votes, agent: by, round: n, answer: content}",
        "answers: {list: votes, agent: by, round: name, answer: content}",
    ]
    entries = (
        f"- {{problem: id, gold: gold, arm: {n}, {keys}}}\n" for n, keys in enumerate(shapes)
    )
    write_logs(tmp_path, [record], "logs:\n" + "".join(entries))
    warehouse = build(tmp_path, only=["agent_answers", "trajectories"])
    expected = [("p", by, n - 1, str(x), x == 7) for by, n, x in said]
    assert warehouse.rows(ANSWERS) == sorted(expected * len(shapes))
    assert warehouse.rows("select distinct outcome from trajectories") == [("held",)]
    calls = "select actor_calls from trajectories where arm in ('0', '1')"
    assert warehouse.rows(calls) == [(4,), (4,)]


def test_gold_grades_a_final_answer_and_match_takes_part_of_a_value(build, tmp_path):
    (tmp_path / "runs.csv").write_text(
        'id,said,gold\nweb__1,"So 1,000",1000.0\nweb__2,So 5,6\ncli__3,Hm,6\ncli__4,So 5,\n'
    )
    (tmp_path / "rolecall.yml").write_text(
        "logs: {problem: id, benchmark: {field: id, match: '^(.+?)__'}, gold: gold,\n"
        "  answer: {field: said, match: '[\\d,]+'}}"
    )
    query = "select benchmark_id, outcome, attrition_cause from trajectories order by source_line"
    assert build(tmp_path, only=["trajectories"]).rows(query) == [
        ("web", "passed", None),
        ("web", "failed", None),
        ("cli", "unjudged", "no_answer"),
        ("cli", "unjudged", "no_gold"),
    ]


def test_a_list_of_gold_is_unreadable_unless_answers_are_lists(build, tmp_path):
    records = [
        {"id": 1, "set": "quiz", "said": "Paris", "gold": ["Paris", "Paris, France"]},
        {"id": 2, "set": "quiz", "said": "Rome", "gold": "Rome"},
        {"id": 3, "set": "sort", "said": "[1, 2]", "gold": [1, 2]},
        {"id": 4, "set": "sort", "said": "No idea", "gold": [3, 4]},
    ]
    write_logs(tmp_path, records, "logs: {problem: id, benchmark: set, answer: said, gold: gold}")
    warehouse = build(tmp_path)
    assert warehouse.rows(
        "select outcome, attrition_cause from trajectories order by problem_uid"
    ) == [
        ("unjudged", "unreadable_gold"),
        ("passed", None),
        ("passed", None),
        ("failed", None),
    ]
    query = "select benchmark_id from findings where check_name = 'runs_without_gold'"
    assert warehouse.rows(query) == [("quiz",)]


def test_an_options_position_is_no_gold_for_its_letter(build, tmp_path):
    cases = {
        "positions": [("B", 1), ("(c)", 2), ("No idea", 0)],
        "letters": [(1, "B"), (2, "C")],
        "mixed": [("B", "B"), ("C", "C"), ("12", 7)],
    }
    records = [
        {"id": n, "set": name, "said": said, "gold": gold}
        for name, pairs in cases.items()
        for n, (said, gold) in enumerate(pairs)
    ]
    write_logs(tmp_path, records, "logs: {problem: id, benchmark: set, answer: said, gold: gold}")
    query = """select benchmark_id, attrition_cause, count(*), count_if(outcome = 'passed')
        from trajectories group by all order by all"""
    assert build(tmp_path, only=["trajectories"]).rows(query) == [
        ("letters", "unreadable_gold", 2, 0),
        ("mixed", None, 3, 2),
        ("positions", "unreadable_gold", 3, 0),
    ]


def test_the_gold_folder_grades_answers_and_a_run_without_gold_is_reported(build, tmp_path):
    records = [debate(problem, None, [1, 1], [2, 2]) for problem in ("kept", "spoilt", "unknown")]
    mapping = "logs: {files: '*.jsonl', problem: id, messages: {chats: chats}, answers: number}"
    write_logs(tmp_path, [*records, {"id": "crashed"}], mapping)
    (tmp_path / "gold").mkdir()
    (tmp_path / "gold/a.csv").write_text("problem_uid,answer\nkept,2.0\nspoilt,1\ncrashed,1\n")
    warehouse = build(tmp_path)
    assert warehouse.failed_tests == set()
    query = "select problem_uid, final_correct_prereg, attrition_cause from trajectories"
    assert warehouse.rows(f"{query} order by all") == [
        ("crashed", 0, "no_answer"),
        ("kept", 1, None),
        ("spoilt", 0, None),
        ("unknown", 0, "no_gold"),
    ]
    query = "select summary from findings where check_name = 'runs_without_gold'"
    assert warehouse.one(query).startswith("1 of 4")
    assert warehouse.one("select value from figures where metric = 'vote_of_2'") == 0.5


def test_transcripts_need_no_grade(build, tmp_path):
    records = [debate(n, None, [1, 2], arm=arm) for n in range(3) for arm in "ab"]
    mapping = "logs: {problem: id, arm: arm, messages: {chats: chats}}"
    warehouse = build(write_logs(tmp_path, records, mapping))
    assert warehouse.failed_tests == set()
    query = "select count(*), count(final_correct_prereg), count_if(attrition), min(actor_calls)"
    assert warehouse.one(f"{query} from trajectories") == (6, 0, 0, 2)


def test_roles_with_answers_have_their_fidelity_measured(build, tmp_path):
    def run(problem, *texts):
        roles = ["plan", "solve", "check"] * 2
        turns = [{"role": role, "content": text} for role, text in zip(roles, texts, strict=False)]
        return {"id": problem, "turns": turns, "gold": 1, "verdicts": [0, 0]}

    box = "{} \\boxed{{{}}}".format
    records = [
        run(1, box("a", 2), box("b", 2), box("b", 2), box("c", 2)),
        run(2, box("a", 2), box("b", 3), box("c", 3)),
        run(3, "Add them.", box("b", 2), "Agreed.", "Again.", box("b", 1)),
    ]
    mapping = (
        "logs: {problem: id, gold: gold, outcome: 'verdicts[-1]', verdicts: verdicts,\n"
        "  messages: turns, answers: boxed, roles: {plan: planning, check: reviewing}}"
    )
    warehouse = build(write_logs(tmp_path, records, mapping), only=["role_fidelity"])
    query = """select n_openings, n_collapsed, n_openings_answered, n_unanimous, n_byte_duplicates,
        n_wrong_with_text, n_frozen from role_fidelity"""
    assert warehouse.one(query) == (3, 2, 2, 1, 1, 3, 1)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("gold: {field: g, match: '(a'}", r"line 4, at `logs\[0\].gold.match`: \(a is not a reg"),
        ("answers: {match: '[a'}", r"line 4, at `logs\[0\].answers.match`"),
        ('answers: {match: "\\boxed"}', "line 4.*single quotes"),
        ("answers: numbers", "line 4.*write number, letter, boxed"),
        ("answers: {match: a, list: b}", "exactly one of"),
        ("gold: g", "needs something to grade"),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, keys, expected):
    path = tmp_path / "rolecall.yml"
    path.write_text(f"logs:\n  - problem: id\n    messages: turns\n    {keys}\n")
    with pytest.raises(RolecallError, match=expected):
        load_config(path)


def test_a_pattern_that_never_matches_the_gold_is_refused(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    mapping = "logs: {problem: id, gold: {field: gold, match: '^x'}, answer: id}"
    write_logs(logs, [debate(1, 2, [2])], mapping)
    with pytest.raises(RolecallError, match="matches no value"):
        land(logs, tmp_path / "landing")


def test_the_dry_run_shows_answers_and_counts_the_unparsed(plan, tmp_path):
    write_logs(tmp_path, [debate(1, 4, [4, None]), debate(2, None, [5, 5])])
    result = CliRunner().invoke(cli, ["build", str(tmp_path), "--dry-run"], env={"COLUMNS": "200"})
    shown = " ".join(result.output.split())
    assert "unparsed 1 of 4 answers" in shown
    assert "I make it 4. -> 4 (gold 4)" in shown
    assert "I give up. -> UNPARSED" in shown
    assert "ungraded, no gold 1 record" in shown


def test_a_data_frame_takes_the_same_keys(plan, tmp_path):
    records = [debate("q-1", 4, [4, 4, 5], [5, 5, 5]), debate("q-2", 4, [3, 3], [4, 4])]
    frame = pd.DataFrame(records)
    frame["chats"] = [dict(zip("xyz", chats, strict=False)) for chats in frame["chats"]]
    keys = {"gold": "gold", "messages": {"chats": "chats"}, "answers": "number"}
    problem = {"field": "id", "match": r"\d+"}
    warehouse = rolecall.build(frame, db=tmp_path / "w.duckdb", problem=problem, **keys)
    query = "select problem_uid, outcome, actor_calls from trajectories order by all"
    assert warehouse.sql(query).fetchall() == [("1", "lost", 6), ("2", "recovered", 4)]


@pytest.mark.parametrize("is_named", [False, True])
def test_init_recognises_one_chat_for_each_agent(tmp_path, is_named):
    records = [debate(f"q{n}", n, [n, n + 1], [n, n]) for n in range(6)]
    for record in records if is_named else ():
        record["chats"] = dict(zip(["ann", "bo"], record["chats"], strict=True))
    (tmp_path / "runs.json").write_text(json.dumps(records))
    (keys,) = draft_mapping(tmp_path).logs
    assert keys.items() >= {"gold": "gold", "answers": "number"}.items()
    assert (keys["messages"], keys.get("outcome")) == ({"chats": "chats"}, None)


def test_init_does_not_guess_which_unnamed_value_is_the_gold(tmp_path):
    document = {f"q{n}": [debate(n, n, [n, n])["chats"], n, n % 3] for n in range(6)}
    (tmp_path / "runs.json").write_text(json.dumps(document))
    (keys,) = draft_mapping(tmp_path).logs
    assert keys == {
        "files": "runs.json",
        "records": "@",
        "problem": "_key",
        "messages": {"chats": "_value[0]"},
    }
