"""The harness's output. Each top-level folder is one case, with tasks of its own."""

import json
import shutil

import pytest
from click.testing import CliRunner

from rolecall.cli import cli
from support.files import write_json
from support.lm_eval_logs import line, write_eval


def two_filters():
    strict = [line(n, "strict", "[invalid]", exact_match=0) for n in range(8)]
    return strict + [line(n, "flexible", exact_match=int(n < 6)) for n in range(8)]


def before_0_4_7(logged):
    return {key: value for key, value in logged.items() if key not in ("filter", "metrics")}


def write_before_0_4_3(folder):
    lines = [before_0_4_7(line(0, acc=1)) | {"arguments": [["Q", {"until": []}]]}]
    write_json(folder / "pretrained__wren_old_sums.jsonl", lines)
    tasks = {"sums": {}, "old_sums": {}}
    config = {"model_args": "pretrained=wren"}
    results = {"results": tasks, "configs": {"old_sums": {}}, "n-shot": {}, "config": config}
    write_json(folder / "results.json", results)


@pytest.fixture(scope="module")
def evals(build, tmp_path_factory):
    root = tmp_path_factory.mktemp("evals")
    write_eval(root / "filters", {"filters": two_filters()}, minute=1)
    write_eval(root / "unnamed", {"unnamed": two_filters()}, minute=2, edit=before_0_4_7)
    write_before_0_4_3(root / "oldest")
    parts = {"law": [line(0, acc=1)], "art": [line(n, acc=0) for n in range(3)]}
    write_eval(root / "group", parts, minute=3, group="exam")
    halves = {"verbs": [line(0, acc=1)], "nouns": [line(0, acc=0)]}
    write_eval(root / "parts/whole", halves, minute=4, group="words", model="heron")
    for minute, task in enumerate(halves, 5):
        write_eval(root / "parts/split", {task: halves[task]}, minute=minute, group=f"all_{task}")
        model = f"wren,revision={str(minute) * 40}"
        results = write_eval(
            root / "revised", {f"{task}2": halves[task]}, minute=minute + 2, group="g"
        )
        results.write_text(results.read_text().replace("model=wren", f"model={model}"))
    for minute, (group, tasks) in enumerate({"early": "ab", "late": "bc"}.items(), 50):
        lines = {f"task_{name}": [line(0, acc=1)] for name in tasks}
        write_eval(root / "overlap", lines, minute=minute, group=group, model=group)
    for minute, step in enumerate(("take_first", "majority_vote"), 52):
        results = write_eval(root / "refiltered", {"refiltered": [line(0, acc=1)]}, minute=minute)
        edited = results.read_text().replace('"name": "none"', f'"name": "none", "do": "{step}"')
        results.write_text(edited)
    for minute, (shots, seed) in enumerate([(0, 1), (0, 2), (5, 1), (5, 1)], 10):
        write_eval(root / "arms", {"arms": [line(0, acc=1)]}, minute=minute, shots=shots, seed=seed)
    write_eval(root / "order", {"order": [line(0, acc=1, norm=0)]}, minute=20)
    write_eval(root / "order", {"order": [line(0, norm=0, acc=1)]}, minute=21, model="heron")
    kinds = [line(0, f1=0.25, bleu=["a", "b"], inst=[True, False], perplexity=-3.0)]
    write_eval(root / "kinds", {"kinds": kinds}, minute=22)
    mixed = {"graded": [line(0, acc=1)], "rated": [line(0, acc=0.5)]}
    write_eval(root / "mixed", mixed, minute=26, group="mixed")
    write_eval(root / "drawn", {"drawn": [line(0, acc=1) | {"resps": [["4"] * 3]}]}, minute=27)
    write_eval(root / "bypass", {"bypass": [line(0, bypass=999)]}, minute=23)
    turns = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "2+2?"}]
    write_eval(root / "chat", {"chat": [line(0, prompt=[json.dumps(turns)], acc=1)]}, minute=24)
    write_eval(root / "alone/acme__wren", {"alone": [line(0, acc=1)]}, minute=25).unlink()
    write_eval(root / "capitals", {"capitals": [line(0, acc=1)]}, minute=41)
    for file in list((root / "capitals").iterdir()):
        file.rename(file.with_suffix(file.suffix.upper()))
    tries = [line(n, **{"pass@1": 0.125, "pass@8": 1}) for n in range(2)]
    write_eval(root / "tries", {"tries": tries}, minute=27)
    write_eval(root / "copies", {"copies": [line(0, acc=1)]}, minute=28)
    for file in list((root / "copies").iterdir()):
        shutil.copy(file, file.with_stem(f"{file.stem} (1)"))
    write_eval(root / "copies/all", {"half": [line(n, acc=n) for n in range(2)]}, minute=31)
    (half,) = shutil.copytree(root / "copies/all", root / "copies/a-part").glob("samples_*")
    half.write_text(half.read_text().splitlines()[0])
    picked = line(0, acc=0) | {"filtered_resps": [["-2.5", "False"], ["-0.5", "True"]], "target": 0}
    write_eval(root / "choice", {"choice": [picked]}, minute=29)
    errors = [line(n, error=float("inf") if n < 4 else 0.5) for n in range(6)]
    write_eval(root / "unscored", {"unscored": errors}, minute=30)
    return build(root)


def finding(warehouse, collection, check):
    query = "select status, message from findings where (collection, check_name) = (?, ?)"
    return warehouse.one(query, collection, check)


def test_every_file_is_accounted_for_and_no_secret_is_kept(evals, secrets_in):
    assert not evals.failed_tests
    assert evals.one("select count(*) from source_files where status != 'read'") == 0
    assert evals.rows("select distinct source_file[:7] from set_aside_records") == [("copies/",)]
    assert secrets_in(evals) == []


@pytest.mark.parametrize("case", ["filters", "unnamed"])
def test_two_filters_are_two_scores_of_one_run(evals, case):
    query = """select score_name, count(*), sum(value), sum(final_correct_prereg),
        sum(n_role_messages) from scores join trajectories using (trajectory_id)
        where collection = ? group by 1 order by 1"""
    assert evals.rows(query, case) == [
        ("exact_match,flexible", 8, 6, 0, 16),
        ("exact_match,strict", 8, 0, 0, 16),
    ]
    status, message = finding(evals, case, "lm_eval_pass")
    assert status == "warn"
    assert "exact_match,flexible passes 6 of 8" in message


def test_a_setting_picks_the_pass(build, tmp_path):
    write_eval(tmp_path, {"sums": two_filters()})
    (tmp_path / "rolecall.yml").write_text("settings: {lm_eval_pass: acc_norm flexible}")
    warehouse = build(tmp_path, only=["trajectories"])
    assert warehouse.one(
        "select count(*), sum(final_correct_prereg), min(final_answer_held) from trajectories"
    ) == (8, 6, "4")


def test_every_arm_is_graded_by_the_same_score(evals):
    query = "select count(*), count(distinct outcome) from trajectories where collection = 'order'"
    assert evals.one(query) == (2, 1)


def test_the_oldest_layout_is_joined_by_its_folder(evals):
    assert evals.one("""select benchmark_id, actor_model, outcome, n_role_messages
        from trajectories where collection = 'oldest'""") == ("old_sums", "wren", "passed", 2)


def test_a_groups_tasks_are_slices_and_its_weights_are_explained(evals):
    assert evals.rows("""select benchmark_id, value, count(distinct problem_uid) from trajectories
        join run_labels using (trajectory_id) where collection = 'group' and kind = 'slice'
        group by all order by all""") == [("exam", "art", 3), ("exam", "law", 1)]
    assert "weighs the tasks" in finding(evals, "group", "headline_mismatch")[1]


def test_a_group_that_was_run_in_parts_is_one_cell(evals):
    query = "select benchmark_id, arm, n_planned, n_logged from attrition where collection = ?"
    assert evals.rows(query, "parts") == [("words", "default", 2, 2)] * 2
    query = "select check_name from findings where collection = 'parts' and status = 'warn'"
    assert evals.rows(query) == [("underpowered_null",)]


def test_groups_that_overlap_each_keep_their_tasks(evals):
    query = "select benchmark_id, n_logged from attrition where collection = 'overlap' order by 1"
    assert evals.rows(query) == [("early", 2), ("late", 2)]


def test_another_filter_is_another_way_to_measure(evals):
    assert "answer_filters" in finding(evals, "refiltered", "unequal_conditions")[1]


def test_parts_that_ran_on_other_revisions_stay_apart(evals):
    assert evals.one("select count(*) from attrition where collection = 'revised'") == 2


def test_compare_says_which_problems_have_no_pass(plan, tmp_path):
    tasks = {"graded": [line(0, acc=1)], "rated": [line(n, acc=0.5) for n in range(3)]}
    for model in "xy":
        write_eval(tmp_path / model, tasks, model=model, group="mixed")
    told = CliRunner().invoke(cli, ["compare", str(tmp_path / "x"), str(tmp_path / "y")]).stdout
    assert "3 more problems had a score, but no pass or fail" in told


def test_only_other_seeds_make_repeats(evals):
    query = "select arm, count(*) from trajectories where collection = 'arms' group by 1 order by 1"
    assert evals.rows(query) == [
        ("num_fewshot=0", 2),
        ("num_fewshot=5 launch 1", 1),
        ("num_fewshot=5 launch 2", 1),
    ]


def test_what_is_no_verdict_gives_no_accuracy(evals):
    assert evals.rows("""select collection, final_correct_prereg, score_name, value
        from trajectories left join scores using (trajectory_id)
        where collection in ('kinds', 'bypass') order by all""") == [
        ("bypass", None, None, None),
        ("kinds", None, "f1,none", 0.25),
        ("kinds", None, "inst,none", 0.5),
    ]
    assert finding(evals, "kinds", "headline_mismatch")[0] == "ok"


def test_a_task_with_no_verdict_stays_out_of_its_groups_rate(evals):
    assert evals.one("""select n_measured, mean from measure_summary
        where (collection, measure) = ('mixed', 'pass')""") == (1, 1)


def test_a_chat_prompt_is_split_into_its_turns(evals):
    query = "select role from messages where collection = 'chat' order by message_index"
    assert evals.rows(query) == [("system",), ("user",), ("assistant",)]


def test_samples_load_without_their_results(evals):
    query = "select benchmark_id, actor_model, outcome from trajectories where collection = 'alone'"
    assert evals.one(query) == ("alone", "acme/wren", "passed")
    assert finding(evals, "alone", "lm_eval_no_results")[0] == "not_checkable"


def test_the_best_of_several_tries_is_not_accuracy(evals):
    query = "select count(final_correct_prereg) from trajectories where collection = 'tries'"
    assert evals.one(query) == 0
    assert "pass@8" in finding(evals, "tries", "lm_eval_pass")[1]


def test_a_mean_that_leaves_out_many_runs_is_reported(evals):
    status, message = finding(evals, "unscored", "unscored_runs")
    assert (status, message[:6]) == ("warn", "4 of 6")


def test_copies_of_a_launchs_files_count_once(evals):
    query = "select arm, n_planned, n_logged from attrition where collection = 'copies' order by 2"
    assert evals.rows(query) == [("default", 1, 1), ("default", 2, 2)]
    query = "select status from findings where (collection, check_name) = ('copies', ?)"
    assert set(evals.rows(query, "headline_mismatch")) == {("ok",)}


def test_the_gold_answer_and_the_extracted_one_are_kept(evals):
    assert evals.rows("""select final_answer_held, gold_answer from intermediate.int_runs
        where collection in ('chat', 'choice') order by collection""") == [("4", "4"), ("1", "0")]


def test_a_mapping_of_one_file_leaves_the_others_to_the_reader(build, tmp_path):
    for name in ("mapped", "other"):
        write_eval(tmp_path / name, {"sums": [line(0, acc=1)]})
    mapping = "logs: {files: 'mapped/samples_*', problem: doc_id, outcome: acc}"
    (tmp_path / "rolecall.yml").write_text(mapping)
    warehouse = build(tmp_path, only=["trajectories", "attrition"])
    query = "select collection, source_format from trajectories order by 1"
    assert warehouse.rows(query) == [("mapped", "mapped"), ("other", "lm_eval")]
    assert warehouse.one("select count(*) from attrition") == 2


def test_a_suffix_in_capitals_still_joins_samples_to_their_results(evals):
    query = "select benchmark_id, actor_model from trajectories where collection = ?"
    assert evals.one(query, "capitals") == ("capitals", evals.one(query, "chat")[1])


def test_repeats_that_agree_are_no_loop(evals):
    query = "select actor_calls, has_loop from trajectories where benchmark_id = 'drawn'"
    assert evals.one(query) == (3, False)
