"""What `Warehouse.compare` and `Warehouse.audit` return. Both show themselves in a notebook."""

from collections.abc import Sequence
from io import StringIO

from rich.console import Console

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.outputs import audit
from rolecall.outputs.comparison.digest import digest
from rolecall.outputs.document import html, terminal
from rolecall.outputs.document.model import Block
from rolecall.warehouse.comparing.results import (
    BenchmarkResult,
    Disagreement,
    LeftOut,
    Results,
    Verdict,
)
from rolecall.warehouse.findings import Finding


class _Shown:
    def _document(self) -> list[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        text = StringIO()
        plain = Console(file=text, width=100, color_system=None, force_jupyter=False)
        terminal.show(plain, self._document())
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        return html.render(self._document())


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

    def _document(self) -> list[Block]:
        return digest(self._results)


class Audit(_Shown, tuple[Finding, ...]):
    """Every finding, worst first."""

    is_simulated: bool

    def __new__(cls, findings: Sequence[Finding], *, is_simulated: bool = False) -> "Audit":
        made = super().__new__(cls, findings)
        made.is_simulated = is_simulated
        return made

    @property
    def findings(self) -> list[Finding]:
        return list(self)

    @property
    def warnings(self) -> list[Finding]:
        """Those that warn or fail."""
        return [it for it in self if it.status in ("fail", "warn")]

    def _document(self) -> list[Block]:
        return audit.summary(self, simulated=self.is_simulated, is_whole=True)
