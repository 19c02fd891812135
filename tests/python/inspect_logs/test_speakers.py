"""Who is credited with a sample's messages, tool calls and grade. Each sample is one case."""

import pytest

from support.inspect_records import call, sample, span, write_log


def reply(id, text, **fields):
    return {"id": id, "role": "assistant", "content": text, **fields}


def turn(span_id, message, **fields):
    return call(span_id=span_id, output={"choices": [{"message": message}]}, **fields)


def adding(id, **fields):
    made = {"id": "call_0", "function": "add", "arguments": {}}
    return [reply(id, "", tool_calls=[made], **fields), {"role": "tool", "content": "1", **fields}]


def submitted():
    def submit(text):
        return reply(text, "", tool_calls=[{"function": "submit", "arguments": {"answer": text}}])

    events = [
        event
        for name in ("planner", "coder")
        for event in (span(name, "agent", name=name), turn(name, submit(f"by {name}")))
    ]
    return {"events": events, "messages": [reply("rewritten", "Done.\n\nby coder")]}


def roles():
    messages = [reply(str(n), f"Point {n}") for n in range(3)]
    spoken = zip(messages, ("proposer", "critic", "proposer"), strict=True)
    turns = [turn("d", message, role=role) for message, role in spoken]
    return {"events": [span("d", "agent", name="debate"), *turns], "messages": messages}


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    examples = [message for id in "abc" for message in adding(id, source="input")]
    tool = {"event": "tool", "id": "call_0", "function": "add"}
    scorers = [
        event
        for name, model in (("match", "sim-owl"), ("style", "sim-lark"))
        for event in (span(name, "scorer", name=name), call(span_id=name, model=model))
    ]
    cases = {
        "submitted": submitted(),
        "roles": roles(),
        "examples": {"input": examples, "messages": [*examples, reply("own", "4")]},
        "handed_on": {"input": "Add.", "messages": [reply("own", "4", source="input")]},
        "one_id": {
            "messages": [*adding("a"), *adding("b")],
            "events": [tool | {"error": {"message": "no"}}, tool],
        },
        "graded": {"events": scorers, "scores": {"match": {"value": "C"}, "style": {"value": "C"}}},
    }
    write_log(folder / "cases.eval", "cases", [sample(id, **one) for id, one in cases.items()])
    write_log(folder / "scale.eval", "scale", [sample(1, 0.8), sample(2, 4), sample(3, "N")])
    return build(folder)


@pytest.mark.parametrize(
    ("case", "agents"),
    [
        ("submitted", ["coder"]),
        ("roles", ["proposer", "critic", "proposer"]),
        ("examples", ["assistant"]),
        ("handed_on", ["assistant"]),
    ],
)
def test_a_message_is_its_own_speakers(warehouse, case, agents):
    query = "select list(agent order by message_index) from messages where problem_uid = ?"
    assert warehouse.one(f"{query} and agent is not null", case) == agents


def test_each_tool_call_of_the_run_counts_once(warehouse):
    query = "select problem_uid, is_error from tool_calls order by call_index"
    assert warehouse.rows(query) == [("one_id", True), ("one_id", False)]


def test_the_grader_is_the_model_of_the_scorer_that_grades(warehouse):
    query = "select evaluator_model from trajectories where problem_uid = 'graded'"
    assert warehouse.one(query) == "sim-owl"


def test_no_answer_is_zero_on_a_scale(warehouse):
    query = "select measure, mean from leaderboard where benchmark_id = 'scale'"
    assert warehouse.rows(query) == [("match", pytest.approx(1.6))]
