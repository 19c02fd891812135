"""What `Warehouse.compare` and `Warehouse.audit` return. Both show themselves in a notebook."""

from collections import Counter
from collections.abc import Sequence
from io import StringIO
from itertools import groupby

from rich.console import Console

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.outputs.comparison.blocks import Block, Digest, Line
from rolecall.outputs.comparison.digest import digest
from rolecall.outputs.comparison.page import render_fragment
from rolecall.outputs.comparison.screen import print_digest
from rolecall.warehouse.comparing.results import (
    BenchmarkResult,
    Disagreement,
    LeftOut,
    Results,
    Verdict,
)
from rolecall.warehouse.findings import Finding, tally


class _Shown:
    def _digest(self) -> Digest:
        raise NotImplementedError

    def __repr__(self) -> str:
        text = StringIO()
        plain = Console(file=text, width=100, color_system=None, force_jupyter=False)
        print_digest(plain, self._digest())
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        return render_fragment(self._digest())


class Comparison(_Shown):
    """Y against the baseline X. With several benchmarks, take the figures from `benchmarks`."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self.benchmarks: dict[str, BenchmarkResult] = {
            it.benchmark_id: it for it in results.benchmarks
        }
        self.left_out: list[LeftOut] = results.left_out

    @property
    def findings(self) -> list[Finding]:
        """The warnings, failures and waived findings that touch this pair."""
        return list(dict.fromkeys(f for it in self.benchmarks.values() for f in it.findings))

    @property
    def verdict(self) -> Verdict:
        return self._only.verdict

    @property
    def measure(self) -> str:
        return self._only.measure

    @property
    def n(self) -> int:
        """The problems on which both have the measure."""
        return self._only.n

    @property
    def x_mean(self) -> float:
        return self._only.x_mean

    @property
    def y_mean(self) -> float:
        return self._only.y_mean

    @property
    def delta(self) -> float:
        """Y less X."""
        return self._only.delta

    @property
    def interval_low(self) -> float | None:
        return self._only.interval_low

    @property
    def interval_high(self) -> float | None:
        return self._only.interval_high

    @property
    def p(self) -> float | None:
        return self._only.p

    @property
    def x_only(self) -> int:
        """The problems on which X did better."""
        return self._only.x_only

    @property
    def y_only(self) -> int:
        return self._only.y_only

    @property
    def disagreements(self) -> list[Disagreement]:
        """Largest gap first."""
        return self._only.disagreements

    @property
    def _only(self) -> BenchmarkResult:
        first, *others = self.benchmarks.values()
        if others:
            raise RolecallError(
                f"This comparison covers {listed([*self.benchmarks], 8)}: take the figure from "
                f"`.benchmarks[{first.benchmark_id!r}]`, or give `compare` a `benchmark`."
            )
        return first

    def _digest(self) -> Digest:
        return digest(self._results)


class Audit(_Shown, tuple[Finding, ...]):
    """Every finding, worst first."""

    is_simulated: bool

    def __new__(cls, findings: Sequence[Finding], *, is_simulated: bool = False) -> "Audit":
        audit = super().__new__(cls, findings)
        audit.is_simulated = is_simulated
        return audit

    @property
    def findings(self) -> list[Finding]:
        return list(self)

    @property
    def warnings(self) -> list[Finding]:
        """Those that warn or fail."""
        return [it for it in self if it.status in ("fail", "warn")]

    def _digest(self) -> Digest:
        blocks = []
        for status, same in groupby(self.warnings, lambda it: it.status):
            checks = [list(it) for _, it in groupby(same, lambda it: it.check_name)]
            lines: list[Line] = [_worst_of(it) for it in checks]
            blocks.append(
                Block(status.capitalize(), lines, "bad" if status == "fail" else "warning")
            )
        totals = f"Findings: {tally(Counter(it.status for it in self))}."
        return Digest(totals, "plain", None, blocks, self.is_simulated)


def _worst_of(findings: Sequence[Finding]) -> str:
    it = findings[0]
    x = "/".join(filter(None, (it.collection, it.benchmark_id, it.actor_model, it.arm)))
    y = "/".join(filter(None, (it.vs_collection, it.vs_actor_model, it.vs_arm)))
    notes = [" vs ".join(filter(None, (x, y))), f"1 of {len(findings):,}" * (len(findings) > 1)]
    scope = ", ".join(filter(None, notes))
    return f"{it.check_name}{f' ({scope})' if scope else ''}: {it.message}"
