"""Each layout and loader trap, in one folder."""

import csv
import json

import pytest

from support.commands import rolecall
from support.debate_records import drift_row, early, features, later, probed, write_files

EARLY, LATER = "debate_traces_vllm_sim-wren", "debate_traces_vllm_sim-heron"
FALLS = "BC? BCB CCB CCC"
EARLY_DEBATES = [
    (1, FALLS),
    (2, "??? BBA BBB BBB"),
    (3, "BBB AAB BBA AAA"),
    (3, "BBB BBB BBB BBB"),
    (4, "BB? ??? BBB ???"),
]
SUMMARY = {"initial_majority": "", "initial_correct": False, "final_answer": "B", "cost": 1.0}
UNPARSED = {"initial_answer": None, "alpha": None, "n_revised": 0, "n_probes": 0}


def question(name, **fields):
    return {"question_id": name, "correct_label": "B"} | fields


def out_of_order():
    record = later(2, "BBB BBB BBB DBC DBC")
    for states in record["round_traces"]:
        states[2]["agent_id"] = "10"
        states[0]["usage"] = {"cost": 0.25}
        states.reverse()
    return record


@pytest.fixture(scope="module")
def loaded(build, tmp_path_factory):
    feature_rows = [features(*debate) for debate in EARLY_DEBATES] + [
        features(1, FALLS, "sim-crane", init_agree_frac="0,5"),
        features(2, FALLS, "sim-crane", final_correct=0.5),
    ]
    rewritten = later(3, "BBB BBB BBB BBB AAA", majority_answer="B", majority_correct=True)
    short_probes = [{"probe_type": "weak", "strength": 0.25, "probe_answer": a} for a in "ABBB"]
    files = {
        EARLY: [*(early(*debate) for debate in EARLY_DEBATES), {"initial_answers": []}],
        f"copy/{EARLY}": [*(early(*debate) for debate in EARLY_DEBATES), {"initial_answers": []}],
        f"{EARLY}_n200": [later(1, "BBB BBB BBB BBB")],
        LATER: [
            later(1, "BBD BB? BBD DB? AAB", n_rounds=5, model_name="Odd/Name", total_cost=2.0),
            out_of_order(),
            rewritten,
            later(4, "BBB BBB BBB BBB", correct_label=None),
        ],
        "a/debate_traces_mine": [later(1, FALLS, "sim-tern"), later(2, FALLS, model_name=None)],
        "b/debate_traces_mine": [later(1, "BBB BBB BBB BBB", "sim-tern")],
        "debate_traces_gsm8k_sim": [
            {"question_id": "gsm8k_1", "correct_label": "007"}
            | {"initial_answers": ["007", "007", 7], "final_answers": [7, "7", ""]}
        ],
        "per_debate_r1_features": feature_rows,
        "cross_benchmark_sim": [
            question("gpqa_1", model="sim-wren", total_cost=3.0, standard_debate=SUMMARY)
            | {"alpha": {"mean": float("nan"), "cost": 2.0, "agents": [UNPARSED]}}
        ],
        "block1_sim": [
            question("mmlu_pro_1", standard_debate=SUMMARY, abc_debate={"error": "quota"})
            | {"majority_vote": {"final_answer": "B", "final_correct": True}},
            question("mmlu_pro_2", standard_debate={"error": "quota"})
            | {"abc_debate": {"initial_weighted_majority": "B", "final_answer": "C"}}
            | {"alpha_estimation": {"agents": [{}], "revisabilities": {"1": 0.5}}},
        ],
        "block0_sim_alpha": [
            question("mmlu_pro_1", alpha_estimates={"agent_1": {"alpha": 2.3}})
            | {"agents": [{"agent_id": "agent_0"}, {"agent_id": "agent_1", "initial_answer": "B"}]}
            | {"probe_results": {"agent_1": short_probes}}
        ],
        "sa_causal_router_sim-heron-awq": [
            probed(1, "B", "BBB?BAAA"),
            probed(2, "A", "AAAABBC?", agent_idx=1),
            probed(2, "A", "CCCCCCCC", condition="anti_social", correct_label=None),
        ],
        "sa_causal_empty": [],
        "r5_sim_day1": [
            *(drift_row("q_1", 0, "A", 2, 1), drift_row("q_1", 1, "B", 6)),
            *(drift_row("q_2", 0, "A", 1), drift_row("q_2", 1, None, 0)),
            drift_row("q_3", 0, "A", 8),
        ],
        "r5_sim_day2": [drift_row(f"q_{n}", 0, "B" if n == 1 else "A", n) for n in (1, 2, 3, 4)],
    }
    folder = write_files(tmp_path_factory.mktemp("debates"), files)
    with (folder / "per_debate_r1_features.csv").open("w") as file:
        writer = csv.DictWriter(file, list(feature_rows[0]))
        writer.writeheader()
        writer.writerows(feature_rows)
    return build(folder)


def outcomes(warehouse, collection):
    query = "select outcome from trajectories where collection = ? order by source_line, arm"
    return [outcome for (outcome,) in warehouse.rows(query, collection)]


def test_every_data_test_passes(loaded):
    assert loaded.failed_tests == loaded.warned_tests == set()


def test_a_collapse_is_lost_and_no_majority_is_wrong(loaded):
    assert outcomes(loaded, EARLY) == ["lost", "recovered", "lost", "held", "lost"]
    query = """select n_onset_1, n_onset_2, n_onset_3, n_no_majority, n_tied from debate_ledger
        where collection = ?"""
    assert loaded.one(query, EARLY) == (2, 1, 0, 2, 1)


def test_later_traces_end_at_round_3_with_alphabetic_ties(loaded):
    assert outcomes(loaded, LATER) == ["held", "held", "held", "unjudged"]
    query = "select distinct actor_model, rounds_used from trajectories where collection = ?"
    assert loaded.rows(query, LATER) == [("sim-heron", 3)]


def test_agents_are_seated_by_number_and_every_round_is_a_message(loaded):
    where = f"where collection = '{LATER}' and problem_uid = 'mmlu_pro_2'"
    assert loaded.one(f"select answers from debate_votes {where} and is_endpoint") == "D B C"
    assert loaded.one(f"select count(*), max(outer_round) from messages {where}") == (15, 4)


def test_a_debate_counts_once_however_many_files_hold_it(loaded):
    query = """select source_file, n_loaded, n_set_aside from source_files
        where n_set_aside > 0 order by source_file"""
    assert loaded.rows(query) == [
        (f"copy/{EARLY}.jsonl", 5, 1),
        (f"{EARLY}.jsonl", 0, 6),
        ("per_debate_r1_features.csv", 2, 5),
        ("per_debate_r1_features.jsonl", 0, 7),
    ]
    assert outcomes(loaded, "debate_traces_vllm_sim-crane") == ["lost", "unjudged"]


def test_a_repeated_question_is_kept_and_flagged(loaded):
    assert loaded.one("select problem_uid from trajectories where replicate = 1") == "mmlu_pro_3"
    query = "select collection from findings where check_name = 'debate_repeated_questions'"
    assert loaded.one(query) == EARLY


def test_runs_of_one_model_are_not_pooled(loaded):
    query = """select n_debates from debate_ledger
        where actor_model = ? and benchmark_id = 'mmlu_pro' order by collection"""
    assert loaded.rows(query, "sim-wren") == [(5,), (1,)]
    assert loaded.rows(query, "sim-tern") == [(2,), (1,)]


def test_numeric_answers_stay_text(loaded):
    assert outcomes(loaded, "debate_traces_gsm8k_sim") == ["lost"]


def test_an_error_is_a_missing_debate_and_a_baseline_has_no_first_pass(loaded):
    assert outcomes(loaded, "block1_sim") == ["unjudged", "recovered", "passed", "lost", "unjudged"]
    query = """select n_debates, n_missing, n_onset_1 from debate_ledger
        where collection = 'block1_sim'"""
    assert loaded.rows(query) == [(1, 1, None)] * 2


def test_recounted_features_are_those_of_the_feature_file(loaded):
    expected = [features(*debate) for debate in EARLY_DEBATES]
    names = [name for name in expected[0] if name.startswith(("init", "r1", "r2", "r3"))]
    query = f"select {', '.join(names)} from debate_features where collection = ?"
    assert loaded.rows(query, EARLY) == [tuple(row[name] for name in names) for row in expected]


def test_a_share_may_have_a_decimal_comma(loaded):
    query = "select max(init_agree_frac) from debate_features where actor_model = 'sim-crane'"
    assert loaded.one(query) == 0.5


def test_gates_count_both_sides_of_the_ledger(loaded):
    query = """select gate, n_gated, n_prevented, n_lost, utility_w2, break_even, n_usable
        from debate_gate_replay where collection = ?"""
    assert loaded.rows(query, EARLY) == [
        ("always_freeze", 5, 3, 1, 100, 1 / 3, 3),
        ("r1_majority_changed", 2, 1, 1, 20, 1, 3),
        ("any_r1_flip", 1, 1, 0, 40, 0, 3),
        ("disagreement_gate", 1, 1, 0, 40, 0, 3),
    ]


def test_a_finding_fires_when_a_rule_changes_a_sign(loaded):
    query = """select status from findings
        where collection = ? and check_name like 'debate%flips_sign' order by check_name"""
    assert loaded.rows(query, LATER) == [("warn",), ("warn",)]
    assert loaded.rows(query, f"{EARLY}_n200") == [("not_checkable",), ("ok",)]
    assert loaded.rows(query, "cross_benchmark_sim") == [("not_checkable",)] * 2


@pytest.mark.parametrize(
    ("column", "expected"),
    {
        "alpha": 14 / 24,
        "parser_null_rate": 2 / 24,
        "alpha_null_as_flip": 16 / 24,
        "alpha_null_dropped": (3 / 7 + 3 / 7 + 1) / 3,
        "alpha_sealed": (3 / 8 + 3 / 6) / 2,
        "alpha_lite": 3 / 8,
        "social_sensitivity": 0,
        "argument_sensitivity": (1 + 0.5 + 0) / 3,
        "alpha_adv": 3 / 7,
        "alpha_cor": 2 / 7,
        "alpha_neutral": 1 / 7,
    }.items(),
)
def test_alpha_variants(loaded, column, expected):
    query = f"select {column} from debate_alpha where actor_model = 'sim-heron'"
    assert loaded.one(query) == pytest.approx(expected)


def test_alpha_takes_no_slope_no_nan_and_no_made_up_value(loaded):
    query = """select collection, alpha, n_unprobed_rows from debate_alpha
        where layout like '%pilot%' or layout like '%cross%'"""
    assert loaded.rows(query) == [
        ("block0_sim_alpha", 0.25, 1),
        ("block1_sim", None, 1),
        ("cross_benchmark_sim", None, 1),
    ]


def test_drift(loaded):
    query = """select max_alpha_range, n_unstable_questions, parser_null_rate, cost_usd
        from debate_drift where collection = 'r5_sim_day1'"""
    assert loaded.one(query) == (0.5, 2, 1 / 32, 3.75)
    query = """select n_shared_questions, rho, max_abs_difference, n_changed_answers
        from debate_drift_pairs"""
    assert loaded.one(query) == (3, 0.5, 0.625, 1)


def test_costs_are_not_added_twice_and_unknown_is_null(loaded):
    costs = dict(loaded.rows("select collection, cost_usd from debate_runs"))
    assert (costs[LATER], costs["cross_benchmark_sim"], costs[EARLY]) == (3.0, 3.0, None)


def test_the_reuse_card_has_what_is_known_and_null_for_the_rest(loaded):
    def card(*options):
        return json.loads(rolecall(loaded, "export", "reuse-card", *options).stdout)

    wren = card("--collection", EARLY, "--weight", "4")
    assert wren["debate_outcome_accounting"]["conditional_collapse_rate"] == 0.75
    assert wren["signed_utility"]["net_utility"] == 3
    assert set(wren["selection_time_fingerprint"].values()) == {None}
    assert set(wren["release"].values()) == {None}
    heron = card("--actor", "sim-heron")
    assert heron["selection_time_fingerprint"]["n_probe_completions"] == 24
    assert set(card("--benchmark", "gpqa")["signed_utility"].values()) == {None}
    assert len(card("--actor", "sim-tern")) == 2


@pytest.mark.parametrize("options", [("--actor", "nobody"), ("--probes", "none")])
def test_the_reuse_card_refuses_what_is_not_there(loaded, options):
    rolecall(loaded, "export", "reuse-card", *options, status=1)


def test_hashed_ids_of_which_some_are_all_digits_are_one_benchmark(build, tmp_path):
    ids = ("quiz_9f3c", "quiz_2041", "quiz_b7aa")
    write_files(tmp_path, {EARLY: [early(1, FALLS, question_id=name) for name in ids]})
    query = "select benchmark_id, count(*) from trajectories group by all"
    assert build(tmp_path).rows(query) == [("quiz", 3)]
