"""What becomes of each line of a JSON file."""

import json
import random

import pytest

from intake.landed import line, lines, trace
from rolecall.common.errors import RolecallError
from rolecall.intake import records
from rolecall.intake.json_records import parse_piece
from rolecall.intake.json_values import split_values

TRACES = [trace(number, note='é 🙂 \u2028 ] } " \\') for number in (1, 2, 3)]
ROWS = [json.dumps(record, ensure_ascii=False) for record in TRACES]
CLEAN = "".join(row + "\n" for row in ROWS)
SPELLINGS = {
    "clean": (CLEAN, [1, 2, 3]),
    "bom": ("\ufeff" + CLEAN, [1, 2, 3]),
    "joined files with boms": ("".join(f"\ufeff{row}\n" for row in ROWS), [1, 2, 3]),
    "crlf": (CLEAN.replace("\n", "\r\n"), [1, 2, 3]),
    "cr": (CLEAN.replace("\n", "\r"), [1, 2, 3]),
    "blank lines": ("\n" + CLEAN.replace("\n", "\n \t\r\n"), [2, 4, 6]),
    "no final newline": (CLEAN[:-1], [1, 2, 3]),
    "utf-16-le": (("\ufeff" + CLEAN).encode("utf-16-le"), [1, 2, 3]),
    "utf-16-be": (("\ufeff" + CLEAN).encode("utf-16-be"), [1, 2, 3]),
    "utf-32": (CLEAN.encode("utf-32"), [1, 2, 3]),
    "array on one line": (json.dumps(TRACES), [1, 1, 1]),
    "array of lines": ("\n[\n" + ",\n".join(ROWS) + "\n]\n", [3, 4, 5]),
    "array that opens on a record": ("[" + ",\n ".join(ROWS) + "]", [1, 2, 3]),
    "indented array": (json.dumps(TRACES, indent=2), [2, 8, 14]),
    "indented objects": ("\n".join(json.dumps(one, indent=1) for one in TRACES), [1, 7, 13]),
}


def without_lengths(bench):
    return [{k: v for k, v in record.items() if k != "_lengths"} for record in bench.records()]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_lands_the_same_records(bench, spelling, name):
    content, line_numbers = SPELLINGS[spelling]
    bench.land({name: content})
    assert without_lengths(bench) == TRACES
    assert bench.places() == list(enumerate(line_numbers, 1))


@pytest.mark.parametrize("indent", [None, 0, 1])
def test_an_array_larger_than_a_chunk_keeps_records_and_lines(bench, indent):
    rng = random.Random(1)
    traces = [
        trace(number, turns=[{"text": '"\\{[é' * rng.randrange(900)}] * 3) for number in range(300)
    ]
    text = json.dumps(traces, indent=indent)
    bench.land({"a.json": text})
    assert without_lengths(bench) == traces
    assert bench.places()[-1] == (300, text[: text.rindex('"problem_uid"')].count("\n") or 1)


def test_lists_are_split_off_and_absent_differs_from_empty(bench):
    messages = [{"text": "a"}, "b", {"text": ""}, {"text": 7}]
    logged = line(1, messages=messages, evaluator_history=[], regeneration_events=None)
    bench.land({"a.jsonl": line(0, messages="?", _lengths={"messages": 9}) + logged})
    first, second = bench.records()
    assert first == trace(0, messages="?", _lengths={})
    assert second["_lengths"] == {"messages": 4, "evaluator_history": 0}
    assert "messages" not in second
    assert [tuple(row.values()) for row in bench.rows("roles_traces_messages")] == [
        ("a.jsonl", 2, 0, '{"text":null}', "a"),
        ("a.jsonl", 2, 1, '"b"', ""),
        ("a.jsonl", 2, 2, '{"text":""}', ""),
        ("a.jsonl", 2, 3, '{"text":7}', ""),
    ]


@pytest.mark.parametrize(
    ("logged", "landed", "n_repaired"),
    [
        ("NaN", None, 0),
        ("[Infinity, -Infinity, 1e999]", [None] * 3, 0),
        ('0, "x": 1', 1, 0),
        ("0.5", 0.5, 0),
        ("[123456789012345678901234567891]", [123456789012345678901234567891], 0),
        ("-9223372036854775809", -(2**63) - 1, 0),
        ("1e300", 1e300, 0),
        (r'"a\u0000b"', "a\0b", 0),
        (r'"\frac"', "\frac", 0),
        (r'"x \ud835"', "x \ufffd", 1),
        (r'{"\uDD3D": "\ud835\ud83d\ude42"}', {"\ufffd": "\ufffd🙂"}, 1),
        (r'[NaN, "\\ud835", "\ud83d\ude42"]', [None, r"\ud835", "🙂"], 0),
    ],
)
def test_awkward_values(bench, logged, landed, n_repaired):
    bench.land({"a.jsonl": f'{{"problem_uid": 7, "arm": "A", "x": {logged}}}\n'})
    assert bench.records()[0]["x"] == landed
    assert bench.rows("roles_traces")[0]["record"].count('"x"') == 1
    assert bench.files("n_repaired") == {"a.jsonl": n_repaired}


def nested(depth):
    return b'{"x":' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (b'{"id":2,"corr{"id":3,"correct":1}', "invalid_json"),
        (rb'{"text": "\pi"}', "invalid_json"),
        (b'{"text": "a\rb"}', "invalid_json"),
        (b'{"x": [1,', "invalid_json"),
        (b"[INFO] starting", "invalid_json"),
        (b"\0\0\0", "invalid_json"),
        (b'{"text": "' + b"\xff" * 999 + b'"}', "invalid_encoding"),
        (b'[{"problem_uid": 9, "arm": "A"}]', "not_an_object"),
        (b"null", "not_an_object"),
        (b"42", "not_an_object"),
        (nested(201), "too_deep"),
        (nested(200_000), "too_deep"),
    ],
    ids=lambda value: repr(value[:14]),
)
def test_one_bad_line_costs_only_that_line(bench, bad, reason, at):
    content = [line(1), line(2)]
    content.insert(at, bad + b"\n")
    bench.land({"a.jsonl": b"".join(content)})
    assert [record["problem_uid"] for record in bench.records()] == ["p1", "p2"]
    assert bench.set_aside() == [(at + 1, reason)]
    (row,) = bench.rows("set_aside")
    assert row["detail"]
    assert 0 < len(row["excerpt"]) <= 200


def test_the_deepest_allowed_record_and_one_without_an_id_land(bench):
    bench.land({"a.jsonl": line() + nested(200) + b"\n{}\n"})
    assert len(bench.records()) == 3


@pytest.mark.parametrize("tail", [b'{"problem_uid": "p', '{"text": "é'.encode()[:-1]])
def test_a_file_still_being_written_gives_its_complete_lines(bench, tail):
    bench.land({"a.jsonl": lines(2) + tail})
    assert bench.set_aside() == [(3, "torn_line")]


def test_damaged_utf16_costs_only_its_line(bench):
    text = "\ufeff" + ROWS[0] + '\n{"x": "\ud835"}\n' + ROWS[1] + "\n{"
    bench.land({"a.jsonl": text.encode("utf-16-le", "surrogatepass")[:-1]})
    assert bench.set_aside() == [(2, "invalid_encoding"), (4, "torn_line")]


@pytest.mark.parametrize(
    "bad", [r'{"x": "\pi"}', '{"x": "torn', '{"x": [{"y": "torn', '{"x": 1', '{"x": [1}', "7"]
)
@pytest.mark.parametrize("at", [0, 1, 2])
def test_one_bad_line_of_an_array_costs_only_that_line(bench, bad, at):
    rows = ROWS[:2]
    rows.insert(at, bad)
    bench.land({"a.json": "[\n" + ",\n".join(rows) + "\n]\n"})
    assert without_lengths(bench) == TRACES[:2]
    assert [number for number, _ in bench.set_aside()] == [at + 2]


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("at", [0, 1, 2])
@pytest.mark.parametrize("bad", [rb'"\pi"', b'"a\tb"', b'"\xff"', b"007"])
def test_a_bad_value_costs_one_record_however_the_array_is_indented(bench, bad, at, indent):
    traces = TRACES[:2]
    traces.insert(at, trace(9, x=[{"y": "?"}, {}]))
    bench.land({"a.json": json.dumps(traces, indent=indent).encode().replace(b'"?"', bad)})
    assert without_lengths(bench) == TRACES[:2]
    assert len(bench.set_aside()) == 1


@pytest.mark.parametrize("at", [0, 1, 2])
def test_bad_syntax_costs_one_record_of_an_indented_array(bench, at):
    traces = TRACES[:2]
    traces.insert(at, trace(9, x=[{"y": "?"}, {}]))
    bench.land({"a.json": json.dumps(traces, indent=2).replace('"?"', "1,")})
    assert without_lengths(bench) == TRACES[:2]
    assert [reason for _, reason in bench.set_aside()] == ["invalid_json"]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_an_array_is_split_alike_wherever_a_chunk_ends(indent):
    traces = [*TRACES, trace(4, x=[float("-inf"), -1.5e-9, True, None, {"y": [{}]}])]
    text = json.dumps(traces, indent=indent).encode()
    for at in range(1, len(text)):
        pieces = split_values(iter([text[:at], text[at:]]), "a.json")
        assert [json.loads(piece.text) for piece in pieces] == traces


def test_a_torn_array_gives_its_complete_records(bench):
    bench.land({"a.json": json.dumps(TRACES)[:-30]})
    assert without_lengths(bench) == TRACES[:2]
    assert bench.set_aside() == [(1, "torn_line")]


def test_an_array_whose_records_cannot_be_counted_is_refused(bench):
    with pytest.raises(RolecallError, match=r"a\.json cannot be split .* line 1 "):
        bench.land({"a.json": f'[{ROWS[0]}, {{"x": 1, {ROWS[1]}, {ROWS[2]}]'})


def test_a_line_at_the_limit_lands_and_a_longer_one_is_set_aside(bench, monkeypatch):
    longest = line(2, text="x" * 3_000_000)
    monkeypatch.setattr(records, "MAX_RECORD_BYTES", len(longest) - 1)
    bench.land({"a.jsonl": line(1) + longest + b" " + longest + line(4)})
    assert len(bench.records()[1]["text"]) == 3_000_000
    assert bench.set_aside() == [(3, "too_long")]


def test_a_key_or_list_that_first_appears_late_lands(bench):
    bench.land({"a.jsonl": lines(30_000) + line(0, late=1, messages=[{}])})
    assert json.loads(bench.rows("roles_traces")[-1]["record"])["late"] == 1
    assert bench.rows("roles_traces_messages")[0]["record_number"] == 30_001


@pytest.mark.parametrize("seed", range(10))
def test_random_damage_loses_no_line_and_spares_the_others(bench, seed):
    rng = random.Random(seed)
    content = bytearray(b"".join(line(n, messages=[{"text": "é\\"}]) for n in range(60)))
    intact = set(bytes(content).split(b"\n")) - {b""}
    for _ in range(30):
        at = rng.randrange(len(content))
        content[at : at + rng.randrange(9)] = bytes(rng.choices(b'\n\r"\\{}[],\xff\0 1', k=2))
    bench.land({"a.jsonl": bytes(content)})
    texts = dict(enumerate(bytes(content).split(b"\n"), 1))
    landed = {number for _, number in bench.places()}
    assert landed >= {number for number, text in texts.items() if text in intact}
    assert sorted([*landed, *(number for number, _ in bench.set_aside())]) == [
        number for number, text in texts.items() if text.strip()
    ]


@pytest.mark.parametrize("comment", [b"// Exported on Monday", b"# Exported on Monday"])
def test_a_comment_is_named_as_the_cause(comment):
    for text in (comment, b'{"id": 1, ' + comment + b"\n}"):
        assert "a comment, which JSON does not allow" in parse_piece(records.Piece(1, text)).detail
