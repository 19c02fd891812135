"""Reads a user's own logs as `logs` in rolecall.yml describes them.

This picks values out of records and reads scores by their rule. What a run's records add up to
(first pass, outcome, attrition, duplicates) is decided in SQL.
"""

from typing import TYPE_CHECKING

from rolecall.formats.mapped.kinds import PLAN, RUNS, SIDE_ROWS
from rolecall.intake.format import Format

if TYPE_CHECKING:
    from rolecall.formats.mapped.options import Options


def configured(config: "Options") -> Format | None:
    if not config.logs:
        return None
    # A folder without a mapping is spared this import.
    from rolecall.formats.mapped.claims import mapped_format

    return mapped_format(FORMAT, config)


FORMAT = Format((PLAN, SIDE_ROWS, RUNS), configured=configured)
