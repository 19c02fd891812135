"""A study with runs few enough to count in one's head."""

import pytest
import yaml

from support.roles_records import run, write_gold, write_lines, write_manifest

CONFIG = {
    "settings": {"smallest_effect": 0.2},
    "waivers": [
        {"check": "mixed_config", "collection": "edited", "reason": "It's only a {comment}."},
        {"check": "right_first_pass_is_never_lost", "reason": "Regraded later."},
        {"check": "unreadable_grade", "collection": "elsewhere", "reason": "The wrong scope."},
        {"check": "rejections_reconcile", "arm": "A", "reason": "A test cannot have a scope."},
        {"check": "mixd_config", "reason": "Misspelt."},
    ],
}


def runs(benchmark, arm, verdicts, **fields):
    return [
        run(f"{benchmark}{number}", each, arm=arm, benchmark_id=benchmark, **fields)
        for number, each in enumerate(verdicts)
    ]


@pytest.fixture(scope="session")
def study(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    right, wrong, died = (1,), (0,), ()
    collections = {
        # One gets 6 of 10. Two gets 5 of the 6 that it finishes, where One gets 4.
        "dying": runs("d", "one", [right] * 4 + [wrong] * 2 + [right] * 2 + [wrong] * 2)
        + runs("d", "two", [right] * 5 + [wrong] + [died] * 4),
        "thrice": runs("t", "a", [right] * 10)
        + runs("t", "b", [died] * 10)
        + runs("t", "c", [right] * 10),
        "once": runs("r", "one", [right] * 3),
        "rerun": runs("r", "one", [wrong] * 3),
        "large": runs("l", "one", [right] * 100) + runs("l", "two", [right] * 98 + [wrong] * 2),
        # Two recovers more often, but loses as many first passes: final accuracy is a null.
        "recovers": runs("v", "one", [wrong] * 8 + [right] * 8)
        + runs("v", "two", [(0, 1)] * 8 + [wrong] * 8),
        "held": [
            run("h0", wrong, arm="one", benchmark_id="h", final_answer="answer 1"),
            run("h1", wrong, arm="one", benchmark_id="h", final_answer="answer1"),
            run("h0", (0, 1), arm="two", benchmark_id="h"),
            run("h1", (0, 0), arm="two", benchmark_id="h"),
        ],
        "short": runs("s", "one", [right] * 10)
        + runs("s", "two", [right] * 9)
        + runs("s", "few", [right] * 2),
        "outage": runs("o", "one", [right], stopping_condition="model_unavailable"),
        "edited": [run(f"e{n}", benchmark_id="e", config_version=f"v{n}") for n in range(2)],
        "unedited": [run(f"u{n}", benchmark_id="u", evaluator_model=f"m{n}") for n in range(2)],
        "odd": [
            run("x0", benchmark_id="x", correct=0.5),
            run("x1", benchmark_id="x", messages=[{"role": "solver", "text": "\frac{1}{2}"}]),
            run("x2", benchmark_id="x", messages=[{"role": "solver", "text": "\\frac \f\ttext"}]),
            run("x3", benchmark_id="x", final_answer="2 \times 3"),
            run("x4", benchmark_id="x", correct=0, final_answer="other"),
            run(
                "x5",
                benchmark_id="x",
                correct=0,
                regeneration_events=[],
                messages=[{"role": "solver", "text": "", "rejected": True}],
            ),
            "{torn",
        ],
        "flagged": [
            run(
                "f0",
                verdicts,
                arm=arm,
                benchmark_id="f",
                messages=[{"role": "solver", "text": "", "evaluator_feedback_in_prompt": flag}],
            )
            for arm, verdicts, flag in (
                ("told", (0, 1), True),
                ("untold", (0, 0), False),
                ("ended", wrong, False),
            )
        ],
        "raw": [run("g0", wrong, benchmark_id="g")],
    }
    for name, records in collections.items():
        write_lines(folder / name / "runs.jsonl", records)
    planned = write_lines(folder / "planned/runs.jsonl", runs("p", "one", [right] * 3))
    write_manifest(planned, {"sim-wren|one": 4})
    write_manifest(write_lines(folder / "grown/runs.jsonl", [run("n0", benchmark_id="n")]), {})
    write_lines(folder / "grown/runs.jsonl", [run(n, benchmark_id="n") for n in ("n0", "n1")])
    write_lines(folder / "grown/runs.jsonl.1", [run("n2", benchmark_id="n")])
    write_gold(folder, [("g0", "answer0")])
    # Too few items for the one token that tells the arms apart to be significant.
    items = [{"tid": f"t{n}", "arm": "AB"[n % 2], "problem_uid": "g0"} for n in range(4)]
    write_lines(folder / "adjudication/KEY.jsonl", items)
    write_lines(
        folder / "adjudication/ITEMS_blinded.jsonl",
        [{"tid": item["tid"], "transcript": item["arm"]} for item in items],
    )
    write_lines(
        folder / "adjudication/VERDICTS.jsonl",
        [{"tid": item["tid"], "rep": 0, "parsed": {"Q5": "NO"}} for item in items],
    )
    (folder / "rolecall.yml").write_text(yaml.safe_dump(CONFIG))
    return build(folder, verify=False)
