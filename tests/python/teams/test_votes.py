"""The ledger, the changes of mind and the votes, from mapped logs."""

import json
import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest
from click.testing import CliRunner
from scipy import stats

from rolecall.cli import cli
from support.debates import MAPPING, debate, write_logs
from support.places import REPO, shared

DEBATES = [
    debate("kept", 1, [1, 1, 2], [1, 1, 1]),
    debate("collapsed", 1, [1, 1, 2], [2, 1, 2], [2, 2, 2]),
    debate("corrected late", 1, *[[2, 2, 1]] * 4, [1, 1, 1]),
    debate("tied", 1, [3, 1, None], [None, 1, 4]),
    debate("no gold", None, [1, 2, 2], [2, 2, 2]),
]


@pytest.fixture(scope="module")
def debated(build, tmp_path_factory):
    warehouse = build(write_logs(tmp_path_factory.mktemp("debates"), DEBATES))
    assert warehouse.failed_tests == set()
    return warehouse


def vote(answers, k):
    """By listing the subsets. The right answer is 0."""

    def credit(subset):
        votes = Counter(answer for answer in subset if answer is not None)
        leaders = [answer for answer in votes if votes[answer] == max(votes.values())]
        return (0 in leaders) / max(len(leaders), 1)

    return fmean(map(credit, combinations(answers, min(k, len(answers)))))


def test_the_first_and_last_votes_grade_a_run(debated):
    assert dict(debated.rows("select problem_uid, outcome from trajectories")) == {
        "kept": "held",
        "collapsed": "lost",
        "corrected late": "recovered",
        "tied": "recovered",
        "no gold": "unjudged",
    }
    ledger = "select n_debates, n_missing, n_collapses, n_corrections, n_onset_1 from debate_ledger"
    assert debated.one(ledger) == (4, 1, 1, 2, 1)


def test_an_endpoint_that_is_given_ends_a_mapped_debate(build, tmp_path):
    write_logs(tmp_path, DEBATES)
    path = tmp_path / "rolecall.yml"
    path.write_text(path.read_text().replace("first_seen", "strict, debate_endpoint_round: 3"))
    query = "select n_corrections, n_no_majority, endpoint_round from debate_ledger"
    assert build(tmp_path, only=["debate_ledger"]).one(query) == (0, 1, 3)


def test_changes_of_mind_and_whom_they_followed(debated):
    query = """select agent, n_unparsed, n_steps, n_changes, n_right_to_wrong, n_wrong_to_right,
        n_yields from answer_changes"""
    assert debated.rows(query) == [
        ("0", 1, 7, 2, 1, 1, 2),
        ("1", 0, 8, 2, 1, 1, 2),
        ("2", 1, 7, 1, 0, 1, 1),
    ]
    assert debated.rows("select agent, to_agent, n_yields from yields") == [
        ("0", "2", 2),
        ("1", "0", 1),
        ("1", "2", 2),
        ("2", "0", 1),
        ("2", "1", 1),
    ]


def test_a_team_with_more_calls_than_answers_is_told_so(debated):
    query = "select vote_cell_id = cell_id, team_calls, k, n, team_mean, vote_mean, caveat"
    *figures, caveat = debated.one(f"{query} from vote_comparisons")
    assert figures == [True, 9, 3, 4, 0.75, pytest.approx(0.625)]
    assert "fewer calls" in caveat


@pytest.mark.parametrize("rule", ["alphabetic", "first_seen", "strict"])
def test_a_difference_that_comes_of_the_tie_rule_is_explained(build, tmp_path, rule):
    records = [debate(n, 1, [1, 2, n % 3 + 1], [1, 2, n % 3 + 1]) for n in range(60)]
    write_logs(tmp_path, records, MAPPING.replace("first_seen", rule))
    query = "select team_mean, vote_mean, caveat from vote_comparisons"
    team, vote, caveat = build(tmp_path, only=["vote_comparisons"]).one(query)
    assert team != pytest.approx(vote)
    assert "The tie rule decided 20 of the team's runs" in caveat
    assert f"it scores {vote:.1%}" in caveat


def test_a_team_meets_the_vote_of_a_solo_arms_repeats(build, tmp_path):
    rng = random.Random(5)
    draws = {
        problem: rng.choices([0, 0, 0, 1, 1, 2, 3, None], k=rng.randint(2, 10))
        for problem in range(60)
    }
    solo = [
        {"id": problem, "n": n, "said": answer, "gold": 0}
        for problem, answers in draws.items()
        for n, answer in enumerate(answers)
    ]
    (tmp_path / "solo.json").write_text(json.dumps(solo))
    ends = {problem: int(rng.random() < 0.3) for problem in range(10, 70)}
    write_logs(
        tmp_path,
        [debate(problem, 0, [0, 1], [end, end]) for problem, end in ends.items()],
        """logs:
        - {files: solo.json, problem: id, repeat: n, arm: {value: solo}, gold: gold, answer: said}
        - {files: runs.jsonl, problem: id, arm: arm, gold: gold, messages: {chats: chats},
           answers: number}""",
    )
    warehouse = build(tmp_path, only=["vote_comparisons"])
    curve = "select k, n, n_short, mean from vote_baselines where arm = 'solo'"
    assert warehouse.rows(curve) == [
        (
            k,
            len(draws),
            sum(len(answers) < k for answers in draws.values()),
            pytest.approx(fmean(vote(answers, k) for answers in draws.values()), abs=1e-10),
        )
        for k in range(1, 11)
    ]
    gains = [1 - end - vote(draws[n], 4) for n, end in ends.items() if n in draws]
    query = "select arm, vote_arm, k, n, delta, p from vote_comparisons"
    expected = (fmean(gains), stats.ttest_1samp(gains, 0).pvalue)
    assert warehouse.one(query) == ("debate", "solo", 4, len(gains), *map(pytest.approx, expected))


@pytest.fixture(scope="module")
def untidy(build, tmp_path_factory):
    """Two lone arms with the same runs, mapped in two ways, and a team of each one's actor."""
    folder = tmp_path_factory.mktemp("untidy")
    draws = {"easy": [1, 1], "half": [1, None], "hard": [None, None]}
    records = []
    for actor in ("chats", "answers"):
        for problem, answers in draws.items():
            for n, answer in enumerate(answers):
                run = debate(problem, 1, [answer] if answer else [], arm="solo")
                records.append(run | {"actor": actor, "n": n, "said": answer})
        team = [debate(problem, 1, [1], [1]) for problem in (*draws, "extra")]
        team += [debate("easy", None, [1], [1]) | {"n": 1}, debate("half", 1, []) | {"n": 1}]
        records += [{"n": 0} | run | {"actor": actor, "chats": run["chats"] * 2} for run in team]
    # With twice the repeats, the lone arms have more answers than the team.
    records += [run | {"n": run["n"] + 2} for run in records if run["arm"] == "solo"]
    stated = [run for run in records if (run["actor"], run["arm"]) == ("answers", "solo")]
    (folder / "solo.json").write_text(json.dumps(stated))
    keys = "problem: id, repeat: n, arm: arm, actor: actor, gold: gold"
    mapping = f"""logs:
        - {{files: solo.json, {keys}, answer: said}}
        - {{files: runs.jsonl, {keys}, messages: {{chats: chats}}, answers: number}}"""
    return build(write_logs(folder, [run for run in records if run not in stated], mapping))


def test_a_run_without_an_answer_fails_in_a_vote_as_in_its_cell(untidy):
    query = """select votes.n, mean, final_accuracy
        from vote_baselines as votes inner join cell_summary using (cell_id, arm)
        where arm = 'solo' and k = 1"""
    assert untidy.rows(query) == [(3, pytest.approx(0.5), 0.5)] * 2


def test_a_team_is_not_marked_down_for_a_run_without_gold(untidy):
    rows = untidy.rows("select k, n, team_mean, vote_mean, caveat from vote_comparisons")
    assert [row[:4] for row in rows] == [(4, 3, pytest.approx(2.5 / 3), pytest.approx(2 / 3))] * 2
    assert all("1 of 4 (25.0%) problems of the team are left out" in row[4] for row in rows)


def test_the_ledger_accounts_for_runs_without_answers(untidy):
    assert untidy.rows("select n_debates, n_missing from debate_ledger") == [(4, 2)] * 2


def test_large_votes_are_exact_and_larger_ones_say_that_they_are_sampled(build, tmp_path):
    records = [debate(1, 0, [0] * 55 + [1] * 45, arm="100"), debate(1, 0, [0] * 130, arm="130")]
    warehouse = build(write_logs(tmp_path, records), only=["vote_baselines"])
    query = "select mean from vote_baselines where arm = '100' and k = 51"
    assert warehouse.one(query) == pytest.approx(stats.hypergeom.sf(25, 100, 55, 51), abs=1e-10)
    query = "select max(k), max(n_sampled), min(mean), max(mean) from vote_baselines group by arm"
    assert warehouse.rows(f"{query} order by arm")[1] == (128, 1, 1, 1)


def test_the_roles_traces_have_answers_but_no_votes(sample):
    query = """select count(distinct agent), count(answer) > 0, bool_or(is_right)
        from agent_answers inner join trajectories using (trajectory_id)
        where source_format = 'roles'"""
    assert sample.one(query) == (3, True, True)
    voters = """select distinct source_format
        from vote_baselines inner join trajectories using (cell_id)"""
    assert sample.one(voters) == "debate"


def test_an_answer_inside_json_loses_its_escapes(sample):
    query = r"""select count_if(contains(answer, '\\')), bool_or(is_right)
        from agent_answers where contains(answer, 'frac')"""
    assert sample.one(query) == (0, True)


@pytest.fixture(scope="module")
def edge_cases(build, tmp_path_factory):
    """Each arm is one case, with problems of its own."""
    cities = ["Paris", "Paris", "Rome", "rome", "ROME"]
    cases = {
        "capital": [debate(0, "Rome", *[["oslo", "rome"]] * 2)],
        "spellings": [debate(0, "Paris", [city]) for city in cities],
        "consensus": [debate(0, 1, [1, 1, 2], [2, 2, 2]), debate(1, 1, [1, 1, 1])],
        "crashed": [
            debate(n, 1, [1, 1], [1, 1]) | {"error": error} for n in (0, 1) for error in (None, "x")
        ],
        "no gold": [
            debate(n, gold, [1]) | {"error": error}
            for n, gold in enumerate((1, None))
            for error in (None, None if gold else "x")
        ],
        "tie without gold": [debate(0, 1, [1, 1], [1, 1]), debate(1, None, *[[1, 2]] * 3)],
    }
    records = [run | {"arm": arm} for arm, runs in cases.items() for run in runs]
    mapping = """logs: {problem: id, benchmark: arm, arm: arm, gold: gold, duplicates: repeats,
        messages: {chats: chats}, answers: {match: 'it (\\w+)'}, ungraded: [error]}"""
    return build(write_logs(tmp_path_factory.mktemp("edges"), records, mapping))


@pytest.mark.parametrize(
    ("arm", "query", "expected"),
    [
        ("capital", "select n_finally_right from debate_ledger", 0),
        ("spellings", "select max_by(mean, k) from vote_baselines", 0),
        ("consensus", "select max(accuracy_delta) from debate_gate_replay", 0.5),
        ("crashed", "select team_mean from vote_comparisons", 0.5),
        ("no gold", "select min(mean) from vote_baselines", 1),
        ("tie without gold", "select n_tied, endpoint_round from debate_ledger", (0, 1)),
    ],
)
def test_no_spelling_crash_or_early_end_bends_a_vote(edge_cases, arm, query, expected):
    assert edge_cases.one(f"{query} where arm = ?", arm) == expected


def test_mapped_debates_can_be_fitted(plan, tmp_path):
    rng = random.Random(1)
    records = [
        debate(n, 0, *(rng.choices([0, 0, 1], k=3) for _ in range(2)), arm=arm)
        for n in range(30)
        for arm in ("calm", "heated")
    ]
    (logs := tmp_path / "logs").mkdir()
    db = ["--db", str(tmp_path / "w.duckdb")]
    assert CliRunner().invoke(cli, ["build", str(write_logs(logs, records)), *db]).exit_code == 0
    result = CliRunner().invoke(cli, ["fit", *db])
    assert result.exit_code == 0, result.output
    assert "own/unknown/calm" in result.output
    assert "on 30 debates" in " ".join(result.output.split())


def test_dylan(build):
    expected = json.loads(shared("teams", "dylan", "expected.json").read_text())
    warehouse = build(shared("teams", "dylan"), config=REPO / "examples/dylan.yml")
    assert warehouse.failed_tests == set()
    for rule, counts in expected["debate_ledger"].items():
        query = """select count(*), count_if(initial_right), count_if(transition = 'collapse'),
            count_if(transition = 'correction') from intermediate.int_vote_outcomes
            where tie_rule = ? and is_chosen_endpoint and transition is not null"""
        assert warehouse.one(query, rule) == tuple(counts.values())
    sums = ", ".join(f"sum({name})" for name in ["n_answers", *expected["answer_changes"]])
    assert warehouse.one(f"select {sums} from answer_changes") == (
        expected["replies"],
        *expected["answer_changes"].values(),
    )
    yields = warehouse.rows("select agent || ' to ' || to_agent, n_yields from yields")
    assert dict(yields) == expected["yields"]
    votes = warehouse.rows("select k::text, mean from vote_baselines")
    assert dict(votes) == pytest.approx(expected["vote_baselines"], abs=1e-10)
