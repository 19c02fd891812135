"""What a comparison found. X is the baseline, and a delta is Y less X."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rolecall.warehouse.comparing.sides import Cell
from rolecall.warehouse.findings import Alarm
from rolecall.warehouse.rows import Row

Verdict = Literal["better", "worse", "equivalent", "inconclusive"]


@dataclass(frozen=True)
class Difference:
    """One measure, on the `n` problems on which both sides have it."""

    measure: str
    n: int
    x_mean: float
    y_mean: float
    delta: float
    interval_low: float | None
    interval_high: float | None
    p: float | None
    p_holm: float | None
    family_size: int | None  # The tests over which `p_holm` is adjusted.
    method: str
    verdict: Verdict
    x_only: int  # Problems on which X did better.
    y_only: int
    n_x_problems: int  # Shared or not.
    n_y_problems: int
    n_x_runs: int  # On the shared problems.
    n_y_runs: int
    n_units: int  # Clusters, or else problems.
    lower_is_better: bool
    smallest_effect: float | None  # The margin of `equivalent`.


@dataclass(frozen=True)
class SliceDifference(Difference):
    slice_name: str
    slice_value: str
    p_slices_differ: float | None
    slices_differ: bool | None


@dataclass(frozen=True)
class SampleSize:
    """The problems that give 80% power for `smallest_effect`, if each is run so many times."""

    repeats: int
    n_needed: int


@dataclass(frozen=True)
class Disagreement:
    """A problem, with each side's mean over its runs."""

    problem_uid: str
    x_mean: float
    y_mean: float
    n_x_runs: int
    n_y_runs: int
    n_x_ungraded: int  # Of those runs. They count as wrong.
    n_y_ungraded: int
    y_did_better: bool
    slices: dict[str, str]


@dataclass(frozen=True)
class Setting:
    """Something that was not the same on both sides. None is a value that was not logged."""

    name: str
    x: str | None
    y: str | None


@dataclass(frozen=True)
class Conduct:
    """What one side's agents did, in all its runs of the benchmark."""

    messages: dict[str, int]  # Of each agent of the team.
    changes: Row | None  # Its corrections and collapses, from `debate_ledger`.
    vote: Row | None  # From `vote_comparisons`.


@dataclass(frozen=True)
class Corrected:
    """The difference once trusted grades correct the judge. With too few, it has no figures."""

    n_trusted: int  # Problems, on the side that has fewer.
    n_more_needed: int  # Clusters, or else problems.
    delta: float | None
    interval_low: float | None
    interval_high: float | None
    p: float | None
    p_holm: float | None
    family_size: int | None
    verdict: Verdict | None
    changes_verdict: bool | None  # An interval that is only wider does not.


@dataclass(frozen=True)
class BenchmarkResult(Difference):
    benchmark_id: str
    x_cell: Cell
    y_cell: Cell
    caveat: str | None
    pass_metrics: list[str]  # The logged scores that decide a pass.
    n_x_passes: int | None  # Of `n_x_runs`, if the measure is `pass`.
    n_y_passes: int | None
    n_x_short: int  # Shared problems that X ran less often than its most repeated one.
    n_y_short: int
    have_same_repeats: bool  # On each shared problem, the two have as many runs.
    n_x_lost_ungraded: int  # Problems on which X did worse, and has a run that was not graded.
    n_y_lost_ungraded: int
    n_score_only: int  # Problems that are left out of `pass`, since they have only scores.
    stored_verdict: Verdict  # As `comparisons` has it, where the family may be larger.
    stored_p_holm: float | None
    stored_family_size: int | None
    corrected: Corrected | None  # None without trusted grades.
    sample_sizes: list[SampleSize] = field(repr=False)  # Fewest repeats first.
    effort: list[Difference] = field(repr=False)
    other_scores: list[Difference] = field(repr=False)
    overturned_scores: dict[str, Verdict] = field(repr=False)  # Of those, by trusted grades.
    x_conduct: Conduct = field(repr=False)
    y_conduct: Conduct = field(repr=False)
    set_up: list[Setting] = field(repr=False)
    findings: list[Alarm] = field(repr=False)  # Those that warn, fail or were waived.
    slices: list[SliceDifference] = field(repr=False)
    disagreements: list[Disagreement] = field(repr=False)  # Largest gap first.

    @property
    def trusted(self) -> "BenchmarkResult | None":
        """The same with the corrected figures for the judge's, if there are enough grades."""
        if not (self.corrected and self.corrected.verdict):
            return None
        shared = vars(self.corrected).keys() & vars(self).keys()
        return replace(self, **{name: getattr(self.corrected, name) for name in shared})

    @property
    def is_overruled(self) -> bool:
        """Whether trusted grades give another verdict, and not just a wider interval."""
        return bool(self.corrected and self.corrected.changes_verdict)


@dataclass(frozen=True)
class LeftOut:
    """A benchmark of either side that could not be compared."""

    benchmark_id: str
    reason: str
    is_of_x: bool  # X has results there, so Y is untested on them.


@dataclass(frozen=True)
class Results:
    x: str  # Shortened, as every sentence has it.
    y: str
    whole_x: str
    whole_y: str
    benchmarks: list[BenchmarkResult]  # Never empty.
    left_out: list[LeftOut]
    is_simulated: bool
