"""What users make in the warehouse outlives a rebuild."""

import duckdb
import pytest

USER_OBJECTS = """
    create schema "my notes";
    create schema unused;
    create type mood as enum ('good', 'bad');
    create sequence ids start 5;
    create table "my notes".z_parent (
        id int primary key default nextval('ids'),
        mood mood,
        doubled int as (id * 2),
        note text not null check (note <> '')
    );
    create table "my notes".a_child (id int references "my notes".z_parent (id));
    create table tree (id int primary key, parent int references tree (id));
    create table empty_tree (id int primary key, parent int references empty_tree (id));
    create table reference.mine as select 'it''s' as "odd ""name";
    insert into "my notes".z_parent (mood, note) values ('good', 'x'), ('bad', 'y');
    insert into "my notes".a_child values (5);
    insert into tree values (1, null);
    insert into tree values (2, 1);
    create index by_note on "my notes".z_parent (note);
    create index by_arm on trajectories (arm);
    create view runs as select count(*) as n from study.main.trajectories;
    create macro four_times(x) as twice(twice(x));
    create macro first_runs(n) as table from trajectories limit n;
    comment on table tree is 'a table';
    comment on column tree.id is 'a column';
    comment on view runs is 'a view';
    comment on index by_arm is 'an index';
"""

DEFINITIONS = """
    select sql, comment from duckdb_tables()
    union all select sql, comment from duckdb_views() where not internal
    union all select sql, comment from duckdb_indexes()
    union all select column_name, comment from duckdb_columns() where comment is not null
    union all select schema_name, comment from duckdb_schemas()
    order by all
"""


def test_every_kind_of_object_survives_two_rebuilds(site):
    site.sql(USER_OBJECTS)
    before = site.sql(DEFINITIONS)
    site.extra_sql = "insert into trajectories values (10, 'B', 'a.jsonl', false)"
    for _ in range(2):
        result = site.rebuild()
        assert result.exit_code == 0, result.output
        assert "Note" not in result.stdout

    assert site.sql(DEFINITIONS) == before
    assert site.sql("select n, four_times(1), 'bad'::mood from runs") == [(11, 4, "bad")]
    assert len(site.sql("from first_runs(2)")) == 2
    assert site.sql("from tree") == [(1, None), (2, 1)]
    assert site.sql("from reference.mine") == [("it's",)]
    site.sql("""insert into "my notes".z_parent (note) values ('z')""")
    assert site.sql('select doubled from "my notes".z_parent') == [(10,), (12,), (14,)]
    with pytest.raises(duckdb.ConstraintException):
        site.sql('insert into "my notes".a_child values (99)')
    # The storage format that DuckDB 1.4 and 1.5 read.
    assert site.sql(
        "select tags['storage_version'] from duckdb_databases() where path is not null"
    ) == [("v1.4.0+",)]


def test_a_table_made_during_the_build_survives(site):
    site.meanwhile = lambda: site.sql("create table late as select 1")
    assert site.rebuild().exit_code == 0
    assert site.sql("from late") == [(1,)]


def test_a_name_clash_refuses_the_build(site):
    site.sql("create view Rankings as select 1")
    before = site.db.read_bytes()
    site.extra_sql = "create table rankings as select 2"
    result = site.rebuild()
    assert result.exit_code == 1
    assert "your view main.Rankings" in result.stderr
    assert site.db.read_bytes() == before


def test_a_retired_table_goes_and_a_view_over_it_is_reported(empty_site):
    empty_site.extra_sql = "create table retired as select 1"
    empty_site.build()
    empty_site.sql("create view mine as from retired")
    empty_site.extra_sql = ""
    assert "Your view main.mine was kept, but" in empty_site.rebuild().stdout
    names = {name for (name,) in empty_site.sql("show tables")}
    assert "mine" in names
    assert "retired" not in names


def test_what_cannot_be_carried_over_refuses_the_build(empty_site):
    empty_site.extra_sql = "create table keyed (id int primary key)"
    empty_site.build()
    empty_site.sql("create table mine (id int references keyed (id))")
    before = empty_site.db.read_bytes()
    result = empty_site.rebuild()
    assert result.exit_code == 1
    assert "could not be carried over" in result.stderr
    assert empty_site.db.read_bytes() == before


@pytest.mark.parametrize("table", ["main.trajectories", "reference.warehouse_objects"])
def test_a_column_of_the_users_is_never_dropped(site, table):
    site.sql(f"""alter table {table} add column "my label" text default 'checked'""")
    before = site.db.read_bytes()
    result = site.rebuild()
    assert (result.exit_code, site.db.read_bytes()) == (1, before)
    site.sql(result.stderr.partition("which builds keep: ")[2])
    assert site.rebuild().exit_code == 0
    assert site.sql(f'select distinct "my label" from my_{table.partition(".")[2]}') == [
        ("checked",)
    ]
