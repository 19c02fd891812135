"""The runner leaves out the formats that a folder lacks. Plain `dbt build` runs them all."""

from support.plain_dbt import dbt_build
from support.same_warehouse import assert_equal


def test_both_give_the_same_warehouse_of_one_format(build, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    runs = [f"{n},team{size},{int(n % size > 0)}" for n in range(12) for size in (2, 3)]
    (folder / "runs.csv").write_text("\n".join(["id,team,ok", *runs]))
    (folder / "rolecall.yml").write_text("logs: {problem: id, arm: team, outcome: ok}")
    ours = build(folder)
    reference = dbt_build(folder, tmp_path, "--exclude-resource-type", "unit_test")
    # dbt loads every study's seeds, and runs the private steps that read them.
    assert_equal(ours, reference, ("main",))
    assert ours.one("select count(*) from published_check") == 0
