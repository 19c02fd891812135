import pytest

from support.hostile_logs import write_hostile_logs


@pytest.fixture(scope="session")
def hostile(build, tmp_path_factory):
    return build(write_hostile_logs(tmp_path_factory.mktemp("hostile")))
