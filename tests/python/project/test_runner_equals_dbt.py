"""Plain `dbt build` is the reference: the runner must give the same warehouse."""

from support.same_warehouse import assert_equal


def test_on_the_sample(project, sample):
    assert_equal(sample, project.warehouse, ("main", "staging", "intermediate", "reference"))
