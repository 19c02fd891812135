"""Which findings of the audit bear on one pair of cells."""

from collections.abc import Sequence

from rolecall.warehouse.comparing.sides import Cell
from rolecall.warehouse.findings import Finding

# About the other pairs of a benchmark. For this pair, the verdict says as much.
_OF_OTHER_PAIRS = {"underpowered_null", "pairs_left_out"}
# Whoever names two paths has said that they pair, and has left the rest of a study out on purpose.
_ANSWERED_BY_PATHS = {"assumed_pairing", "declared_arm_without_runs", "unused_waiver"}


def touching(findings: Sequence[Finding], x: Cell, y: Cell, *, are_paths: bool) -> list[Finding]:
    moot = _OF_OTHER_PAIRS | (_ANSWERED_BY_PATHS if are_paths else set())
    if x.collection == y.collection:
        moot |= {"assumed_pairing"}
    return [it for it in findings if it.check_name not in moot and _touches(it, x, y)]


def is_reversed(finding: Finding, x: Cell, y: Cell) -> bool:
    """Whether a finding on the pair takes Y for its baseline."""
    return _is_of_a_pair(finding) and _joins(finding, y, x) and not _joins(finding, x, y)


def _touches(finding: Finding, x: Cell, y: Cell) -> bool:
    if finding.benchmark_id not in (None, x.benchmark_id):
        return False
    if not _is_of_a_pair(finding):
        scope = (finding.collection, finding.actor_model, finding.arm)
        return _covers(scope, x) or _covers(scope, y)
    is_of_these = _joins(finding, x, y) or _joins(finding, y, x)
    if finding.check_name == "rerun_drift":
        # Between these two, the drift is the result. Another arm's drift confounds it.
        collections = {finding.collection, finding.vs_collection}
        is_of_their_actor = finding.actor_model in (x.actor_model, y.actor_model)
        return not is_of_these and is_of_their_actor and collections == {x.collection, y.collection}
    return is_of_these


def _is_of_a_pair(finding: Finding) -> bool:
    return bool(finding.vs_collection or finding.vs_actor_model or finding.vs_arm)


def _joins(finding: Finding, first: Cell, second: Cell) -> bool:
    other = (
        finding.vs_collection or finding.collection,
        finding.vs_actor_model or finding.actor_model,
        finding.vs_arm or finding.arm,
    )
    own = (finding.collection, finding.actor_model, finding.arm)
    return _covers(own, first) and _covers(other, second)


def _covers(scope: Sequence[str | None], cell: Cell) -> bool:
    parts = (cell.collection, cell.actor_model, cell.arm)
    return all(named in (None, part) for named, part in zip(scope, parts, strict=True))
