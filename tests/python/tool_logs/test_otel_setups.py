"""Which of a request's parameters tell systems apart."""

import json

import duckdb
import pytest

from rolecall.formats.otel.containers import spans_in
from rolecall.formats.otel.traces import _spelled
from support.files import write_json
from support.span_traces import chat, solo, span


def run(name, problem, **parameters):
    request = {"llm.invocation_parameters": json.dumps(parameters)}
    return solo(f"{name} {problem}", {"task.id": problem, "passed": True}, request)


def launch(name, parameters, problems=range(4)):
    return [span for n in problems for span in run(name, f"p{n}", **parameters(n))]


def guarded(name, model):
    check = span(name, "check", "guard", 0, 1, chat(5, model="mite"))
    guard = span(name, "guard", "root", 0, 1, {"openinference.span.kind": "GUARDRAIL"})
    return [check, guard, *solo(name, {"task.id": "p0", "passed": True}, chat(5, model=model))]


def falling_back():
    on_root = {"passed": True}
    served = {"gen_ai.request.model": None, "llm.model_name": "wren-2026-01-05"}
    yield from solo("own", on_root | {"task.id": "p0"}, served)
    yield span("fell", "refused", "root", 0, 1, chat(0), status={"code": 2})
    yield from solo("fell", on_root | {"task.id": "p1"}, chat(5, model="wren-mini"))


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spans")
    files = {
        "unlisted/a": launch("a", lambda n: {"top_k": 5, "seed": n}),
        "unlisted/b": launch("b", lambda n: {"top_k": 40, "stream": True}),
        "one_file/all": launch("c", lambda n: {"top_k": 5}) + launch("d", lambda n: {"top_k": 40}),
        "changed_midway/all": launch("i", lambda n: {"top_k": 5 if n < 3 else 40}),
        "tools_of_problems/all": launch("e", lambda n: {"tools": [f"tool{n % 2}"]}),
        "guarded/all": guarded("j", "owl") + guarded("k", "wren"),
        "blocked/all": guarded("n", "owl") + guarded("o", "owl")[:2] + guarded("o", "owl")[3:],
        "fallback/all": list(falling_back()),
        "rotated/all": launch("l", lambda n: {}),
        "rotated/all-2026-01-05T09-00-00.000": launch("m", lambda n: {}),
        "request_ids/all": [
            span for tag in "fg" for span in launch(tag, lambda n, tag=tag: {"ref": f"{tag}{n}"})
        ],
    } | {f"folders/p{n}/run": launch("h", lambda n: {"tools": [n]}, [n]) for n in range(4)}
    for name, spans in files.items():
        write_json(folder / f"{name}.json", spans)
    (folder / "rolecall.yml").write_text(
        "spans: {files: '{benchmark}/**', problem: task.id, outcome: passed}"
    )
    return build(folder, only=["int_runs"])


@pytest.mark.parametrize(
    ("benchmark", "arms"),
    [
        ("unlisted", {"top_k=5": 4, "top_k=40": 4}),
        ("one_file", {"top_k=5": 4, "top_k=40": 4}),
        ("changed_midway", {"top_k=5": 3, "top_k=40": 1}),
        ("tools_of_problems", {"default": 4}),
        ("folders", {"default": 4}),
        ("request_ids", {"default": 8}),
        ("rotated", {"default": 8}),
    ],
)
def test_a_setting_names_an_arm_unless_it_is_the_problems_or_the_runs(warehouse, benchmark, arms):
    query = "select arm, count(*) from intermediate.int_runs where benchmark_id = ? group by arm"
    assert dict(warehouse.rows(query, benchmark)) == arms


@pytest.mark.parametrize(
    ("benchmark", "actors"),
    [
        ("guarded", {"owl": 1, "wren": 1}),
        ("fallback", {"wren-2026-01-05": 2}),
        ("blocked", {"owl": 2}),
    ],
)
def test_neither_a_guardrail_nor_a_fallback_is_the_actor(warehouse, benchmark, actors):
    query = "select histogram(actor_model) from intermediate.int_runs where benchmark_id = ?"
    assert warehouse.one(query, benchmark) == actors


def test_the_model_of_a_fallback_is_named(warehouse):
    query = "select other_model from intermediate.int_runs where other_model is not null"
    assert warehouse.one(query) == "wren-mini"


def test_a_full_span_of_the_console_exporter_was_cut():
    def limit(n):
        attributes = {f"llm.input_messages.{at}.message.role": "user" for at in range(n)}
        (found,) = spans_in({"context": {"span_id": "0x1"}, "attributes": attributes})
        return found.limit_reached

    assert (limit(127), limit(128)) == (None, "OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT")


def test_named_arms_may_differ_in_their_tools_but_not_in_how_they_sample(build, tmp_path):
    write_json(tmp_path / "solo.json", launch("a", lambda n: {"top_k": 5}))
    write_json(tmp_path / "team.json", launch("b", lambda n: {"top_k": 9, "tools": ["hand_off"]}))
    (tmp_path / "rolecall.yml").write_text(
        "spans: {files: '{arm}.json', problem: task.id, outcome: passed}"
    )
    query = "select distinct name, value from run_labels where kind = 'condition' order by all"
    assert build(tmp_path, only=["run_labels"]).rows(query) == [("top_k", "5"), ("top_k", "9")]


@pytest.mark.parametrize("name", ["p1", "a b", " a", "a,b", "it's", "Null", "a\\b", "x:\\", "é/1"])
def test_a_task_within_a_trace_keeps_the_spelling_that_its_id_is_made_of(name):
    query = "select cast({'problem': $1, 'arm': null::text, 'repeat': $1} as text)"
    assert [(_spelled((name, None, name)),)] == duckdb.execute(query, [name]).fetchall()
