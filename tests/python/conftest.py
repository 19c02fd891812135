import os

import pytest

from support.places import REPO, SAMPLE
from support.plain_dbt import Project
from support.warehouses import build_folder, compiled_plan

pytest.register_assert_rewrite("support.same_warehouse")

# The tests share one compiled plan, and leave the user's own cache alone.
os.environ.setdefault("ROLECALL_CACHE", str(REPO / "target" / "cache"))


def pytest_collection_modifyitems(items):
    """One worker starts on plain dbt while the other compiles the plan, so that neither waits."""
    items.sort(key=lambda item: item.path.name != "test_runner_equals_dbt.py")


@pytest.fixture(scope="session")
def project():
    """Plain dbt's build of the sample. It is slow, so ask for it only to test dbt or the graph."""
    return Project()


@pytest.fixture(scope="session")
def plan(tmp_path_factory):
    return compiled_plan(tmp_path_factory.mktemp("plan"))


@pytest.fixture(scope="session")
def build(plan, tmp_path_factory):
    """`build(folder, ...)` gives the folder's warehouse. See `support.warehouses.build_folder`."""

    def build_anew(folder, **options):
        return build_folder(plan, folder, tmp_path_factory.mktemp("warehouse"), **options)

    return build_anew


@pytest.fixture(scope="session")
def sample(build):
    """The sample's warehouse. Copy the file before changing it."""
    return build(SAMPLE)
