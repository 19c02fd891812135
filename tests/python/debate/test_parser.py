"""The answer parser, and the audit of its fallback."""

import pytest

from support.debate_records import later, write_files

# The text, and its answer with the fallback, without it, and by the tag alone.
CASES = [
    ("Final Answer: c", "CCC"),
    ("final  answer :\nD.", "DDD"),
    ("Final Answer: A\nNo. Final Answer: B", "ABB"),
    ("Final Answer: **E**", "E??"),
    ("Final Answer: Both", "???"),
    ("the answer is a tricky one", "AA?"),
    ("I pick option F, but the answer is: G", "GG?"),
    ("Answer: C. We select D", "DD?"),
    ("the answer is aérien", "???"),
    ("A\n(b)\nso it goes", "BB?"),
    ("so\r\n**H**\r\n\r\n", "HHH"),
    ("C or\n( d )", "CDD"),
    ("B fits, I think.", "I??"),
    ("X and K_A", "???"),
    ("", "???"),
]


def with_text(number, text, **changes):
    record = later(number, "BBB BBB BBB AAA", **changes)
    for states in (record["initial_states"], *record["round_traces"]):
        for state in states:
            state["reasoning"] = text(state)
    return record


@pytest.fixture(scope="module")
def parsed(build, tmp_path_factory):
    files = {
        "cases": [with_text(n, lambda _, text=text: text) for n, (text, _) in enumerate(CASES)],
        "four_options": [with_text(0, lambda _: "Final Answer: H. B, I say", question_id="gpqa_1")],
        "audited": [
            with_text(0, lambda state: f"Final Answer: {state['answer']}"),
            with_text(1, lambda state: f"Leaning to {state['answer']}"),
            with_text(2, lambda state: f"Final Answer: {state['answer']}\nFinal Answer: B"),
            later(3, "BBB BBB BBB AAA"),
        ],
    }
    folder = write_files(tmp_path_factory.mktemp("texts"), files)
    return build(folder, only=["debate_parser_audit"])


def read(warehouse, collection, question):
    query = """select distinct with_fallback, no_fallback, tag_only from debate_parsed_answers
        where collection = ? and problem_uid = ?"""
    return "".join(letter or "?" for letter in warehouse.one(query, collection, question))


def test_each_parser_reads_each_text(parsed):
    got = [(text, read(parsed, "cases", f"mmlu_pro_{n}")) for n, (text, _) in enumerate(CASES)]
    assert got == CASES


def test_only_the_main_parser_keeps_to_the_options(parsed):
    assert read(parsed, "four_options", "gpqa_1") == "BHH"


def test_the_audit_counts_lost_labels_and_changed_cells_where_there_is_text(parsed):
    query = """select parser, n_debates, n_unlabelled, n_changed, n_stored_collapses, n_collapses
        from debate_parser_audit where collection = 'audited' and parser != 'tag_only'"""
    assert parsed.rows(query) == [("no_fallback", 3, 1, 1, 3, 1), ("with_fallback", 3, 0, 0, 3, 3)]
