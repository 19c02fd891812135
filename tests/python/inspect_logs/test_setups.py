"""Which evals are repeats and which are arms. Each task of the folder is one case."""

import json

import pytest

from support.inspect_records import call, sample, span, write_log

LATER = "2026-01-02T00:00:00Z"
SECRETS = ["sk-aaaabbbbcccc", "gpu7.lab.example", "10.1.2.3", "hunter2", "0f3a9c77d1"]


def plan(*solvers, config=None, **params):
    steps = [{"solver": name, "params_passed": params} for name in solvers or ["generate"]]
    return {"plan": {"steps": steps, "config": config or {}}}


def selection(*ids):
    return {"dataset": {"sample_ids": ids}}


PAIRS = {
    "effort": [plan(config={"reasoning_effort": level}) for level in ("low", "high")],
    "prompt": [plan("system_message", template=text) for text in ("Be brief.", "Think.")],
    "long_prompt": [plan("system_message", template="word " * 20 + end) for end in "ab"],
    "limit": [{}, {"config": {"token_limit": 15}}],
    "shots": [{"task_args": {"shots": n}} for n in (0, 5)],
    "sorted": [{"task_args": {"sort_key": name}} for name in ("age", "size")],
    "keyed": [{"task_args": {"prompt_key": name}} for name in ("cot", "terse")],
    "fixes": [plan("fixer", max_retries=n) for n in (0, 3)],
    "patience": [plan("generate", max_retries=n) for n in (0, 3)],
    "version": [{"task_version": n} for n in (1, 2)],
    "critic": [{"model_roles": {"critic": {"model": name}}} for name in ("lark", "owl")],
    "transport": [plan(config={"max_connections": n, "seed": n}) for n in (1, 2)],
    "spelling": [plan(config={"temperature": one}) for one in (1, 1.0)],
    "echo": [
        {"task_args": {"heat": n}, **plan(solver, config={"temperature": n})}
        for n, solver in [(0, "solo"), (1, "team")]
    ],
    "confound": [
        {"config": {"message_limit": n}, **plan(solver)} for n, solver in [(9, "solo"), (2, "team")]
    ],
    "models": [{"model": name, "task_args": {"shots": n}} for n, name in enumerate(["a", "b"])],
    "secrets": [
        {
            "model_base_url": f"http://{SECRETS[1]}/v1",
            "model_args": {"api_key": f"{SECRETS[0]}{n}", "azure_key": SECRETS[4], "port": n},
            "task_args": {"index": f"http://me:{SECRETS[3]}@{SECRETS[2]}", "server": SECRETS[1]},
            "model_roles": {"critic": {"model": "owl", "args": {"node": SECRETS[1]}}},
            "scorers": [{"name": "match", "options": {"judge": {"api_key": SECRETS[0]}}}],
            **plan(config={"extra_headers": {"x-auth": SECRETS[3]}}, llm={"base_url": SECRETS[1]}),
        }
        for n in (1, 2)
    ],
}


def write_shards(folder, task, *, is_merged):
    halves = {"0": [sample(1), sample(2, "I")], "1": [sample(3)]}
    for shard, samples in halves.items():
        ids = selection(*(one["id"] for one in samples))
        write_log(folder / f"{task}.shards/{shard}/part{shard}.eval", task, samples, **ids)
    if is_merged:
        ledger = {"ledger": [{"shard": shard, "log": f"part{shard}.eval"} for shard in halves]}
        whole = [*halves["0"], *halves["1"]]
        options = {"shards": ledger, "accuracy": 2 / 3, **selection(1, 2, 3)}
        write_log(folder / f"{task}.eval", task, whole, **options)


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    for task, pair in PAIRS.items():
        for number, options in enumerate(pair):
            write_log(folder / f"{task}{number}.eval", task, [sample(1), sample(2)], **options)
    for name, value in [("before", "I"), ("after", "C")]:
        write_log(folder / name / f"{name}.eval", "top", [sample(1, value)])
        write_log(folder / "may" / name / f"{name}.eval", "nested", [sample(1, value)])
    for name in ("lark", "owl"):
        events = [call(), span("h", "agent", name="helper"), call(model=name, span_id="h")]
        write_log(folder / f"{name}.eval", "helped", [sample(1, events=events), sample(2)])
    for id in (1, 2):
        write_log(folder / f"may/half{id}/{id}.eval", "halves", [sample(id)], **selection(id))
    write_shards(folder, "merged", is_merged=True)
    write_shards(folder, "unmerged", is_merged=False)

    write_log(folder / "false_start.eval", "restarted", [], status="error", **selection(1))
    write_log(folder / "restarted.eval", "restarted", [sample(1)], **selection(1))
    write_log(folder / "try1.eval", "retried", [], status="error", task_id="same")
    write_log(folder / "try2.eval", "retried", [sample(1)], task_id="same", created=LATER)
    write_log(folder / "failed.eval", "failed", [], status="error", **selection(1))

    (folder / "eval-set.json").write_text(json.dumps({"eval_set_id": "x", "tasks": []}))
    (folder / "listing.json").write_text(json.dumps({"merged.eval": {"task": "merged"}}))
    (folder / "merged.checkpoints").mkdir()
    (folder / "merged.checkpoints/state.json").write_text('{"turn": 3}')
    write_log(folder / "logs.json", "named_like_a_listing", [sample(1)])
    return build(folder)


def arms(warehouse, task):
    query = "select distinct arm from trajectories where benchmark_id = ? order by all"
    return [arm for (arm,) in warehouse.rows(query, task)]


def differing(warehouse, task):
    query = """select kind, name from run_labels join trajectories using (trajectory_id)
        where benchmark_id = ? group by all having count(distinct value) > 1"""
    return set(warehouse.rows(query, task))


def warnings(warehouse, task):
    query = "select check_name from findings where benchmark_id = ? and status = 'warn'"
    return [name for (name,) in warehouse.rows(query, task)]


def test_every_data_test_holds(warehouse):
    assert warehouse.failed_tests == set()


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("effort", ["reasoning_effort=high", "reasoning_effort=low"]),
        ("prompt", ["system_message.template=Be brief.", "system_message.template=Think."]),
        ("limit", ["default", "token_limit=15"]),
        ("shots", ["shots=0", "shots=5"]),
        ("sorted", ["sort_key=age", "sort_key=size"]),
        ("keyed", ["prompt_key=cot", "prompt_key=terse"]),
        ("fixes", ["fixer.max_retries=0", "fixer.max_retries=3"]),
        ("helped", ["helper.model=lark", "helper.model=owl"]),
        ("patience", ["default"]),
        ("version", ["data_version=1", "data_version=2"]),
        ("critic", ["critic=lark", "critic=owl"]),
        ("echo", ["heat=0", "heat=1"]),
        ("confound", ["solver=solo", "solver=team"]),
        ("nested", ["folder=after", "folder=before"]),
        *[(task, ["default"]) for task in ("transport", "spelling", "secrets", "halves", "models")],
    ],
)
def test_an_arm_is_named_by_what_tells_its_setup_apart(warehouse, task, expected):
    assert arms(warehouse, task) == expected
    assert "inspect_mixed_evals" not in warnings(warehouse, task)


def test_long_prompts_that_start_alike_are_two_arms(warehouse):
    assert len(arms(warehouse, "long_prompt")) == 2


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("effort", {("factor", "reasoning_effort")}),
        ("limit", {("factor", "token_limit")}),
        ("echo", {("factor", "heat")}),
        ("confound", {("factor", "solver"), ("condition", "message_limit")}),
        ("version", {("condition", "data_version")}),
        ("models", {("condition", "shots")}),
    ],
)
def test_what_is_varied_is_a_factor_and_what_comes_along_a_condition(warehouse, task, expected):
    assert differing(warehouse, task) == expected


@pytest.mark.parametrize("task", ["top", "nested"])
def test_sibling_folders_are_compared(warehouse, task):
    query = """select n, x_only + y_only from paired_contrasts
        where benchmark_id = ? and outcome = 'final'"""
    assert warehouse.one(query, task) == (1, 1)


@pytest.mark.parametrize("task", ["merged", "unmerged"])
def test_shards_are_one_eval(warehouse, task):
    query = """select collection, count(*), sum(final_correct_prereg), max(replicate)
        from trajectories where benchmark_id = ? group by all"""
    assert warehouse.one(query, task) == ("default", 3, 2, 0)
    assert warehouse.one("select n_planned from attrition where benchmark_id = ?", task) == 3
    assert warnings(warehouse, task) == []


def test_a_failed_log_leaves_its_cell_short_until_it_is_run_again(warehouse):
    assert sorted(warnings(warehouse, "failed")) == ["incomplete_cell", "inspect_no_samples"]
    assert warnings(warehouse, "restarted") == ["inspect_no_samples"]
    assert warnings(warehouse, "retried") == []


def test_inspects_own_files_are_skipped_but_not_a_log_of_the_same_name(warehouse):
    query = "select source_file, status from source_files where status != 'read' order by all"
    assert warehouse.rows(query) == [("eval-set.json", "skipped"), ("listing.json", "skipped")]
    assert arms(warehouse, "named_like_a_listing") == ["default"]


def test_no_key_or_host_is_even_landed(warehouse):
    query = "select string_agg(record, ' ') from read_parquet(?)"
    landed = warehouse.one(query, f"{warehouse.landing}/translated_records/*.parquet")
    assert '"secrets"' in landed
    assert [secret for secret in SECRETS if secret in landed] == []
