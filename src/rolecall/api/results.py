"""What `Warehouse.compare` and `Warehouse.audit` return. Both show themselves in a notebook."""

from collections.abc import Sequence
from io import StringIO

from rich.console import Console

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import listed
from rolecall.outputs import audit
from rolecall.outputs.comparison.digest import digest
from rolecall.outputs.document import html, terminal
from rolecall.outputs.document.model import Plain
from rolecall.warehouse.comparing.results import Disagreement, Results, Verdict
from rolecall.warehouse.findings import Finding


class _Shown:
    def _document(self) -> list[Plain]:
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

    verdict: Verdict
    measure: str
    n: int  # The problems on which both have the measure.
    x_mean: float
    y_mean: float
    delta: float  # Y less X.
    interval_low: float | None
    interval_high: float | None
    p: float | None
    x_only: int  # The problems on which X did better.
    y_only: int
    disagreements: list[Disagreement]  # Largest gap first.

    def __init__(self, results: Results) -> None:
        self._results = results
        self.benchmarks = {result.benchmark_id: result for result in results.benchmarks}
        self.left_out = results.left_out
        # The warnings, failures and waived findings that touch this pair.
        self.findings = list(dict.fromkeys(f for one in results.benchmarks for f in one.findings))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *Comparison.__annotations__]

    def __getattr__(self, name: str) -> object:
        if name not in Comparison.__annotations__:
            raise AttributeError(f"A Comparison has no attribute {name!r}.")
        first, *others = self.benchmarks.values()
        if others:
            raise RolecallError(
                f"This comparison covers {listed([*self.benchmarks], 8)}: take the figure from "
                f"`.benchmarks[{first.benchmark_id!r}]`, or give `compare` a `benchmark`."
            )
        return getattr(first, name)

    def _document(self) -> list[Plain]:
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
        return [finding for finding in self if finding.status in ("fail", "warn")]

    def _document(self) -> list[Plain]:
        return audit.summary(self, simulated=self.is_simulated, is_whole=True)
