import os

import pytest

from support.places import REPO, SAMPLE
from support.plain_dbt import Project
from support.warehouses import build_folder, compiled_plan

pytest.register_assert_rewrite("support.same_warehouse")

# The tests share one compiled plan, and leave the user's own cache alone.
os.environ.setdefault("ROLECALL_CACHE", str(REPO / "target" / "cache"))


# These are left to `make test-integration`: simulations, fits, other people's data, and tests that
# build a warehouse for each case.
SLOW = """
    audit/test_causes audit/test_simulated_studies audit/test_sound_studies cli/test_end_to_end
    compare/test_evidence compare/test_guesses compare/test_paths compare/test_python
    compare/test_tools comparing/test_coverage comparing/test_real_scores debate/test_download
    debate/test_fits debate/test_multilevel inspect_logs/test_fresh_logs inspect_logs/test_options
    inspect_logs/test_real_logs intake/test_records intake/test_workers mapped/test_commands
    mapped/test_real_logs properties/ release/ repeats/test_coverage report/ reviews/
    roles/test_conformance roles/test_planted_faults routing/test_planted_faults
    routing/test_real_episodes statistics/ teams/test_answers teams/test_votes
    tool_logs/test_otel_naming tool_logs/test_real use/test_output_files use/test_text_apart
    warehouse/test_earlier_releases warehouse/test_origin warehouse/test_plan
    warehouse/test_skipping warehouse/test_swap
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    slow = ("tests/integration/", *(f"tests/python/{name}" for name in SLOW.split()))
    for item in items:
        if item.nodeid.startswith(slow):
            item.add_marker("slow")
    # One worker starts on plain dbt while the other compiles the plan, so that neither waits.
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
