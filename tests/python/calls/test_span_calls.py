"""Calls and speakers in spans: invented ones, and what real frameworks wrote."""

import json

import pytest

from support.files import write_json
from support.places import REPO, shared
from support.span_traces import agent, chat, hex_id, span

FRAMEWORKS = REPO.parent / "shared" / "teams" / "spans"
CALL_ID = "gen_ai.tool.call.id"
LANGCHAIN = {"metadata": json.dumps({"ls_provider": "openai"})}
STAND_IN = {"gen_ai.agent.name": "Agent"}


def tool(name, result, **more):
    keys = {"operation.name": "execute_tool", "tool.name": name, "tool.call.result": result}
    return {f"gen_ai.{key}": value for key, value in keys.items()} | more


def asking(*tools):
    parts = [{"type": "tool_call", "id": id, "name": name, "arguments": "1"} for id, name in tools]
    return chat(5) | {"gen_ai.output.messages": json.dumps([{"parts": parts}])}


def shown(*results):
    parts = [{"type": "tool_call_response", "id": id, "result": text} for id, text in results]
    return chat(5, reply="Done.") | {"gen_ai.input.messages": json.dumps([{"parts": parts}])}


def invented():
    client = {"name": "client"}
    for n in range(4):
        yield span("votes", f"a{n}", "root", 1, 4, chat(5, reply="B"), scope={"name": "framework"})
        yield span("votes", f"b{n}", "root", 2, 3, chat(5), scope=client)
    yield span("votes", "later", "root", 5, 6, chat(5), scope=client)
    for n, response in enumerate("aab"):
        yield span("unscoped", f"c{n}", None, 1, 2, chat(5) | {"gen_ai.response.id": response})
    yield span("judged", "solve", "root", 1, 2, chat(5, reply="4"))
    yield span("judged", "judge", "root", 3, 6, {"openinference.span.kind": "EVALUATOR"})
    yield span("judged", "grade", "judge", 4, 5, chat(70, reply="Right", model="owl"))
    for n, name in enumerate(["lead", "helper"]):
        yield span("stand-in", name, "root", 3 * n, 3 * n + 2, agent(name))
        yield span("stand-in", f"c{n}", name, 3 * n, 3 * n + 1, chat(5) | STAND_IN)
        yield span("labelled", name, "team", n, n + 1, chat(5) | {"gen_ai.agent.name": name})
    yield span("labelled", "team", "root", 0, 8, agent("team"))
    yield span("tools", "ask", "root", 0, 1, asking(("x", "add"), ("y", "add"), ("z", "pass")))
    yield span("tools", "first", "root", 2, 3, tool("add", "No"), status={"code": 2})
    yield span("tools", "outer", "root", 4, 7, tool("add", "2"), scope=client)
    yield span("tools", "inner", "outer", 5, 6, tool("add", "2", **{"gen_ai.tool.call.id": "y"}))
    yield span("tools", "before", "root", 2, 3, tool("add", "No"), scope=client)
    yield span("tools", "end", "root", 8, 9, shown(("x", "No"), ("y", "2"), ("z", "Passed")))
    yield span("cut", "whole", "root", 1, 2, chat(5))
    left = {"llm.input_messages.7.message.content": "the end of a message"}
    yield span("cut", "cut", "root", 3, 4, left, dropped_attributes_count=9)
    for n in range(2):
        yield span("streamed", f"a{n}", "root", 1, 4, chat(0, reply="B") | LANGCHAIN)
        yield span("streamed", f"b{n}", "root", 2, 3, chat(0, reply="B"))
    yield span("streamed", "other", "root", 2, 3, chat(0, reply="C"))
    in_node = {"metadata": json.dumps({"langgraph_node": "tools"})}
    request = asking(("x", "add"), ("y", "add")) | {"gen_ai.agent.name": "bot"}
    yield span("graph", "ask", "root", 0, 1, request)
    yield span("graph", "failed", "root", 2, 4, tool("add", "No") | in_node, status={"code": 2})
    yield span("graph", "x", "root", 3, 4, tool("add", "2", **in_node, **{CALL_ID: "x"}))
    refused = chat(0) | {"llm.output_messages.0.message.role": "assistant"}
    yield span("cached", "refused", "root", 0, 1, refused, status={"code": 2})
    yield span("cached", "first", "root", 1, 2, chat(5, reply="4"))
    hit = {"generations": [[{"usage_metadata": {"total_cost": 0}}]], "llm_output": None}
    yield span(
        "cached", "hit", "root", 3, 4, chat(5, reply="4") | {"output.value": json.dumps(hit)}
    )
    for n, scope in enumerate(("sdk", "library")):
        counted = {"gen_ai.usage.output_tokens": 22 + n, "gen_ai.response.id": "msg_1"}
        yield span("miscounted", scope, "root", 1, 2, chat(5) | counted, scope={"name": scope})
        raw = span("overwritten", scope, "task", n, n + 1)
        yield raw | {"name": "raw_gen_ai_request"}
    yield span("overwritten", "task", None, 0, 9, chat(5, reply="4"))
    yield span("crew", "boss", "root", 0, 8, agent("boss"))
    yield span("crew", "ask", "boss", 0, 1, asking(("x", "ask_a_coworker")))
    delegation = {"openinference.span.kind": "TOOL", "tool.name": "Ask a coworker"}
    yield span("crew", "tool", "boss", 2, 5, delegation | {"input.value": '{"coworker": "aide"}'})
    yield span("crew", "merged", "boss", 2, 5, tool("(merged tools)", "4"))
    yield span("crew", "help", "tool", 3, 4, chat(5, reply="4"))
    silent = chat(5) | {"gen_ai.response.finish_reasons": ["tool_calls"]}
    yield span("uncaptured", "call", None, 0, 1, silent)
    others = ("streamed", "graph", "cached", "miscounted", "crew")
    for trace in ("votes", "judged", "stand-in", "labelled", "tools", "cut", *others):
        yield span(trace, "root", None, 0, 9)


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spans")
    write_json(folder / "spans.json", list(invented()))
    warehouse = build(folder)
    assert not warehouse.failed_tests
    return warehouse


def rows(warehouse, trace, columns, table, order="1"):
    query = f"select {columns} from {table} where problem_uid = ? order by {order}"
    return warehouse.rows(query, hex_id(trace))


def test_calls_that_look_alike_stay_apart_and_their_twins_go(warehouse):
    assert rows(warehouse, "votes", "actor_calls, input_tokens", "trajectories") == [(5, 25)]
    assert rows(warehouse, "unscoped", "actor_calls", "trajectories") == [(2,)]


def test_twins_without_usage_or_a_scope_are_known_by_their_reply(warehouse):
    assert rows(warehouse, "streamed", "text", "messages") == [("B",), ("B",), ("C",)]
    assert rows(warehouse, "streamed", "actor_calls, input_tokens", "trajectories") == [(3, None)]


def test_a_failed_tool_without_an_id_takes_the_request_that_is_left(warehouse):
    calls = rows(warehouse, "graph", "agent, is_error", "tool_calls", "call_index")
    assert calls == [("bot", False), ("bot", True)]


def test_a_refused_request_is_no_turn_and_a_cached_reply_uses_nothing(warehouse):
    assert rows(warehouse, "cached", "actor_calls, input_tokens", "trajectories") == [(2, 5)]
    assert rows(warehouse, "cached", "text", "messages") == [("4",), ("4",)]


def test_one_response_is_one_call_though_two_libraries_count_it_differently(warehouse):
    assert rows(warehouse, "miscounted", "actor_calls, input_tokens", "trajectories") == [(1, 5)]


def test_calls_that_overwrote_one_span_have_no_total(warehouse):
    totals = rows(warehouse, "overwritten", "actor_calls, input_tokens", "trajectories")
    assert totals == [(2, None)]
    query = "select message from findings where check_name = 'otel_overwritten_spans'"
    assert "USE_OTEL_LITELLM_REQUEST_SPAN" in warehouse.one(query)


def test_a_coworker_speaks_for_itself_and_its_tool_counts_once(warehouse):
    assert rows(warehouse, "crew", "agent", "model_calls") == [("aide",), ("boss",)]
    assert rows(warehouse, "crew", "agent, tool", "tool_calls") == [("boss", "ask_a_coworker")]


def test_tool_calls_that_were_made_but_not_captured_are_unknown(warehouse):
    assert rows(warehouse, "uncaptured", "n_tool_calls", "trajectories") == [(None,)]
    assert rows(warehouse, "judged", "n_tool_calls", "trajectories") == [(0,)]


def test_a_judge_is_outside_the_team_and_its_transcript(warehouse):
    columns = "actor_calls, input_tokens, other_input_tokens, evaluator_model"
    assert rows(warehouse, "judged", columns, "trajectories") == [(1, 5, 70, "owl")]
    assert rows(warehouse, "judged", "text", "messages") == [("4",)]


@pytest.mark.parametrize("trace", ["stand-in", "labelled"])
def test_a_calls_own_name_counts_unless_it_is_a_stand_in(warehouse, trace):
    assert rows(warehouse, trace, "agent", "model_calls") == [("helper",), ("lead",)]


def test_a_tools_request_spans_and_result_are_one_call(warehouse):
    columns = "tool, message_index, result_message_index, is_error"
    assert rows(warehouse, "tools", columns, "tool_calls", "call_index") == [
        ("add", 0, 1, True),
        ("add", 0, 2, False),
        ("pass", 0, 3, None),
    ]
    texts = rows(warehouse, "tools", "text", "messages", "message_index")
    assert texts[1:] == [("No",), ("2",), ("Passed",), ("Done.",)]


def test_a_span_that_was_cut_is_a_call_of_unknown_size(warehouse):
    assert rows(warehouse, "cut", "actor_calls, input_tokens", "trajectories") == [(2, None)]
    assert rows(warehouse, "cut", "count(text)", "messages") == [(0,)]
    message = warehouse.one("select message from findings where check_name = 'otel_cut_spans'")
    assert "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT" in message


@pytest.fixture(scope="module")
def frameworks(build):
    warehouse = build(shared("teams", "spans"))
    assert not warehouse.failed_tests
    return warehouse


@pytest.mark.parametrize("name", sorted(path.name for path in FRAMEWORKS.glob("*")))
def test_real_frameworks_give_what_their_model_served(frameworks, name):
    expected = json.loads((FRAMEWORKS / name / "expected.json").read_text())
    if "long" in name:  # Its SDK dropped the tokens of ten calls.
        expected |= {"input_tokens": None, "output_tokens": None}
    queries = {
        "runs": "select count(*) from trajectories where {}",
        "replies_by_agent": "select histogram(agent) from messages where role = 'assistant' and {}",
        "results_of_divide": """select count(result_message_index) from tool_calls
            where tool = 'divide' and {}""",
    }
    for key, value in expected.items():
        query = queries.get(key, f"select {key} from trajectories where {{}}")
        assert frameworks.one(query.format("collection = ?"), name) == value, key
    if "results_of_divide" in expected:
        query = """select n_calls, n_errors from tool_summary
            where tool = 'divide' and collection = ?"""
        assert frameworks.one(query, name) == (expected["results_of_divide"], 1)
