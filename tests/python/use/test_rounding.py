"""A share reads the same in a finding, the report and a paper's table."""

import duckdb
from jinja2 import Environment

from rolecall.common.values import percent
from rolecall.outputs.report import wording
from support.places import REPO


def test_a_half_goes_away_from_zero():
    assert (wording.percent(133 / 400), str(percent(-133 / 400))) == ("33.3%", "-33.3")


def test_sql_and_python_agree_on_every_fraction():
    macros = Environment().from_string((REPO / "macros/engine/wording.sql").read_text()).module
    query = f"""select k / n as share, {macros.worded("share:points")}
        from range(-400, 401) as ks(k), (select unnest([3, 16, 80, 400, 2000, 20000]) as n)"""
    rows = duckdb.sql(query).fetchall()
    assert rows == [(share, f"{percent(share):+.1f}") for share, _ in rows]
