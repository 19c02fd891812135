"""The checks of comparability on scores, on what only a harness logs, and on too many cells."""

import json

import pytest

from support.inspect_records import sample, write_log

CONFIG = """
logs:
  files: runs.jsonl
  benchmark: benchmark
  problem: id
  actor: actor
  error: error
  conditions: [temperature, harness_version]
  scores: {edits: {field: edits, range: [0, 10], lower_is_better: true}}
settings: {max_cells_compared_in_pairs: 4}
"""


def scored(benchmark, actor, edits, **fields):
    return [
        {"benchmark": benchmark, "actor": actor, "id": k, "edits": edit, "temperature": 0} | fields
        for k, edit in enumerate(edits)
    ]


@pytest.fixture(scope="module")
def cases(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scores")
    runs = scored("crashed", "a", [2] * 8) + scored("crashed", "b", [10] * 8, error="Boom")
    runs += scored("upgraded", "a", [2] * 8, harness_version=1)
    runs += scored("upgraded", "b", [5] * 8, harness_version=2)
    for rank, actor in enumerate("abcde"):
        runs += scored("crowd", actor, [rank] * 8, temperature=int(actor == "d"))
    (folder / "runs.jsonl").write_text("".join(json.dumps(run) + "\n" for run in runs))
    (folder / "rolecall.yml").write_text(CONFIG)
    for model, value in (("sim-lark", "C"), ("sim-wren", "I")):
        samples = []
        for k in range(8):
            shown = {"role": "user", "content": f"Pick one for {k}: A) {value}"}
            samples += [
                sample(k, scores={"match": {"value": value, "answer": "A"}}, messages=[shown])
            ]
        write_log(folder / f"{model}.json", "options", samples, model=model)
    write_log(folder / "twice.json", "twice", [sample(1), sample(1, epoch=2)])
    marked = """select * replace (
        benchmark_id = 'twice' as is_replay,
        case when benchmark_id = 'twice' then 'sim-tiny' end as other_model
    ) from ({})"""
    return build(folder, only=["finding_cells", "findings"], edits={"int_runs": marked.format})


def messages(cases, benchmark, check, status="warn"):
    query = "select message from findings where benchmark_id = ? and check_name = ? and status = ?"
    return " ".join(message for (message,) in cases.rows(query, benchmark, check, status))


def test_failures_bound_a_score_in_its_own_units(cases):
    assert (
        "is +8.00 in edits; without them it could be anything from +8.00 (worst case) to -2.00"
        in messages(cases, "crashed", "one_sided_failures")
    )
    query = "select caveat from comparisons where benchmark_id = 'crashed' and measure = 'edits'"
    assert "fall on b" in cases.one(query)


def test_a_newer_harness_is_stated_and_is_no_warning(cases):
    found = messages(cases, "upgraded", "unequal_conditions", "ok")
    assert "also different: harness_version" in found


def test_among_too_many_cells_neighbours_are_audited_and_the_rest_is_admitted(cases):
    query = """select actor_model || vs_actor_model from finding_cells
        where benchmark_id = 'crowd' and starts_with(summary, 'Measured differently')"""
    assert sorted(cases.rows(query)) == [("ad",), ("cd",), ("de",)]
    assert "10 pairs of its 5 cells" in messages(cases, "crowd", "pairs_left_out", "not_checkable")


def test_one_letter_for_shuffled_options_is_no_grader_noise(cases):
    assert cases.one("select count(*) from evaluator_calls where candidate_raw = 'A'") == 16
    assert messages(cases, "options", "grader_noise") == ""


def test_replays_and_stand_in_models_are_reported(cases):
    assert "1 of 1 (100.0%) repeats were read from a cache" in messages(
        cases, "twice", "dependent_repeats"
    )
    assert "served by sim-tiny, not by sim-wren" in messages(cases, "twice", "other_model")
