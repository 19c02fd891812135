"""Numbers and names as the page writes them."""

from collections.abc import Mapping
from typing import Any

from rolecall.common import values
from rolecall.common.terminal import counted as counted
from rolecall.outputs import measures
from rolecall.outputs.measures import p_value as p_value

UNKNOWN = "\N{EN DASH}"
MINUS = "\N{MINUS SIGN}"
SHARES = "With repeats, a problem counts by the share of its runs that are right."

percent = measures.rate


def number(value: float | None) -> str:
    """A count. With repeats a problem counts by a share, so it need not be whole."""
    if value is None:
        return UNKNOWN
    return f"{value:,.2f}".rstrip("0").rstrip(".").replace("-", MINUS)


def signed(value: int) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def ratio(k: float | None, n: float | None) -> str:
    return f"{number(k)}/{number(n)}"


def points(delta: float) -> str:
    return measures.delta("pass", delta).replace("-", MINUS)


def rate_interval(low: float | None, high: float | None) -> str:
    if low is None or high is None:
        return "no interval"
    return f"{values.percent(low):z.1f} to {values.percent(high)}".replace("-", MINUS)


def delta_interval(low: float | None, high: float | None) -> str:
    return "no interval" if low is None or high is None else f"{points(low)} to {points(high)}"


def footnote_mark(index: int) -> str:
    """Letters, because a digit after a number reads as an exponent."""
    return chr(ord("a") + index % 26) * (index // 26 + 1)


def words(code: str) -> str:
    return code.replace("_", " ")


def actor_and_benchmark(row: Mapping[str, Any]) -> list[str]:
    """Those that the row has. A bare "unknown" would not say what it is that the logs lack."""
    actor = " vs ".join(filter(None, (row["actor_model"], row.get("vs_actor_model"))))
    names = {"actor": actor, "benchmark": row["benchmark_id"]}
    return [f"unknown {kind}" if it == "unknown" else it for kind, it in names.items() if it]


def place(row: Mapping[str, Any]) -> str:
    """The collection, benchmark and actor of a row, as far as it has them."""
    collection = row["collection"]
    if row.get("vs_collection") not in (None, collection):
        collection = f"{collection} vs {row['vs_collection']}"
    return " · ".join(filter(None, (*actor_and_benchmark(row), collection)))
