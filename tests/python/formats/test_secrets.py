"""One filter keeps secrets out of the settings of every format."""

import pytest

from rolecall.formats.inspect.header import outline_settings as inspect_settings
from rolecall.formats.shared.settings import setup

READERS = {
    "tools": setup,
    "inspect": lambda given: inspect_settings({"eval": {"task_args": given}}, ""),
}


@pytest.fixture(params=READERS)
def read(request):
    return lambda **given: {row["name"]: row["value"] for row in READERS[request.param](given)}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("pwd", "hunter2"),
        ("pwd", 123456),
        ("db_pass", "hunter2"),
        ("username", "alice"),
        ("openai_key", "abcdef"),
        ("slack_token", "abcdef"),
        ("session_token", 123456),
        ("model", "sk-aaaabbbbcccc"),
        ("backend", "gpu7.corp"),
        ("llm", {"password": "hunter2"}),
    ],
)
def test_a_secret_is_never_shown(read, name, value):
    assert str(value).strip("{}") not in str(read(**{name: value}))
    assert "hunter2" not in str(read(**{name: value}))


def test_settings_that_only_look_private_still_tell_set_ups_apart(read):
    found = read(sort_key="age", token_budget=500, token_limit_type="output")
    assert (found["sort_key"], found["token_budget"]) == ("age", "500")
    assert found["token_limit_type"] == "output"
