"""Which messages of a transcript vote, and in which round."""

import json

import pytest

from rolecall.common.errors import RolecallError
from support.debates import ANSWERS, MAPPING, debate, write_logs


@pytest.mark.parametrize(
    ("tool", "user"), [("tool", "user"), ("observation", "human"), ("environment", "environment")]
)
def test_using_a_tool_starts_no_round(build, tmp_path, tool, user):
    call = {"id": "c", "function": {"name": "add", "arguments": "3, 4"}}
    chat = [
        {"role": user, "content": "What is 3 + 4?"},
        {"role": "assistant", "tool_calls": [call]},
        {"role": tool, "tool_call_id": "c", "content": "7"},
        {"role": "assistant", "content": "It is 7."},
        {"role": user, "content": "Are you sure?"},
        {"role": "assistant", "content": "Then 8."},
    ]
    entries = (
        f"- {{problem: id, gold: gold, arm: {n}, messages: {messages}, answers: number}}\n"
        for n, messages in enumerate(["chat", "{chats: chats}"])
    )
    record = {"id": "p", "gold": 7, "chat": chat, "chats": {"assistant": chat}}
    write_logs(tmp_path, [record], "logs:\n" + "".join(entries))
    warehouse = build(tmp_path, only=["agent_answers", "trajectories"])
    assert [row[2:4] for row in warehouse.rows(ANSWERS)] == [(0, "7")] * 2 + [(1, "8")] * 2
    assert warehouse.one("select max(actor_calls) from trajectories") == 3


def test_without_roles_a_speaker_s_name_tells_a_prompt_from_a_reply(build, tmp_path):
    chat = [{"name": name, "content": "7"} for name in ("User", "developer", "tool", "tester")]
    keys = "problem: id, gold: gold, answers: number, messages: {list: chat, agent: name}"
    write_logs(tmp_path, [{"id": 1, "gold": 7, "chat": chat}], f"logs: {{{keys}}}")
    warehouse = build(tmp_path, only=["agent_answers"])
    assert warehouse.rows("select agent from agent_answers order by 1") == [
        ("developer",),
        ("tester",),
    ]


@pytest.mark.parametrize(
    ("role", "roles", "grade"),
    [
        ("role", "{}", None),
        ("\"contains(['bo', 'cy'], name || '') && 'assistant' || role\"", "{}", 1),
        ("role", "{bo: other, cy: other}", 0),
    ],
)
def test_peers_with_the_role_user_must_be_declared_as_replies_or_prompts(
    build, tmp_path, role, roles, grade
):
    chat = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "name": "asker", "content": "What is 5 - 3?"},
        {"role": "assistant", "name": "al", "content": "3"},
        *({"role": "user", "name": name, "content": "2"} for name in ("bo", "cy")),
    ]
    keys = f"messages: {{list: chat, agent: name, role: {role}}}, roles: {roles}"
    mapping = f"logs: {{files: '*.jsonl', problem: id, gold: gold, answers: number, {keys}}}"
    write_logs(tmp_path, [{"id": 1, "gold": 2, "chat": chat}], mapping)
    if grade is None:
        with pytest.raises(RolecallError, match=r"of bo, cy, which .*contains\(\['bo', 'cy'\]"):
            build(tmp_path)
    else:
        assert build(tmp_path).one("select final_correct_prereg from trajectories") == grade


@pytest.mark.parametrize(
    ("speakers", "voters", "status"),
    [
        ("ann bob ann bob chair", "ann bob", "warn"),
        ("ann bob Judge", "ann bob", "warn"),
        ("ann bob cy", "ann bob cy", "ok"),
        ("ann judge bob ann judge bob", "ann bob judge", "ok"),
        ("judge_1 judge_2 judge_3", "judge_1 judge_2 judge_3", "ok"),
    ],
)
def test_who_only_closes_a_debate_gives_no_first_answer(build, tmp_path, speakers, voters, status):
    chat = [{"name": name, "role": "assistant", "content": "7"} for name in speakers.split()]
    keys = "problem: id, gold: gold, answers: number, messages: {list: chat, agent: name}"
    write_logs(tmp_path, [{"id": 1, "gold": 7, "chat": chat}], f"logs: {{{keys}}}")
    warehouse = build(tmp_path)
    query = "select string_agg(agent, ' ' order by agent) from agent_answers where round = 0"
    assert warehouse.one(query) == voters
    query = "select status from findings where check_name = 'mapping_misfit'"
    assert warehouse.one(query) == status


@pytest.mark.parametrize(
    ("roles", "keys"),
    [
        ("assistant user assistant", {}),
        ("user user user", {}),
        ("assistant assistant assistant", {"question": "task"}),
    ],
)
def test_a_debater_who_opens_with_the_task_does_not_vote_with_it(build, tmp_path, roles, keys):
    said = zip(("ann", "bob", "ann"), roles.split(), ("Add 3 and 4.", "7", "It is 7"), strict=True)
    chat = [{"name": name, "role": role, "content": text} for name, role, text in said]
    role = "contains(['ann', 'bob'], name || '') && 'assistant' || role"
    entry = {"problem": "id", "gold": "gold", "answers": "number"} | keys
    entry["messages"] = {"list": "chat", "agent": "name", "role": role}
    records = [{"id": 1, "gold": 7, "task": "Add 3 and 4.", "chat": chat}]
    write_logs(tmp_path, records, json.dumps({"logs": entry}))
    query = "select agent, round, answer from agent_answers order by all"
    answers = build(tmp_path, only=["agent_answers"]).rows(query)
    assert answers == [("ann", 0, "7"), ("bob", 0, "7")]


def said(*turns):
    return [{"role": role, "content": text} for role, text in turns]


def test_a_reviewer_votes_only_with_an_answer_that_it_puts_forward(build, tmp_path):
    records = [
        {"id": 1, "chat": said(("solver", "It is 7"), ("critic", "All 3 steps hold."))},
        {"id": 2, "chat": said(("solver", "It is 7"), ("critic", "Step 2?"), ("critic", "Fine."))},
        {"id": 3, "chat": said(("solver", "No idea"), ("critic", "In step 2, I get 7."))},
    ]
    keys = "problem: id, gold: 7, messages: chat, answers: number, roles: {critic: reviewing}"
    warehouse = build(write_logs(tmp_path, records, f"logs: {{{keys}}}"))
    assert warehouse.one("select sum(final_correct_prereg) from trajectories") == 3
    assert warehouse.one("select count(answer) from agent_answers where agent = 'critic'") == 1


@pytest.mark.parametrize(
    ("roles", "start", "n_voters"), [("{}", 2, 2), ("{judge: solving}", 2, 3), ("{}", 0, 3)]
)
def test_a_judge_with_a_chat_of_its_own_is_no_debater(build, tmp_path, roles, start, n_voters):
    record = debate(1, 7, [7, 7, 7], [7, 7, 7])
    record["chats"] = dict(zip(["ann", "judge", "bo"], record["chats"], strict=True))
    del record["chats"]["judge"][:start]
    keys = f"problem: id, gold: gold, messages: {{chats: chats}}, answers: number, roles: {roles}"
    warehouse = build(write_logs(tmp_path, [record], f"logs: {{{keys}}}"))
    assert warehouse.one("select count(distinct agent) from agent_answers") == n_voters


def test_an_example_before_the_question_is_no_round(build, tmp_path):
    record = debate("what three and four make", 7, [7, 7], [8, 8])
    example = said(("user", "What is 2 + 2?"), ("assistant", "4"))
    record["chats"] = [example + chat for chat in record["chats"]]
    warehouse = build(write_logs(tmp_path, [record], MAPPING.replace("{p", "{question: id, p")))
    assert warehouse.one("select outcome, actor_calls from trajectories") == ("lost", 4)


def test_beside_a_final_answer_the_first_pass_is_the_first_vote(build, tmp_path):
    finals = [(7, 7), (8, 7), (7, 8), (8, None)]
    records = [
        debate(n, 7, [first] * 2, [9, 9]) | {"final": final}
        for n, (first, final) in enumerate(finals)
    ]
    warehouse = build(write_logs(tmp_path, records, MAPPING.replace("{p", "{answer: final, p")))
    assert not warehouse.failed_tests
    query = "select first_pass_wrong, graded, final_correct_prereg from trajectories"
    assert warehouse.rows(f"{query} order by problem_uid") == [
        (False, True, 1),
        (True, True, 1),
        (False, True, 0),
        (True, False, 0),
    ]


@pytest.mark.parametrize(
    ("gold", "last", "checks"),
    [(7, 7, []), (7, None, ["unparsed_answers"]), (9, 7, ["gold_never_met"])],
)
def test_answers_that_vanish_or_never_meet_the_gold_are_found(build, tmp_path, gold, last, checks):
    records = [debate(n, gold, [7, 7], [7, 7], [last if n % 2 else 7] * 2) for n in range(12)]
    query = "select check_name from findings where status = 'warn'"
    assert [name for (name,) in build(write_logs(tmp_path, records)).rows(query)] == checks


def test_one_round_is_no_better_than_its_own_vote(build, tmp_path):
    warehouse = build(write_logs(tmp_path, [debate(n, 1, [1, 2]) for n in range(20)]))
    assert warehouse.one("select team_mean, vote_mean from vote_comparisons") == (0.5, 0.5)


def test_the_vote_meets_the_runs_and_rounds_that_grade_the_team(build, tmp_path):
    records = [
        debate(n, 1, *[[None if crashed else 1] * 2] * 4) | {"repeat": repeat, "crashed": crashed}
        for n in range(12)
        for repeat in range(3)
        for crashed in [repeat == n % 3]
    ]
    mapping = MAPPING.replace("{p", "{repeat: repeat, ungraded: [crashed], p")
    mapping = mapping.replace("debate_tie_rule: first_seen", "debate_endpoint_round: 1")
    query = "select team_calls, team_mean, vote_mean, caveat from vote_comparisons"
    *figures, caveat = build(write_logs(tmp_path, records, mapping)).one(query)
    assert (
        figures == [4, 1, 1] and "left out of both: 12. With them, the team scores 66.7" in caveat
    )
