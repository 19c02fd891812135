"""The figures of a comparison as text, in plain ASCII so that they survive any log."""

from rolecall.outputs import measures
from rolecall.outputs.measures import amount
from rolecall.warehouse.comparing.results import Difference

UNITS = {
    "cost_usd": "${}",
    "input_tokens": "{} input tokens",
    "output_tokens": "{} output tokens",
    "wall_time_s": "{} s",
}


def means(it: Difference) -> tuple[str, str]:
    """With more digits where three would hide the difference."""
    x, y = measures.result(it.measure, it.x_mean), measures.result(it.measure, it.y_mean)
    if it.measure != "pass" and abs(it.delta) < abs(it.x_mean) / 50 and it.delta:
        return f"{it.x_mean:,.6g}", f"{it.y_mean:,.6g}"
    return x, y


def results(it: Difference) -> tuple[str, str]:
    """Counts where each problem ran once, such as 101/134, and otherwise means."""
    if it.measure == "pass" and it.n == it.n_x_runs == it.n_y_runs:
        return f"{it.x_mean * it.n:,.0f}/{it.n:,}", f"{it.y_mean * it.n:,.0f}/{it.n:,}"
    return means(it)


def delta(it: Difference) -> str:
    return measures.delta(it.measure, it.delta) + " points" * (it.measure == "pass")


def size(measure: str, value: float) -> str:
    return f"{100 * value:.3g} points" if measure == "pass" else f"{value:,.6g}"


def span(it: Difference) -> str | None:
    if it.interval_low is None or it.interval_high is None:
        return None
    return " to ".join(
        measures.delta(it.measure, end) for end in (it.interval_low, it.interval_high)
    )


def interval(it: Difference) -> str:
    return f"95% interval {ends}" if (ends := span(it)) else "no interval"


def on_problem(measure: str, value: float, n_runs: int) -> str:
    if measure != "pass":
        return f"{value:,.6g}" if n_runs == 1 else f"{amount(value)} ({n_runs:,} runs)"
    if n_runs == 1:
        return "passed" if value else "failed"
    return f"passed {value * n_runs:,.0f}/{n_runs:,}"


def on_benchmark(benchmark: str) -> str:
    return "" if benchmark == "unknown" else f" on {benchmark}"
