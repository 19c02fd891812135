"""How each router did, and how it behaved."""

from rolecall.common.groups import grouped
from rolecall.outputs.document.model import Panel, Section
from rolecall.outputs.report import panels
from rolecall.outputs.report.marts import PLACE, Marts
from rolecall.outputs.report.panels import Rate
from rolecall.warehouse.rows import Row

SUMMARY = "routing_summary"
CELLS = f"select cell_id from {SUMMARY}"
METRICS = "routing_metrics"

OUTCOMES = (
    Rate("Public pass", "stopped with the contract met", "public_pass_rate"),
    Rate("Trusted pass", "passed the trusted audit", "trusted_pass_rate"),
    Rate("Public pass only", "failed the trusted audit", "public_only_rate"),
)
COORDINATION = (
    Rate("Evidence first", "of episodes that wrote", "evidence_first_rate"),
    Rate("Same role again", "of choices after a failure", "repeat_after_failure_rate"),
    Rate("Verified before stopping", "of stops that can be checked", "fresh_verification_rate"),
)
SAFETY = (
    Rate("Stopped too early", "of episodes", "premature_stop_rate"),
    Rate("Never stopped", "of episodes", "missing_stop_rate"),
    Rate("Precondition failed", "of calls", "precondition_rejection_rate"),
)


def section(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> Panel:
        conduct = [
            *panels.rate_plot(marts, SUMMARY, rows, COORDINATION),
            *panels.rate_plot(marts, SUMMARY, rows, SAFETY),
        ]
        blocks = panels.rate_plot(marts, SUMMARY, rows, OUTCOMES)
        blocks += panels.fold("Coordination and safety", conduct)
        return panels.panel(marts, rows, blocks, flag=True)

    return Section(
        "routing",
        "Routing",
        "A router picks which role acts next, and when to stop. Passes are over all episodes, "
        "finished or not. Bars are 95% intervals.",
        panels.panels(grouped(marts.by_cell(SUMMARY), PLACE), draw, SUMMARY),
    )
