"""One folder with several formats, arms that lose runs, and files that are not read."""

import json

import pytest
from click.testing import CliRunner

from rolecall.cli import cli
from support import tau2_results
from support.files import write_json
from support.scored_studies import runs

N = 20
SCOPE = "collection, benchmark_id, actor_model, arm, vs_collection, vs_arm, vs_actor_model"


def graded():
    for study in ("first", "later"):
        for model, arm in ("ma", "mb", "mc", "md", "na"):
            yield runs(study, arm, model, ok=[None if arm in "bd" else True] * N)
    for study, model in (("shop", "acme/wren"), ("bank", "acme/lark")):
        yield runs(study, "llm_agent", model, id=["t0", "t1"], ok=[False, False])


def scored():
    for arm, n_lost in (("x", 0), ("y", 8)):
        states = ["oom"] * n_lost + ["done"] * (N - n_lost)
        yield runs("rated", arm, rating=range(N), state=states, topic=["art", "law"] * (N // 2))


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    for groups in (graded, scored):
        lines = (json.dumps(run) + "\n" for group in groups() for run in group)
        (folder / f"{groups.__name__}.jsonl").write_text("".join(lines))
    simulations = [tau2_results.simulation(name, 1.0) for name in ("t0", "t1")]
    for study, model in (("shop", "zenith/wren"), ("bank", "acme/lark")):
        write_json(folder / f"b/{study}.json", tau2_results.results(simulations, study, model))
    (folder / "unknown.jsonl").write_text('{"what": 1}\n')
    identity = {"benchmark": "study", "actor": "model", "arm": "arm", "problem": "id"}
    rating = {
        "scores": ["rating"],
        "slices": ["topic"],
        "ungraded": [{"field": "state", "is": "oom"}],
    }
    waiver = {"check": "one_sided_attrition", "actor_model": "m", "reason": "An outage."}
    config = {
        "logs": [
            identity | {"files": "graded.jsonl", "outcome": "ok"},
            identity | {"files": "scored.jsonl"} | rating,
        ],
        "waivers": [
            waiver | {"benchmark_id": "first", "arm": "a", "vs_arm": "b"},
            waiver | {"benchmark_id": "later", "arm": "b", "vs_arm": "c"},
        ],
        "settings": {"max_cells_compared_in_pairs": 4},
    }
    write_json(folder / "rolecall.yml", config)
    return build(folder)


def test_a_waiver_of_a_cells_first_loss_covers_its_other_pairs_and_no_other_cell(built):
    query = """select arm || vs_arm, status
        from finding_cells
        inner join (select finding_order, check_name, status from findings) using (finding_order)
        where check_name = 'one_sided_attrition' and benchmark_id = ? and vs_actor_model is null"""
    first, later = (dict(built.rows(query, study)) for study in ("first", "later"))
    assert first == {"ab": "waived", "bc": "waived", "ad": "warn", "cd": "warn"}
    assert later == {"ab": "warn", "bc": "waived", "ad": "warn", "cd": "warn"}


def test_a_run_with_only_scores_keeps_its_cause_and_is_no_attrition(built):
    query = """select count(*), bool_or(attrition) from trajectories
        where benchmark_id = 'rated' and attrition_cause = 'state = oom'"""
    assert built.one(query) == (8, False)
    found = dict(
        built.rows("select check_name, message from findings where benchmark_id = 'rated'")
    )
    assert "Why runs of y were not graded: state = oom (8)." in found["missing_scores"]
    assert "one_sided_attrition" not in found


@pytest.mark.parametrize("table", ["comparisons", "slice_comparisons"])
def test_a_score_that_one_side_lacks_carries_a_caveat(built, table):
    query = f"select distinct caveat from {table} where benchmark_id = 'rated'"
    assert built.one(query) == "The score is missing more often in y."


def test_two_formats_do_not_give_two_models_one_name(built):
    query = """select distinct benchmark_id, actor_model from {}
        where benchmark_id in ('shop', 'bank') and actor_model is not null order by all"""
    for table in ("trajectories", "attrition", "findings"):
        assert built.rows(query.format(table)) == [
            ("bank", "lark"),
            ("shop", "acme/wren"),
            ("shop", "zenith/wren"),
        ]
    assert built.failed_tests == set()


def test_the_audit_screen_says_what_it_did_not_see(built):
    screen = CliRunner().invoke(cli, ["audit", "--db", str(built.path)]).stdout
    assert " checks: unread_files, pairs_left_out" in screen


def test_every_table_of_measures_has_the_scope_of_figures(built):
    tables = "measure_summary comparisons slice_comparisons leaderboard factor_effects"
    for table in tables.split():
        columns = [name for name, *_ in built.rows(f"describe {table}")]
        assert ", ".join(columns[:7]) == SCOPE
