"""The format on the page about adding one, run as it is printed."""

import re
import runpy
import sys

import pytest

from rolecall import formats
from support.places import REPO


@pytest.fixture
def logs(plan, tmp_path, monkeypatch):
    page = (REPO / "docs/development/new-format.md").read_text(encoding="utf-8")
    format, example = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    (tmp_path / "quiz.py").write_text(format, encoding="utf-8")
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    runpy.run_path(str(tmp_path / "example.py"))["write"](tmp_path / "logs")
    monkeypatch.setattr(formats, "__path__", [*formats.__path__, str(tmp_path)])
    monkeypatch.setattr(formats, "TRANSLATIONS", (*formats.TRANSLATIONS, "quiz"))
    formats.registered.cache_clear()
    yield tmp_path / "logs"
    formats.registered.cache_clear()
    sys.modules.pop("rolecall.formats.quiz", None)


def test_the_format_of_the_manual_loads_what_the_manual_says(build, logs):
    (logs / "rolecall.yml").write_text("quiz: {benchmark: {value: cities}}")
    warehouse = build(logs, only=["trajectories", "set_aside_records"])
    assert warehouse.rows("""select benchmark_id, actor_model, arm, outcome, input_tokens
        from trajectories order by arm, problem_uid""") == [
        ("cities", "wren", "hints=1", "failed", 9),
        ("cities", "wren", "hints=3", "passed", 9),
        ("cities", "wren", "hints=3", "unjudged", 9),
    ]
    assert warehouse.one("select source_line, reason from set_aside_records") == (4, "duplicate")
