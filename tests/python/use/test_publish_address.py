"""What `rolecall publish` refuses before it connects. The rest is in tests/integration."""

import psycopg
import pytest

from support.commands import rolecall


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["postgresql://me:hunter%zz@127.0.0.1/db"], 1),
        (["postgresql://me:a@hunter@127.0.0.1/db"], 1),
        (["postgresql://me:hunter/2@127.0.0.1/db"], 1),
        (["postgresql://me:hunter?2@127.0.0.1/db"], 1),
        (["postgresql://me:hunter@[::1/db"], 1),
        (["postgresql+psycopg://me:hunter@127.0.0.1/db"], 1),
        (["host=127.0.0.1 password=a hunter"], 1),
        (["host=127.0.0.1", "password=hunter"], 2),
        ([""], 1),
    ],
)
def test_a_malformed_address_is_not_repeated(sample, monkeypatch, arguments, status):
    monkeypatch.setattr(psycopg, "connect", lambda *_, **__: pytest.fail("it tried to connect"))
    said = rolecall(sample, "publish", *arguments, status=status).output
    assert "address" in said and "hunter" not in said
