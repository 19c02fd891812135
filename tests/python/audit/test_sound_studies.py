"""A sound two-arm study gets no warning, in any format.

A format joins with `write_sound_study(folder)` in `tests/python/formats/examples/<format>.py`: two
systems on the same problems, with a clear difference and nothing wrong.
"""

import runpy

import pytest

from support.places import REPO

EXAMPLES = REPO / "tests/python/formats/examples"


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.py")))
def test_a_sound_study_gets_no_warning(build, tmp_path, name):
    write = runpy.run_path(str(EXAMPLES / f"{name}.py")).get("write_sound_study")
    if write is None:
        pytest.skip(f"examples/{name}.py has no write_sound_study")
    write(tmp_path / "logs")
    study = build(tmp_path / "logs", only=["findings"])
    assert study.rows("select distinct source_format from trajectories") == [(name,)]
    assert study.one("select count(*) from comparisons where is_primary and p < 0.05") > 0
    alarms = "select check_name, message from findings where status in ('warn', 'fail')"
    assert study.rows(alarms) == []
    assert study.rows("select caveat from comparisons where caveat is not null") == []
