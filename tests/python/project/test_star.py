"""The public tables form a star, which SQL and BI tools can join and sum without a surprise."""

import json

import pytest

from support.commands import rolecall

SCOPE = ("collection", "benchmark_id", "actor_model", "arm")
SAME_CELL = " and ".join(f"mart.{part} = cells.{part}" for part in SCOPE)


def having(warehouse, *columns):
    query = """select table_name from duckdb_columns() where schema_name = 'main' and not internal
        group by all having list_has_all(list(column_name), ?)"""
    return {name for (name,) in warehouse.rows(query, list(columns))}


@pytest.fixture(scope="module")
def planned(build, tmp_path_factory):
    """Two arms of one problem each, and a third that was planned and never run."""
    folder = tmp_path_factory.mktemp("planned")
    (folder / "runs.csv").write_text("id,team,ok\np1,solo,1\np1,duo,0\np2,solo,\n")
    (folder / "rolecall.yml").write_text(
        "logs: {problem: id, arm: team, outcome: ok}\nplan: {problems: 2}\n"
        "arms: [{name: solo}, {name: duo}, {name: trio}]"
    )
    return build(folder)


def test_every_table_with_an_arm_has_the_id_of_the_cell_that_it_names(sample):
    assert having(sample, "arm") - having(sample, "cell_id") == set()
    # A finding on a whole benchmark is listed there with each cell that it touches.
    for name in having(sample, *SCOPE) - {"finding_cells"}:
        query = f"""select count(*) from {name} as mart left join cells on {SAME_CELL}
            where mart.cell_id is distinct from cells.cell_id"""
        assert sample.one(query) == 0, name


def test_the_other_side_of_a_pair_is_the_cell_that_it_names(sample):
    for name in having(sample, "vs_cell_id", "vs_arm", "vs_collection") - {"finding_cells"}:
        query = f"""select count(*) from {name} as mart
            left join cells on mart.vs_cell_id = cells.cell_id
            where mart.actor_model is not null and vs_arm is not null
                and (vs_collection, vs_arm) is distinct from (cells.collection, cells.arm)"""
        assert sample.one(query) == 0, name


def test_every_public_table_has_a_key_test(sample):
    query = """select object_name from reference.warehouse_objects
        where schema_name = 'main' and object_type = 'table' and key_columns is null"""
    assert sample.rows(query) == []


def test_cells_and_problems_count_every_run(planned):
    assert dict(planned.rows("select arm, n_runs from cells")) == {"solo": 2, "duo": 1, "trio": 0}
    assert planned.rows("select problem_uid, n_cells, n_runs, n_correct from problems") == [
        ("p1", 2, 2, 1),
        ("p2", 1, 1, 0),
    ]
    assert planned.rows("from attrition anti join cells using (cell_id)") == []


def test_a_sum_of_figures_without_their_totals_counts_each_run_once(sample):
    query = "select sum(value) from figures where metric = 'n' and is_total = ?"
    n_runs = sample.one("select count(*) from trajectories")
    assert sample.one(query, False) == sample.one(query, True) == n_runs
    totals = {mart for (mart,) in sample.rows("select distinct mart from figures where is_total")}
    assert totals == {"adjudication_summary", "collection_summary", "routing_totals"}


@pytest.mark.parametrize(
    ("table", "column"),
    [(name, "caveat") for name in ("role_fidelity", "f13_signature")]
    + [(name, "text_caveat") for name in ("cells", "trajectories", "agent_summary")],
)
def test_a_table_of_text_measures_has_the_caveat_where_the_audit_warns(sample, table, column):
    warned = """select cell_id from findings
        where check_name = 'uninstrumented_text' and status = 'warn'"""
    query = f"""select distinct cell_id in ({warned}), coalesce(contains({column}, '(F13)'), false)
        from {table} where cell_id is not null order by all"""
    assert sample.rows(query) == [(False, False), (True, True)]


def test_a_rate_that_pools_actors_has_the_caveat_of_any_of_them(sample):
    query = "select actor_model, arm from adjudication_summary where contains(caveat, 'sim-lark')"
    assert sample.rows(query) == [(None, "B")]


def test_the_list_of_tables_has_those_with_rows_and_their_grain(planned):
    listed = json.loads(rolecall(planned, "sql", "--tables", "--format", "json").stdout)
    tables = {row.pop("table"): row for row in listed}
    assert tables["cell_summary"] == {"rows": 2, "one row": "per cell"}
    assert "messages" not in tables and "debate_ledger" not in tables
