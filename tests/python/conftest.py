import pytest

from support.replay import Project, Warehouse, replay
from support.sample_build import build_sample


@pytest.fixture(scope="session")
def project():
    return Project(build_sample())


@pytest.fixture(scope="session")
def sample(project):
    """The sample, as plain `dbt build` built it. Copy the file before changing it."""
    return Warehouse(project, project.sample_file)


@pytest.fixture(scope="session")
def build(project, tmp_path_factory):
    """`build(folder, ...)` gives the folder's warehouse. See `support.replay.replay`."""

    def build_folder(folder, **options):
        return replay(project, folder, tmp_path_factory.mktemp("warehouse"), **options)

    return build_folder
