"""What agent frameworks add to the chats that they save. Each problem is one case."""

import pytest
import yaml
from click.testing import CliRunner

from rolecall.cli import cli
from support.files import write_jsonl

MAPPING = """
logs:
  - files: autogen.jsonl
    problem: id
    gold: {value: 7}
    answers: number
    messages: {list: chat, role: source}
  - files: responses.jsonl
    problem: id
    gold: {value: 7}
    answers: number
    messages: {chats: chat}
  - {files: named.jsonl, problem: id, outcome: ok, messages: {list: chat, agent: name}}
  - files: wrapped.jsonl
    problem: id
    outcome: ok
    messages: {list: chat, role: kwargs.type, text: kwargs.content, agent: kwargs.name}
"""
USAGE = {"input_tokens": 10, "output_tokens": 2}
CALLS = [{"id": "a", "name": "add", "args": {"x": 1}}]
ASKED = {"role": "user", "content": "Add."}


def event(source, kind, content, usage=None):
    return {"source": source, "type": kind, "content": content, "models_usage": usage}


def says(role, name, content="7", **fields):
    return {"role": role, "name": name, "content": content} | fields


def wrapped(kind, name, **fields):
    return {"lc": 1, "type": "constructor", "kwargs": {"type": kind, "name": name} | fields}


def autogen_round():
    for name in ("ann", "bob"):
        yield event("GroupChatManager", "SelectSpeakerEvent", [name])
        yield event(name, "ThoughtEvent", "Perhaps 90.")
        yield event(name, "TextMessage", "7", USAGE)


def responses_chat():
    yield ASKED
    yield {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Perhaps 90."}]}
    yield {"type": "message", "role": "assistant", "content": "Checking 1."}
    for key in "ab":
        yield {"type": "function_call", "call_id": key, "name": "add", "arguments": key}
    yield from ({"type": "function_call_output", "call_id": key, "output": "7"} for key in "ab")
    yield from (says("assistant", None), ASKED, says("assistant", None))


def ran_by(name):
    return says("tool", name, tool_responses=[{"tool_call_id": "a", "content": "7"}])


WRAPPED = [
    wrapped("human", None, content="Add."),
    wrapped("ai", "ann", content="", tool_calls=CALLS, usage_metadata=USAGE),
    wrapped("tool", "add", content="No", tool_call_id="a", status="error"),
    wrapped("ai", "ann", content="7", usage_metadata=USAGE),
]
METERED = says("ai", "ann", tool_calls=CALLS, usage_metadata=USAGE)
CHATS = {
    "autogen": {"selected": [*autogen_round(), *autogen_round()]},
    "responses": {"items": {name: list(responses_chat()) for name in ("ann", "bob")}},
    "wrapped": {"dumped": WRAPPED},
    "named": {
        "passed_on": [ASKED, METERED, says("tool", "add"), says("human", "ann")],
        "handed_back": [METERED, says("ai", "ann", response_metadata={"__is_handoff_back": True})],
        "pair": [
            says("user", "bob"),
            says("assistant", None, tool_calls=CALLS),
            ran_by("bob"),
            says("user", "ann"),
        ],
        "group": [
            says("assistant", None, "Add."),
            says("assistant", "ann", tool_calls=CALLS),
            ran_by("_Group_Tool_Executor"),
            says("user", "ann"),
            says("user", "bob"),
        ],
        "memory": [ASKED, says("tool-call", None), says("tool-response", None)],
    },
}


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("frameworks")
    for name, chats in CHATS.items():
        records = [{"id": key, "ok": True, "chat": chat} for key, chat in chats.items()]
        write_jsonl(folder / f"{name}.jsonl", records)
    (folder / "rolecall.yml").write_text(MAPPING)
    return build(folder)


@pytest.mark.parametrize(
    ("problem", "columns", "expected"),
    [
        ("selected", "first_pass_correct, actor_calls, n_handoffs", (1, 4, 3)),
        ("items", "first_pass_correct, actor_calls, n_handoffs", (1, 6, 0)),
        ("dumped", "input_tokens, n_tool_errors, n_handoffs", (20, 1, 0)),
        ("passed_on", "actor_calls, input_tokens", (2, None)),
        ("handed_back", "actor_calls, input_tokens", (1, 10)),
        ("group", "n_tool_calls, n_handoffs", (1, 1)),
        ("memory", "n_tool_calls, n_handoffs", (1, 0)),
    ],
)
def test_each_chat_is_counted_as_it_was_meant(warehouse, problem, columns, expected):
    query = f"select {columns} from trajectories where problem_uid = ?"
    assert warehouse.one(query, problem) == expected


@pytest.mark.parametrize("problem", ["pair", "dumped"])
def test_a_tool_call_is_of_the_agent_that_asked(warehouse, problem):
    assert warehouse.one("select agent from tool_calls where problem_uid = ?", problem) == "ann"


@pytest.mark.usefixtures("plan")
@pytest.mark.parametrize(
    ("chat", "keys"),
    [
        (WRAPPED, {"role": "kwargs.type", "agent": "kwargs.name", "text": "kwargs.content"}),
        ([{"kind": "response", "parts": [{"content": "7"}]}], {"role": "kind", "text": "parts"}),
    ],
)
def test_init_finds_the_transcript(tmp_path, chat, keys):
    records = [{"id": f"q{n}", "correct": n % 2 == 0, "messages": chat} for n in range(6)]
    write_jsonl(tmp_path / "runs.jsonl", records)
    CliRunner().invoke(cli, ["init", str(tmp_path)])
    (entry,) = yaml.safe_load((tmp_path / "rolecall.yml").read_text())["logs"]
    assert entry["messages"] == {"list": "messages"} | keys
