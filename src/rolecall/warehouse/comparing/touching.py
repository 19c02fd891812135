"""Which findings of the audit bear on one pair of cells."""

from rolecall.warehouse.comparing.sides import Cell
from rolecall.warehouse.findings import Alarms, Finding


def touching(alarms: Alarms, x: Cell, y: Cell, *, are_paths: bool) -> list[Finding]:
    # The verdict says how much power there was. Whoever names two paths has said that they pair.
    moot = {"power", "pairing"} if are_paths else {"power"}
    return [finding for finding in alarms.on(x.cell_id, y.cell_id) if finding.kind not in moot]


def is_reversed(finding: Finding, x: Cell, y: Cell) -> bool:
    """Whether a finding on the pair takes Y for its baseline."""
    return finding.vs_arm is not None and finding.cell_ids == (y.cell_id, x.cell_id)
