"""What teams did, in real transcripts and in the sample's studies."""

import json
import shutil

import pytest

from support.places import shared

MAPPING = r"""
logs:
  - files: "{arm}/{problem}.json"
    messages:
      list: history
      agent: {field: name || role, match: '^(.*?)(?: \(.*)?$'}
      thought: "contains(role, '(thought)')"
      tool: {field: content, match: '^(exitcode): '}
      tool_ok: {field: content, match: '^exitcode: (-?\d+)', pass: 0, otherwise: fail}
"""


@pytest.fixture(scope="module")
def transcripts(build, tmp_path_factory):
    folder = shutil.copytree(shared("teams", "who-and-when"), tmp_path_factory.mktemp("w") / "logs")
    (folder / "rolecall.yml").write_text(MAPPING)
    return build(folder), json.loads((folder / "expected.json").read_text())


@pytest.mark.parametrize("arm", ["Algorithm-Generated", "Hand-Crafted"])
def test_real_transcripts_give_their_speakers_handoffs_loops_and_errors(transcripts, arm):
    warehouse, expected = transcripts[0], transcripts[1][arm]

    def by_name(name, value, table):
        return dict(warehouse.rows(f"select {name}, {value} from {table} where arm = ?", arm))

    assert by_name("agent", "n_messages", "agent_summary") == expected["messages_by_speaker"]
    assert by_name("agent", "n_chars", "agent_summary") == expected["characters_by_speaker"]
    handoffs = by_name("from_agent || ' -> ' || to_agent", "n_handoffs", "handoffs")
    assert expected["top_handoffs"].items() <= handoffs.items()
    query = """select count_if(has_loop), sum(n_tool_calls), sum(n_tool_errors),
        count_if(n_tool_errors > 0) from trajectories where arm = ?"""
    keys = ("runs_with_a_loop", "executions", "failed_executions", "runs_with_a_failed_execution")
    assert warehouse.one(query, arm) == tuple(expected[key] for key in keys)


def test_every_study_has_its_calls_under_its_roles(sample):
    query = """select source_format, count(*) filter (where calls.agent != messages.agent)
        from model_calls as calls inner join messages using (trajectory_id, message_index)
        inner join trajectories using (trajectory_id) group by all order by all"""
    assert sample.rows(query) == [("debate", 0), ("roles", 0), ("routing", 0)]


def test_agents_that_answer_side_by_side_hand_nothing_over(sample):
    query = """select source_format, max(n_handoffs) > 0 from trajectories
        where n_handoffs is not null group by all order by all"""
    assert sample.rows(query) == [("debate", False), ("roles", True), ("routing", True)]
