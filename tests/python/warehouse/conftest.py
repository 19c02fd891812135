import pytest

from warehouse.fakes import Site, fake_site


@pytest.fixture
def empty_site(tmp_path, monkeypatch) -> Site:
    return fake_site(tmp_path, monkeypatch)


@pytest.fixture
def site(empty_site) -> Site:
    """With a first build in place."""
    result = empty_site.build()
    assert result.exit_code == 0, result.output
    return empty_site
