"""A run's problem, calls and agents. Each task of the folder is one case."""

import pytest

from support.inspect_records import call, sample, span, write_log


def used(**usage):
    return [call(output={"usage": {f"{name}_tokens": n for name, n in usage.items()}})]


def cached(n_tokens, **usage):
    (event,) = used(**usage)
    event["output"]["usage"]["input_tokens_cache_read"] = n_tokens
    return [event]


def reply(id=None, stop_reason="stop", served_by="wren-0101", **fields):
    choice = {"message": {"id": id}, "stop_reason": stop_reason}
    return call(
        output={"model": served_by, "choices": [choice], **fields.pop("more", {})}, **fields
    )


def said(text, id=None):
    return {"role": "assistant", "content": text, "id": id}


def wrong(id, **score):
    return sample(id, scores={"match": {"value": "I", **score}})


TOKENS = {
    "reasoning_apart": used(input=10, output=5, reasoning=90, total=105),
    "reasoning_within": used(input=10, output=95, reasoning=90, total=105),
    "cache_within_reasoning_apart": cached(8, input=10, output=5, reasoning=90, total=105),
    "both_apart": cached(8, input=2, output=5, reasoning=90, total=105),
    "cache_in_no_total": cached(8, input=2, output=95, total=97),
}
CALLERS = {
    "customer": [call(), call(50, role="user")],
    "tools_model": [call(), call(50, origin="tool", model="sim-owl")],
    "monitor": [call(), call(50, origin="approval")],
    "grader": [call(), call(50, origin="scorer")],
    "teammate": [call(), call(50, origin="helper", model="sim-owl", role="critic")],
    "half_cached": [call(), call(50, cache="read")],
    "replay": [call(cache="read")],
}
FAILED = reply(error="RateLimitError")
TOOL_MESSAGES = [
    said("") | {"tool_calls": [{"id": "a", "function": "ask", "arguments": {"q": 1}}]},
    {"role": "tool", "content": "No", "tool_call_id": "a", "function": "ask"},
]
TOOL_EVENTS = [
    call(),
    {"event": "tool", "id": "a", "function": "ask", "working_time": 2.5},
    span("h", "agent", name="helper"),
    {"event": "tool", "id": "b", "function": "bash", "span_id": "h", "error": {"type": "timeout"}},
]


def write_problems(folder):
    for arm, choices in enumerate([["cat", "dog"], ["dog", "cat"]]):
        score = {"match": {"value": "CI"[arm], "answer": "A"}}
        prompt = [{"role": "system", "content": f"{arm}"}, {"role": "user", "content": "Which?"}]
        one = sample(1, input=prompt, choices=choices, target="AB"[arm], scores=score)
        other = sample(2, input="Which?", choices=["ant", "bee"])
        write_log(folder / f"choices{arm}.eval", "choices", [one, other], task_args={"arm": arm})
    boxes = [sample(n, input="Find the flag.", target=f"flag{n}") for n in (1, 2)]
    write_log(folder / "sandbox.eval", "sandbox", boxes)

    def described(n, epoch):
        metadata = {"level": n % 2, "row": n, "passage": f"{n // 2} " * 99, "weight": n % 2 + 0.5}
        return sample(n, epoch=epoch, metadata=metadata | {"turns": (n + epoch) % 2})

    metrics = [{"name": "inspect_ai/stderr", "options": {"cluster": "passage"}}]
    samples = [described(n, epoch) for n in range(6) for epoch in (1, 2)]
    write_log(folder / "metadata.eval", "metadata", samples, metrics=metrics)


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")

    def log(task, samples):
        write_log(folder / f"{task}.eval", task, samples)

    for task, cases in [("tokens", TOKENS), ("callers", CALLERS)]:
        log(task, [sample(name, events=events) for name, events in cases.items()])
    fallback = {"fallback": {"fallback_model": "finch"}}
    log(
        "served",
        [
            *(sample(f"usual{n}", events=[reply()]) for n in (1, 2)),
            sample("snapshot", events=[reply(served_by="wren-0303")]),
            *(sample(n, events=[reply(served_by="finch", more=fallback)]) for n in range(3)),
        ],
    )
    log(
        "failures",
        [
            sample("cut_off", "I", events=[reply(stop_reason="max_tokens")]),
            sample("went_on", "I", events=[reply(stop_reason="max_tokens"), reply()]),
            sample("limit", "I", limit={"type": "message"}),
            sample("passed", "C", limit={"type": "message"}),
            sample("empty_answer", "I", messages=[said([{"type": "reasoning"}])]),
            wrong("judge_failed", explanation="Grade not found in model output: hm"),
            wrong("sentinel_score", reason="zeroed"),
        ],
    )
    events = [
        span("l", "agent", name="lead"),
        reply("1", span_id="l"),
        span("t", "tool", "l"),
        span("p", "agent", "t", name="planner"),
        reply("2", span_id="p"),
        reply("3", span_id="l"),
        reply("4", role="critic", origin="helper"),
    ]
    messages = [{"role": "user", "content": "Go."}, said("Over to you.", "1")]
    messages += [said("[planner] A plan.", "new"), said("Done.", "newer"), said("No.", "4")]
    log("team", [sample(1, events=events, messages=messages)])
    log("tools", [sample(1, events=TOOL_EVENTS, messages=TOOL_MESSAGES)])
    log("unmetered", [sample(1, events=[call(), reply()]), sample(2, events=[call(), FAILED])])
    log("retried", [sample(1, error_retries=[{}, {}]), sample(2)])
    write_problems(folder)
    return build(folder, only=["trajectories", "run_labels", "grader_noise"])


def runs(warehouse, task, columns):
    query = f"""select problem_uid, ({columns}) from trajectories inner join (
        select trajectory_id, is_replay, other_model, failure_kind from intermediate.int_runs
    ) using (trajectory_id) where benchmark_id = ?"""
    return dict(warehouse.rows(query, task))


def test_cached_and_reasoning_tokens_count_once_however_they_are_logged(warehouse):
    assert runs(warehouse, "tokens", "input_tokens, output_tokens") == dict.fromkeys(
        TOKENS, (10, 95)
    )


def test_tokens_outside_the_team_are_kept_apart_and_a_cached_reply_has_none(warehouse):
    columns = "actor_calls, input_tokens, other_input_tokens, is_replay"
    assert runs(warehouse, "callers", columns) == {
        **dict.fromkeys(["customer", "tools_model", "monitor", "grader"], (1, 1, 50, False)),
        "teammate": (2, 51, None, False),
        "half_cached": (2, 1, None, False),
        "replay": (1, None, None, True),
    }


def test_another_model_is_a_fallback_or_an_unusual_name(warehouse):
    assert runs(warehouse, "served", "other_model") == {
        **dict.fromkeys(["usual1", "usual2"]),
        **dict.fromkeys("012", "finch"),
        "snapshot": "wren-0303",
    }


def test_a_failure_says_if_it_was_not_the_answers(warehouse):
    kinds = ["cut_off", "limit", "empty_answer", "judge_failed", "sentinel_score"]
    expected = {kind: kind for kind in kinds} | dict.fromkeys(["went_on", "passed"])
    assert runs(warehouse, "failures", "failure_kind") == expected


def test_a_sample_without_retries_has_none_once_another_has_some(warehouse):
    assert runs(warehouse, "retried", "retries") == {"1": 2, "2": 0}
    assert runs(warehouse, "team", "retries") == {"1": None}


def test_messages_name_their_agent(warehouse):
    query = "select list(agent order by message_index) from messages where benchmark_id = 'team'"
    assert warehouse.one(query) == [None, "lead", "planner", "lead", "critic"]


def test_a_question_is_the_same_whatever_the_order_of_its_choices(warehouse):
    query = """select count(distinct problem_fingerprint),
        count(distinct (problem_uid, problem_fingerprint))
        from trajectories where benchmark_id = 'choices'"""
    assert warehouse.one(query) == (2, 2)
    query = "select noise_discordant_groups from grader_noise where benchmark_id = 'choices'"
    assert warehouse.one(query) == 0


def test_an_instruction_that_all_problems_share_is_no_question(warehouse):
    assert runs(warehouse, "sandbox", "problem_fingerprint") == {"1": None, "2": None}


def test_slices_are_short_shared_and_of_the_problem_and_clusters_are_declared(warehouse):
    query = "select distinct name, value from run_labels where kind = 'slice' order by all"
    assert warehouse.rows(query) == [("level", "0"), ("level", "1")]
    clusters = runs(warehouse, "metadata", "cluster_id")
    assert clusters["0"] == clusters["1"] != clusters["2"] == clusters["3"]


def test_tool_calls_come_from_messages_and_from_a_sub_agents_events(warehouse):
    query = """select agent, tool, message_index, result_message_index, is_error, latency_s
        from tool_calls where benchmark_id = 'tools' order by call_index"""
    assert warehouse.rows(query) == [
        ("assistant", "ask", 0, 1, False, 2.5),
        ("helper", "bash", None, None, True, None),
    ]
    assert warehouse.one("select message_index from model_calls where benchmark_id = 'tools'") == 0


def test_a_call_without_usage_leaves_the_total_unknown_unless_it_failed(warehouse):
    assert runs(warehouse, "unmetered", "input_tokens") == {"1": None, "2": 1}
