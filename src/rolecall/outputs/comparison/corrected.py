"""What trusted grades make of a comparison that a judge graded."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rolecall.common.terminal import counted
from rolecall.outputs import pairs
from rolecall.outputs.document.model import Topic
from rolecall.warehouse.comparing.results import BenchmarkResult, Results


def overrules(result: BenchmarkResult) -> bool:
    corrected = result.corrected
    if not corrected or corrected.verdict in (None, result.verdict):
        return False
    return corrected.verdict != "inconclusive" or bool(corrected.changes_verdict)


def with_corrected_verdicts(results: Results) -> Results:
    """For the heading: where the two verdicts differ, the trusted one leads."""
    benchmarks = [
        replace(result, verdict=result.corrected.verdict)
        if result.corrected and result.corrected.verdict and overrules(result)
        else result
        for result in results.benchmarks
    ]
    return replace(results, benchmarks=benchmarks)


def corrections(results: Results) -> list[str]:
    """A line for each benchmark with trusted grades, those that overrule the judge first."""
    ranked = sorted(results.benchmarks, key=lambda result: not overrules(result))
    return [
        f"{result.benchmark_id}: {text}" if ranked[1:] else text
        for result in ranked
        if (text := " ".join(_sentences(result)))
    ]


def beside_judge(results: Results, judged: Topic, lines: Sequence[str]) -> list[Topic]:
    """The judge's result and the corrected one, which comes first if they disagree."""
    if not lines:
        return [judged]
    topics = [replace(judged, label="By judge"), Topic("Corrected", lines)]
    return topics[::-1] if any(map(overrules, results.benchmarks)) else topics


def _sentences(result: BenchmarkResult) -> Iterator[str]:
    if not (corrected := result.corrected):
        return
    if corrected.verdict is None:
        unit = "cluster" if result.n_units < result.n else "problem"
        more = counted(corrected.n_more_needed, f"more {unit}")
        yield f"Not yet: that takes trusted grades for {more}, on both sides."
        return
    pair = vars(result) | vars(corrected)
    points = " points" if result.measure == "pass" else ""
    yield (
        f"{pairs.delta(pair)}{points} ({pairs.interval(pair)}), {pairs.p_value(pair)}: "
        f"{pairs.verdict(pair)}, by trusted grades of {corrected.n_trusted:,} of "
        f"{counted(result.n, 'problem')}."
    )
    if overrules(result):
        yield f"The judge alone says {pairs.verdict(vars(result))}."
