"""The rates of each arm."""

from dataclasses import replace

from rolecall.common.groups import grouped, key
from rolecall.outputs import numbers
from rolecall.outputs.document.model import Block, Curves, Entry, Panel, Section, Table
from rolecall.outputs.report import charts, panels
from rolecall.outputs.report.marts import CELL, PALETTE, PLACE, Marts
from rolecall.outputs.report.panels import Rate
from rolecall.warehouse.rows import Row

MAX_VERDICT = 8

FIRST_PASS = Rate("First pass", "right before any feedback", "first_pass_accuracy")
RECOVERY = Rate("Recovery", "ended right, of wrong first passes", "recovery_rate")
FINAL = Rate("Final accuracy", "ended right, of all runs", "final_accuracy")
SO_FAR = Rate("", "", "cumulative_recovery_rate", "n_passed_so_far", "n_first_pass_wrong")
DIED = Rate("", "", "exhaustion_rate", "n_exhausted", "n_with_failure_log")
REPEATS = (
    Rate("pass@k", "any of k runs is right", "pass_at"),
    Rate("pass^k", "all k runs are right", "pass_hat"),
)
GATE = (
    Rate("Approved at once", "at the first review, of runs", "first_turn_approval_rate"),
    Rate(
        "Approved after a fail",
        "of reviews that follow a failed verdict",
        "fail_cycle_approval_rate",
    ),
    Rate("Second verdict passed", "of runs that got one", "second_verdict_pass_rate"),
)
ENFORCEMENT = (
    Rate("Rejected", "of the role's attempts", "rejection_rate", "n_rejections", "n_role_attempts"),
    Rate("Runs affected", "of all runs", "affected_rate", "n_runs_affected", "n"),
)


def first_pass_and_recovery(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> Panel:
        has_first_pass = any(row["n_with_first_pass"] for row in rows)
        rates = (FIRST_PASS, RECOVERY, FINAL) if has_first_pass else (FINAL,)
        blocks = panels.rate_plot(marts, "cell_summary", rows, rates)
        if any(row["interval_method"] == "clustered" or row["has_repeats"] for row in rows):
            blocks.append("Intervals allow for repeats of a problem, and for its cluster.")
        return panels.panel(marts, rows, blocks, flag=True)

    groups = grouped(marts.by_cell("cell_summary", is_general=True), PLACE)
    started = [rows for rows in groups if any(row["n_with_first_pass"] for row in rows)]
    # An accuracy without a first pass has been shown among the measures, if there are any.
    groups = started if marts.rows("select distinct benchmark_id from measure_summary") else groups
    about_recovery = (
        "An arm can end ahead by starting right or by repairing wrong answers. Recovery is "
        "conditional on a wrong start, so it describes and does not prove a cause. "
    )
    return Section(
        "recovery",
        "First pass and recovery" if started else "Accuracy",
        (about_recovery if started else "")
        + "Bars, and the small figures under each rate, are 95% intervals.",
        panels.panels(groups, draw, "cell_summary"),
        is_open=not marts.rows("select distinct benchmark_id from debate_ledger"),
    )


def repeats(marts: Marts) -> Section:
    def label(row: Row) -> Entry:
        return replace(marts.arm(row), counts=f"k = {row['k']}")

    def draw(rows: list[Row]) -> Panel:
        plot = panels.rate_plot(marts, "repeat_rates", rows, REPEATS, label=label)
        return panels.panel(marts, rows, plot)

    rows = marts.by_cell("repeat_rates", then="k")
    return Section(
        "repeats",
        "Repeated runs",
        "How reliable an arm is when a problem is run again. Each problem counts by its chance, "
        "so a numerator need not be whole.",
        panels.panels(grouped(rows, PLACE), draw, "repeat_rates", n_open=1),
        is_open=False,
    )


def recovery_by_verdict(marts: Marts) -> Section:
    def entry(row: Row | None) -> Entry:
        if row is None:
            return Entry(numbers.UNKNOWN)
        return SO_FAR.entry(row, marts.caveat(row, "recovery_by_verdict", SO_FAR.column))

    def draw(rows: list[Row]) -> Panel:
        cells = grouped(rows, CELL)
        shown = [{row["verdict_number"]: row for row in cell} for cell in cells[: len(PALETTE)]]
        every = sorted({verdict for cell in shown for verdict in cell})
        verdicts = [verdict for verdict in every if verdict <= MAX_VERDICT]
        estimates = [
            charts.Estimate(verdict, *SO_FAR.estimate(row), marts.colour(row["arm"]), series)
            for series, cell in enumerate(shown)
            for verdict, row in cell.items()
            if verdict in verdicts
        ]
        limit = panels.axis_limit([value for row in rows for value in SO_FAR.estimate(row)])
        table = Table(
            ["Arm", *(f"By verdict {verdict}" for verdict in verdicts)],
            [
                [marts.arm(cell[min(cell)]), *(entry(cell.get(verdict)) for verdict in verdicts)]
                for cell in shown
            ],
        )
        blocks: list[Block] = [
            Curves(charts.curves(estimates, "Verdict", (0, limit)), table),
            *panels.left_out(len(cells), len(shown), "arm", "recovery_by_verdict"),
            *panels.left_out(len(every), len(verdicts), "verdict", "recovery_by_verdict"),
        ]
        drawn = {row["arm"] for row in rows}
        here = (cell for cell in marts.cells if key(cell, PLACE) == key(rows[0], PLACE))
        if missing := [marts.arm_name(cell) for cell in here if cell["arm"] not in drawn]:
            blocks.append(f"No wrong first pass got a second verdict in {', '.join(missing)}.")
        return panels.panel(marts, rows, blocks)

    rows = marts.by_cell("recovery_by_verdict", is_general=True, then="verdict_number")
    return Section(
        "verdicts",
        "Recovery by verdict",
        "Of the runs with a wrong first pass, the share that had passed by each later verdict. "
        "A line ends where no run got a further verdict.",
        panels.panels(grouped(rows, PLACE), draw, "recovery_by_verdict"),
        is_open=False,
    )


def reviewer_gate(marts: Marts) -> Section:
    def draw(rows: list[Row]) -> Panel:
        return panels.panel(marts, rows, panels.rate_plot(marts, "reviewer_gate", rows, GATE))

    groups = grouped(marts.by_cell("reviewer_gate"), PLACE)
    reviewed = [rows for rows in groups if any(row["n_reviewed"] for row in rows)]
    return Section(
        "gate",
        "The reviewer's gate",
        "An answer is graded only once the reviewer approves it, so the reviewer limits recovery. "
        "These rates are over runs with a wrong first pass.",
        panels.panels(reviewed, draw, "reviewer_gate"),
        is_open=False,
    )


def enforcement_cost(marts: Marts) -> Section:
    order = "n_rejections desc, role, violated_constraint"
    costs = marts.by_cell("enforcement_costs", is_general=True, then=order)

    def label(row: Row) -> Entry:
        cost = f"{numbers.count(row['n_not_regenerated'])} not retried"
        if row["rejected_latency_s"] is not None:
            cost += f", {numbers.amount(row['rejected_latency_s'])} s spent"
        name = row["violated_constraint"] or "constraint not logged"
        return Entry(name, details=[f"{row['role'] or 'role not logged'}: {cost}"])

    def draw(rows: list[Row]) -> Panel:
        cell = marts.cell(rows[0])
        blocks = panels.rate_plot(
            marts, "enforcement_costs", rows, ENFORCEMENT, label=label, zooms=True
        )
        if cell[DIED.column] is not None:
            died = DIED.entry(cell)
            sentence = (
                f"{died.counts} runs ({died.text}; 95% interval {died.details[0]}) died because a "
                f"turn ran out of retries. {marts.caveat(cell, 'cell_summary', DIED.column) or ''}"
            )
            blocks.insert(0, sentence)
        return panels.panel(marts, rows, blocks, marts.name(cell))

    return Section(
        "enforcement",
        "Enforcement cost",
        "How often a validator rejected a turn, by role and by the first constraint that it broke.",
        panels.panels(grouped(costs, CELL), draw, "enforcement_costs", n_open=1),
        is_open=False,
    )
