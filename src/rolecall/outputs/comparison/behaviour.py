"""How the two systems behaved, in a line for each way in which they differ."""

from collections.abc import Iterator

from rolecall.common.terminal import counted
from rolecall.outputs import numbers, pairs
from rolecall.warehouse.comparing.results import BenchmarkResult, Conduct
from rolecall.warehouse.rows import Row

# Model calls are with the cost.
HABITS = {"tool_calls": "Tool calls a run", "tool_errors": "Tool errors a run", "loops": "Looped"}
MIN_GAP = 0.1  # Between shares that are only described. What has a test goes by that.
EVEN = 0.8  # Agents talk about evenly if the quietest says this much of what the busiest does.
MAX_SPEAKERS = 3


def differences(result: BenchmarkResult, x: str, y: str) -> Iterator[str]:
    sides = ((x, result.x_conduct), (y, result.y_conduct))
    if _differ(*(_change_rates(side) for _, side in sides)):
        yield from (pairs.corrections(name, side.changes) for name, side in sides if side.changes)
    if len({side.vote and side.vote["verdict"] for _, side in sides}) > 1:
        yield from (_vote(name, side.vote) for name, side in sides if side.vote)
    for habit in result.effort:
        if habit.measure in HABITS and habit.verdict in ("better", "worse"):
            spell = numbers.rate if habit.measure == "loops" else numbers.amount
            both = f"{spell(habit.x_mean)} vs {spell(habit.y_mean)}"
            yield f"{HABITS[habit.measure]}: {both}, on {counted(habit.n, 'problem')}."
    shares = [_shares(side) for _, side in sides]
    # Two lone agents that differ in name alone behave alike.
    if all(shares) and max(map(len, shares)) > 1 and _differ(*shares):
        yield f"Who talks: {'; '.join(_talk(name, side) for name, side in sides)}."


def _differ(x: dict[str, float], y: dict[str, float]) -> bool:
    return x.keys() != y.keys() or any(abs(x[key] - y[key]) >= MIN_GAP for key in x)


def _change_rates(conduct: Conduct) -> dict[str, float]:
    counts = conduct.changes or {}
    bases = {"n_corrections": "n_initially_wrong", "n_collapses": "n_initially_right"}
    return {name: counts[name] / counts[base] for name, base in bases.items() if counts.get(base)}


def _vote(name: str, vote: Row) -> str:
    means = " vs ".join(numbers.rate(vote[mean]) for mean in ("team_mean", "vote_mean"))
    calls = numbers.count(vote["team_calls"])
    size = f"up to {vote['k']}" if vote["n_short"] else vote["k"]
    return (
        f"{name}, at {calls} calls a run, against a plain vote of {size}: "
        f"{vote['verdict']}, {means} on {counted(vote['n'], 'problem')}."
    )


def _shares(conduct: Conduct) -> dict[str, float]:
    total = sum(conduct.messages.values())
    return {agent: n / total for agent, n in conduct.messages.items()}


def _talk(name: str, conduct: Conduct) -> str:
    ranked = sorted(_shares(conduct).items(), key=lambda s: -s[1])
    total = counted(sum(conduct.messages.values()), "message")
    if not ranked[1:]:
        return f"in {name}, one agent"
    if ranked[-1][1] >= EVEN * ranked[0][1]:
        return f"in {name}, {len(ranked)} agents about evenly ({total})"
    n_named = MAX_SPEAKERS if ranked[MAX_SPEAKERS + 1 :] else len(ranked)
    parts = [
        f"{'agent ' if agent.isdigit() else ''}{agent} {numbers.rate(share)}"
        for agent, share in ranked[:n_named]
    ]
    if others := ranked[n_named:]:
        parts.append(f"{len(others)} others {numbers.rate(sum(share for _, share in others))}")
    return f"in {name}, {', '.join(parts)} of {total}"
