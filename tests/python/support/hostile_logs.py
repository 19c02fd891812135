"""A folder whose names and texts would act on a spreadsheet, a terminal, Markdown or LaTeX."""

from support.roles_records import run, write_lines

# In everything that a model wrote, and nowhere else.
CANARY = "canarysong"
FORMULA = f'=HYPERLINK("x","{CANARY}")'
CONTROLS = f"\x1b[2J\x1b]0;title\x07\x9b31m\u202e\r[bold]{CANARY}"
WITH_NUL = f"a\0b\\N\t\"'é数\n\\.\n{CANARY}"
TEXTS = [FORMULA, CONTROLS, WITH_NUL, ""]
ARM = "=1+1|<b>*x*</b> [a](b) \\input{x} 5% & $_^~#\x1b[2J"
BENCHMARK = "../up"


def _run(problem, verdicts, arm):
    validation = {
        "ok": False,
        "violated_constraint": "json_parse_error",
        "detail": f"cannot parse {CANARY}",
        "all_violations": ["json_parse_error", "odd\0,{one}"],
    }
    place = {"role": "planner", "outer_round": 1, "inner_round": 1}
    messages = [place | {"text": text, "attempt_index": i} for i, text in enumerate(TEXTS)]
    messages[0] |= {"rejected": True, "validation": validation}
    event = {"validation_result": validation, "raw_output_truncated_2000chars": FORMULA}
    return run(
        problem,
        verdicts,
        arm=arm,
        benchmark_id=BENCHMARK,
        messages=messages,
        regeneration_events=[place | event | {"attempt_index": 0, "regenerated": True}],
        evaluator_history=[
            {"candidate": f"\\boxed{{{CANARY}}}", "correctness": v, "raw": CONTROLS}
            for v in verdicts
        ],
        final_answer=CONTROLS,
        error=f"ValueError: {CANARY}",
    )


def write_hostile_logs(folder):
    """Arm A gets 1 of 3 right and `ARM` all 3, two of them at the second try."""
    runs = [_run(f"p{i}", v, "A") for i, v in enumerate([(1,), (0,), (0, 0)])]
    runs += [_run(f"p{i}", v, ARM) for i, v in enumerate([(1,), (0, 1), (0, 1)])]
    write_lines(folder / "runs.jsonl", [*runs, '{"text": "torn ' + CANARY])
    key = {"tid": "T1", "actor": "sim-wren", "arm": "A", "problem_uid": "p0", "correct": 1}
    vote = {"tid": "T1", "rep": 0, "model": "sim-judge", "raw": CANARY, "error": CANARY}
    vote["parsed"] = {f"Q{i}": "NO" for i in range(1, 6)} | {"reason": CANARY}
    write_lines(folder / "adjudication/KEY.jsonl", [key | {"auto_collapse": True}])
    write_lines(folder / "adjudication/VERDICTS.jsonl", [vote])
    write_lines(folder / "adjudication/ITEMS_blinded.jsonl", [{"tid": "T1", "transcript": CANARY}])
    return folder
