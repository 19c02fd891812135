import json

import pyarrow.parquet as pq
import pytest

from rolecall import formats
from rolecall.common.errors import RolecallError
from rolecall.formats.otel.containers import spelled_id
from support.commands import rolecall
from support.files import cut_short, write_json, write_jsonl
from support.harbor_jobs import HOST, KEY
from support.span_traces import agent, chat, hex_id, jaeger, otlp, solo, span, usage
from support.warehouses import Warehouse

TOOL = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.result": "4"}
PRICE = {"gen_ai.usage.cost": 0.25}
ASKED = [("system", "Lead."), ("user", "2 + 2?")]


def team(trace):
    """The lead's first call is logged three times over, and its tool is another agent."""
    history = [*ASKED, ("assistant", "ask()"), ("tool", "4")]
    return [
        span(trace, "help", "helper", 4, 5, chat(20, [("user", "Add.")], "4")),
        span(trace, "helper", "tool", 4, 5, agent("helper") | usage(20)),
        span(trace, "tool", "inner", 3, 6, TOOL),
        span(trace, "inner", "wrapper", 1, 6, chat(100)),
        span(trace, "wrapper", "lead", 1, 6, chat(100, ASKED, "ask()")),
        span(trace, "last", "lead", 7, 8, chat(3, history, "It is 4.")),
        span(trace, "lead", "root", 0, 9, agent("lead") | usage(123)),
        span(trace, "root", None, 0, 10),
    ]


def as_console(logged):
    ids = {key: f"0x{logged[key]}" for key in ("trace_id", "span_id")}
    return {
        "name": logged["name"],
        "context": ids,
        "parent_id": logged["parent_span_id"] and f"0x{logged['parent_span_id']}",
        "start_time": f"2026-01-05T08:00:{logged['start_time'] // 10**9 % 100:02}.000000Z",
        "end_time": f"2026-01-05T08:00:{logged['end_time'] // 10**9 % 100:02}.000000Z",
        "attributes": logged["attributes"],
    }


def as_integers(logged):
    return logged | {
        key: logged[key] and int(logged[key], 16) for key in logged if key.endswith("_id")
    }


def write_containers(folder):
    write_json(folder / "otlp.json", otlp(team("otlp")))
    write_json(folder / "jaeger.json", jaeger(team("jaeger")))
    tempo = json.dumps(otlp(team("tempo"))).replace("resourceSpans", "batches")
    (folder / "tempo.json").write_text(tempo.replace("scopeSpans", "instrumentationLibrarySpans"))
    printed = (json.dumps(as_console(one), indent=4) + "\n" for one in team("console"))
    (folder / "console.json").write_text("".join(printed))
    write_json(folder / "integers.json", {"spans": list(map(as_integers, team("integers")))})
    *children, root = team("spread")
    write_jsonl(folder / "spread-1.jsonl", [otlp([child]) for child in [*children, children[0]]])
    write_json(folder / "spread-2.json", [root, span("ping", "GET", None, 0, 1)])
    with (folder / "spread-1.jsonl").open("a") as file:
        file.write(f'{{"resourceSpans": [{{"resource": "{HOST} {KEY}')


def calls(trace, *attributes, on_root=None):
    spans = [span(trace, f"c{n}", "root", n, n + 1, own) for n, own in enumerate(attributes)]
    return [*spans, span(trace, "root", None, 0, 9, agent("solver") | (on_root or {}))]


def write_conventions(folder):
    flat = {f"llm.input_messages.{n}.message.content": f"m{n}" for n in range(11)}
    inference = flat | {
        "openinference.span.kind": "LLM",
        "llm.model_name": "wren",
        "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "add",
        "metadata": '{"langgraph_node": "coder"}',
    }
    older = {
        "gen_ai.request.model": "wren",
        "gen_ai.usage.prompt_tokens": 5,
        "gen_ai.prompt.0.content": "Hi",
        "gen_ai.completion.0.content": "Hello",
    }
    events = [
        {"name": "gen_ai.user.message", "attributes": {"content": "Hi"}},
        {"name": "gen_ai.choice", "attributes": {"message": "Hello"}},
    ]
    spans = [
        span("inference", "call", None, 0, 1, inference),
        span("older", "call", None, 0, 1, older),
        span("events", "call", None, 0, 1, chat(5), events=events),
        span("silent", "call", None, 0, 1, chat(5)),
        span("twins", "root", None, 0, 9),
        span("twins", "a", "root", 1, 3, chat(5), scope={"name": "framework"}),
        span("twins", "b", "root", 2, 3, chat(5), scope={"name": "client"}),
        span("twins", "in parallel", "root", 1, 3, chat(7), scope={"name": "client"}),
        span("twins", "too", "root", 1, 3, chat(7), scope={"name": "client"}),
        span("unmetered", "a", None, 0, 9, agent("solver")),
        span("unmetered", "b", "a", 1, 2, chat(5)),
        span("unmetered", "c", "a", 3, 4, chat(None)),
        *calls("streamed", chat(5), chat(None) | dict.fromkeys(usage(0), 0)),
        *calls("priced", chat(5) | PRICE, chat(6) | PRICE),
        *calls("part priced", chat(5) | PRICE, chat(6)),
        *calls("priced above", chat(5), chat(6), on_root=PRICE),
    ]
    write_json(folder / "conventions.json", spans)


@pytest.fixture(scope="module")
def bare_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    write_containers(folder)
    write_conventions(folder)
    return folder


@pytest.fixture(scope="module")
def bare(build, bare_folder):
    warehouse = build(bare_folder)
    assert not warehouse.failed_tests
    return warehouse


def said(warehouse, trace):
    query = """select agent, role, text from messages where trajectory_id =
        (select trajectory_id from trajectories where run_id = ?) order by message_index"""
    return warehouse.rows(query, hex_id(trace))


def effort(warehouse, trace):
    query = "select actor_calls, input_tokens from trajectories where run_id = ?"
    return warehouse.one(query, hex_id(trace))


@pytest.mark.parametrize("trace", ["otlp", "jaeger", "tempo", "console", "integers", "spread"])
def test_a_trace_is_one_run_with_each_call_once(bare, trace):
    assert effort(bare, trace) == (3, 123)
    assert bare.one("select wall_time_s from trajectories where run_id = ?", hex_id(trace)) == 10
    assert said(bare, trace) == [
        ("lead", "system", "Lead."),
        ("lead", "user", "2 + 2?"),
        ("lead", "assistant", "ask()"),
        ("helper", "user", "Add."),
        ("helper", "assistant", "4"),
        ("lead", "tool", "4"),
        ("lead", "assistant", "It is 4."),
    ]


def test_each_generation_of_the_conventions_is_read(bare):
    prompt = [("coder", "user", f"m{n}") for n in range(11)]
    assert said(bare, "inference") == [*prompt, ("coder", "assistant", "add()")]
    for trace in ("older", "events"):
        assert said(bare, trace) == [(None, "user", "Hi"), ("assistant", "assistant", "Hello")]
        assert effort(bare, trace) == (1, 5)


def test_what_was_not_captured_is_unknown(bare):
    assert said(bare, "silent") == [("assistant", "assistant", None)]
    assert effort(bare, "unmetered") == effort(bare, "streamed") == (2, None)


@pytest.mark.parametrize(
    ("trace", "cost"), [("priced", 0.5), ("part priced", None), ("priced above", 0.25)]
)
def test_the_cost_of_some_calls_is_not_that_of_the_run(bare, trace, cost):
    assert bare.one("select cost_usd from trajectories where run_id = ?", hex_id(trace)) == cost


def test_a_call_that_two_instrumentations_record_counts_once(bare):
    assert effort(bare, "twins") == (3, 19)


def test_every_span_is_accounted_for(bare, secrets_in):
    assert bare.rows("select reason, count(*) from set_aside_records group by 1 order by 1") == [
        ("outside_runs", 1),
        ("repeated_span", 1),
        ("torn_line", 1),
    ]
    assert bare.one("select sum(n_loaded) from source_files") == 6 * 8 + 24
    assert secrets_in(bare) == []


def test_without_a_verdict_no_accuracy_is_claimed(bare):
    assert bare.one(
        "select count(final_correct_prereg), count_if(attrition) from trajectories"
    ) == (
        0,
        0,
    )
    assert bare.rows("select check_name from findings where status in ('warn', 'fail')") == [
        ("set_aside_records",)
    ]


def test_the_summary_says_what_to_add(plan, tmp_path):
    write_json(tmp_path / "logs/a.json", solo("a"))
    result = rolecall(Warehouse(tmp_path / "a.duckdb"), "build", tmp_path / "logs")
    assert "spans: {problem:" in " ".join(result.output.split())


def test_a_document_that_breaks_off_gives_the_spans_before(tmp_path):
    cut_short(write_json(tmp_path / "logs/a.json", otlp(team("a"))))
    formats.land(tmp_path / "logs", tmp_path / "landing")
    assert 3 < pq.read_table(tmp_path / "landing/translated_records").num_rows < 8
    assert pq.read_table(tmp_path / "landing/set_aside")["reason"].to_pylist() == ["torn_line"]


def test_spans_of_no_model_are_not_taken(tmp_path):
    write_json(tmp_path / "logs/http.json", otlp([span("ping", "GET", None, 0, 1)]))
    with pytest.raises(RolecallError, match="No traces"):
        formats.land(tmp_path / "logs", tmp_path / "landing")


@pytest.mark.parametrize(
    "logged", ["0x" + "0A" * 8, "CgoKCgoKCgo=", 0x0A0A0A0A0A0A0A0A, "a" + "0a" * 7]
)
def test_an_id_has_one_spelling(logged):
    assert spelled_id(logged, 16) == "0a" * 8


def test_a_time_too_far_off_to_hold_is_unreadable_and_costs_no_run(build, tmp_path):
    call, root = solo("far")
    write_json(tmp_path / "a.json", [call, root | {"end_time": "9999-01-01T00:00:00"}])
    found = build(tmp_path, only=["int_runs"]).one(
        "select unreadable_time from intermediate.int_runs"
    )
    assert found == "time = 9999-01-01T00:00:00"
