import pytest

from intake.landed import Bench


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)
