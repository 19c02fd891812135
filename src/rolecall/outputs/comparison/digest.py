"""A comparison as a document, and as JSON."""

import json
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace

from rolecall.common.terminal import counted, listed
from rolecall.common.values import as_json_value
from rolecall.outputs import numbers, pairs
from rolecall.outputs.comparison import behaviour
from rolecall.outputs.comparison.cautions import with_names, worded_findings
from rolecall.outputs.comparison.corrected import beside_judge, corrections, with_corrected_verdicts
from rolecall.outputs.comparison.gate import Gate
from rolecall.outputs.document.model import (
    SIMULATED,
    Block,
    Command,
    Heading,
    Note,
    Table,
    Tone,
    Topic,
)
from rolecall.outputs.names import (
    MAX_NAME,
    on_benchmark,
    problem_handle,
    problem_labels,
    shortened,
    words,
)
from rolecall.warehouse.comparing.results import (
    BenchmarkResult,
    Difference,
    Disagreement,
    Results,
    Verdict,
)

MAX_BENCHMARKS = 12
MAX_LISTED = 2000  # Disagreements, on the HTML page.
MAX_LINES = 4  # Of a topic.
VERDICTS: tuple[Verdict, ...] = ("worse", "better", "equivalent", "inconclusive")
SPENDING = {
    "cost_usd": "${} vs ${}",
    "input_tokens": "{} vs {} input tokens",
    "output_tokens": "{} vs {} output tokens",
    "wall_time_s": "{} vs {} s",
    "actor_calls": "{} vs {} model calls",
}


def digest(
    results: Results,
    *,
    n_problems: int | None = 5,
    gate: Gate | None = None,
    read_as: Sequence[str] = (),
    arguments: Sequence[str] = (),
    is_whole: bool = False,
) -> list[Block]:
    """`arguments` name the two sides to `rolecall show`. Unless `is_whole`, it fits a screen."""
    short = dict(zip((results.x, results.y), shortened([results.x, results.y]), strict=True))
    results = replace(results, x=short[results.x], y=short[results.y])

    def renamed(sentences: Iterable[str]) -> list[str]:
        return [with_names(text, short) for text in sentences]

    ranked = sorted(results.benchmarks, key=lambda one: (VERDICTS.index(one.verdict), one.p or 0))
    only = None if ranked[1:] else ranked[0]
    limit = None if is_whole else MAX_LINES
    warnings = worded_findings(results, is_whole)
    left_out = _first(renamed(_left_out(results)), limit)
    judged = _result(results, only) if only else _table(results, ranked, is_whole)
    leading = with_corrected_verdicts(results)
    topics = [
        Topic("Systems", [f"{new} is {old}" for old, new in short.items() if new != old]),
        *beside_judge(results, Topic("Result", judged), _first(corrections(results), limit)),
        Topic("Why", _first(list(_stored_verdicts(results)), limit)),
        Topic("Needed", _first(list(_plans(results)), limit and 2)),
        Topic("Left out", left_out, "warning"),
        Topic("Also", _first(list(_other_scores(only)) if only else [], limit)),
        Topic("Cost", _first(list(_cost(results)), limit)),
        Topic("Conduct", _first(list(_behaviour(results)), limit)),
        Topic("Set-up", _first(_set_up(results), limit)),
        Topic("Warnings", renamed(warnings.values()), "warning"),
        Topic("Slices", _first(list(_slices(results)), limit)),
        Topic("Disagree", list(_disagreements(results, ranked, n_problems, arguments))),
        Topic("Read as", read_as),
        *([_gate(results, replace(gate, failures=renamed(gate.failures)))] if gate else []),
    ]
    verdicts = {result.verdict for result in leading.benchmarks}
    tone: Tone = "bad" if "worse" in verdicts else "good" if "better" in verdicts else "plain"
    alarms = [words(name) for name, status in warnings if status != "waived"]
    alarms += ["not everything was compared"] if left_out else []
    return [
        Heading(_verdict(leading), tone),
        *([Note(f"Take care: {listed(alarms, 4)}.", "warning")] if alarms else []),
        *([SIMULATED] if results.is_simulated else []),
        *(topic for topic in topics if topic.blocks),
    ]


def json_text(results: Results, n_problems: int | None) -> str:
    shared = {"x": results.x, "y": results.y, "is_simulated": results.is_simulated}
    rows = [
        {"benchmark_id": result.benchmark_id}
        | shared
        | asdict(replace(result, disagreements=result.disagreements[:n_problems]))
        for result in results.benchmarks
    ]
    return json.dumps(as_json_value(rows), indent=2)


def outcomes(measure: str, problem: Disagreement) -> tuple[str, str]:
    def outcome(value: float, n_runs: int, n_ungraded: int) -> str:
        if measure != "pass":
            return f"{value:,.6g}" if n_runs == 1 else f"{numbers.amount(value)} ({n_runs:,} runs)"
        if n_ungraded == n_runs:
            return "not graded"
        if n_runs == 1:
            return "passed" if value else "failed"
        remark = f", {n_ungraded:,} not graded" if n_ungraded else ""
        return f"passed {numbers.ratio(value * n_runs, n_runs)}{remark}"

    return (
        outcome(problem.x_mean, problem.n_x_runs, problem.n_x_ungraded),
        outcome(problem.y_mean, problem.n_y_runs, problem.n_y_ungraded),
    )


def show_command(
    results: Results, result: BenchmarkResult, problem: Disagreement, arguments: Sequence[str]
) -> str:
    has_choice = results.benchmarks[1:] or results.left_out
    place = ["--benchmark", result.benchmark_id] if has_choice else []
    return shlex.join(
        ["rolecall", "show", "--problem", problem_handle(problem.problem_uid), *arguments, *place]
    )


def _verdict(results: Results) -> str:
    first, *others = results.benchmarks
    if not others:
        return pairs.claim(vars(first), results.x, results.y, on_benchmark(first.benchmark_id))
    ranked = sorted(results.benchmarks, key=lambda result: VERDICTS.index(result.verdict))
    counts = Counter(pairs.verdict(vars(result)) for result in ranked)
    clauses = ", ".join(f"{verdict} on {n:,}" for verdict, n in counts.items())
    return f"On {len(ranked):,} benchmarks, {results.y} against {results.x}: {clauses}."


def _result(results: Results, result: BenchmarkResult) -> list[Block]:
    pair, rows = vars(result), []
    problems = counted(result.n, "problem")
    for side, count, mean in zip("xy", pairs.results(pair), pairs.means(pair), strict=True):
        name, n_runs = getattr(results, side), pair[f"n_{side}_runs"]
        if result.measure != "pass" or pair[f"n_{side}_short"]:
            # With unequal repeats, the share of runs that passed would be a second accuracy.
            value = f"{mean} passed" if result.measure == "pass" else f"{result.measure} {mean}"
            rows.append((name, value, f"mean of {counted(n_runs, 'run')} of {problems}"))
        else:
            runs = f"{numbers.ratio(pair[f'n_{side}_passes'], n_runs)} runs, on {problems}"
            rows.append((name, f"{count} passed", mean if pairs.has_counts(pair) else runs))
    unit = " points" if result.measure == "pass" else ""
    test = [f"{pairs.delta(pair)}{unit} ({pairs.interval(pair)})", pairs.p_value(pair)]
    if result.n_units < result.n:
        test.append(f"over {counted(result.n_units, 'cluster')}")
    if result.n_x_short or result.n_y_short:
        test.append("each problem weighs the same")
    if result.measure != "pass":
        test.append("lower is better" if result.lower_is_better else "taking higher as better")
    return [Table.written(["", "", ""], rows), ", ".join(test), *_pass_metrics([result])]


def _table(results: Results, ranked: Sequence[BenchmarkResult], is_whole: bool) -> list[Block]:
    shown = ranked if is_whole else ranked[:MAX_BENCHMARKS]
    measures = list(dict.fromkeys(result.measure for result in ranked))
    rows = [
        (
            pair["benchmark_id"] + (f" ({pair['measure']})" if measures[1:] else ""),
            " vs ".join(pairs.results(pair))
            + ("" if pairs.has_counts(pair) else f" of {pair['n']:,}"),
            f"{pairs.delta(pair)} ({pairs.span(pair)})",
            numbers.p(pair["p_holm"]),
            pairs.verdict(pair),
        )
        for pair in map(vars, shown)
    ]
    both = f"{results.x} vs {results.y}"
    key = [f"Results are {both}."] if len(both) > MAX_NAME else []
    header = ("benchmark", "results" if key else both, "difference (95%)", "p", "verdict")
    key.append(f"A difference is {results.y} less {results.x}.")
    n_tests = max(result.family_size or 1 for result in ranked)
    key.append(f"p is Holm-adjusted over {counted(n_tests, 'benchmark')}.")
    if measures != ["pass"] and not measures[1:]:
        key.append(f"The measure is {measures[0]}.")
    if len(shown) < len(ranked):
        key.append(f"--json has all {len(ranked):,}.")
    return [Table.written(header, rows), " ".join([*key, *_pass_metrics(ranked)])]


def _pass_metrics(results: Sequence[BenchmarkResult]) -> list[str]:
    passes = (result for result in results if result.measure == "pass")
    metrics = list(dict.fromkeys(name for result in passes for name in result.pass_metrics))
    return [f"A pass is by {listed([f'`{name}`' for name in metrics], 4)}."] if metrics else []


def _stored_verdicts(results: Results) -> Iterator[str]:
    for result in results.benchmarks:
        if result.stored_verdict != result.verdict:
            stored = vars(result) | {
                name: vars(result)[f"stored_{name}"]
                for name in ("verdict", "p_holm", "family_size")
            }
            yield (
                f"{_place(results, result)}The table `comparisons` says {pairs.verdict(stored)} "
                f"({pairs.p_value(stored)}). It adjusts for the other pairs of a benchmark; here "
                "the pair was named in advance, so only the benchmarks compared count."
            )


def _plans(results: Results) -> Iterator[str]:
    """What an inconclusive comparison would take."""
    for result in results.benchmarks:
        if result.verdict != "inconclusive":
            continue
        if result.smallest_effect is None:
            yield f"{_place(results, result)}Give {result.measure} a `range`, to get a sample size."
        elif sizes := [size for size in result.sample_sizes if size.n_needed]:
            chosen = {size.n_needed: size for size in reversed(sizes) if size.repeats in (1, 3, 10)}
            ways = " or ".join(
                f"{counted(size.n_needed, 'problem')} run "
                + ("once" if size.repeats == 1 else f"{size.repeats} times")
                for size in reversed(chosen.values() or sizes[:1])
            )
            margin = numbers.margin(result.measure, result.smallest_effect)
            yield f"{_place(results, result)}To find {margin} with 80% power takes {ways}."


def _left_out(results: Results) -> Iterator[str]:
    for reason in dict.fromkeys(left.reason for left in results.left_out):
        names = [left.benchmark_id for left in results.left_out if left.reason == reason]
        yield f"{listed(names, 6)}: {reason}."
    x, y = results.x, results.y
    for result in results.benchmarks:
        place = _place(results, result)
        lacks = "did not run" if result.measure == "pass" else f"has no {result.measure} for"
        for name, n_own, other in ((x, result.n_x_problems, y), (y, result.n_y_problems, x)):
            if n_own > result.n:
                problems = f"{n_own - result.n:,} of the {n_own:,} problems of {name}"
                yield f"{place}{other} {lacks} {problems}."
        # Runs that crash often leave no log, which flatters the repeats that remain.
        for name, n_short in ((x, result.n_x_short), (y, result.n_y_short)):
            if n_short:
                problems = f"{n_short:,} of {result.n:,} problems"
                yield f"{place}{name} has fewer runs of {problems} than of the rest."


def _other_scores(main: BenchmarkResult) -> Iterator[str]:
    """Less the score that decides the pass, which would only say the same again."""
    for score in main.other_scores:
        if _figures(score) != _figures(main):
            yield f"{score.measure}: {pairs.versus(vars(score))}, {pairs.verdict(vars(score))}."


def _figures(pair: Difference) -> tuple[float, ...]:
    return pair.n, pair.x_only, pair.y_only, round(pair.x_mean, 9), round(pair.y_mean, 9)


def _cost(results: Results) -> Iterator[str]:
    is_logged = any(result.measure in SPENDING for result in results.benchmarks)
    for result in results.benchmarks:
        spent = [
            SPENDING[cost.measure].format(numbers.amount(cost.x_mean), numbers.amount(cost.y_mean))
            + (f" ({cost.n:,} of {result.n:,} problems)" if cost.n < result.n else "")
            for cost in result.effort
            if cost.measure in SPENDING
        ]
        if spent:
            is_logged = True
            yield f"{_place(results, result)}Per run: {'; '.join(spent)}."
    if not is_logged:
        yield "Not logged on both sides."


def _behaviour(results: Results) -> Iterator[str]:
    for result in results.benchmarks:
        lines = behaviour.differences(result, results.x, results.y)
        yield from (_place(results, result) + line for line in lines)


def _set_up(results: Results) -> list[str]:
    settings = dict.fromkeys(setting for result in results.benchmarks for setting in result.set_up)
    lines = [f"{s.name}: {s.x or 'not logged'} vs {s.y or 'not logged'}" for s in settings]
    return lines or ["The logs show no difference."]


def _slices(results: Results) -> Iterator[str]:
    """A slice stands out if it has a verdict that the whole lacks, or the slices differ."""
    n_standing_out = 0
    for result in results.benchmarks:
        for part in sorted(result.slices, key=lambda s: (s.verdict == result.verdict, s.p or 0)):
            stands_out = part.slices_differ or part.verdict != result.verdict
            if part.verdict in ("better", "worse") and stands_out:
                n_standing_out += 1
                yield (
                    f"{_place(results, result)}{part.slice_name} = {part.slice_value}: "
                    f"{pairs.versus(vars(part))}, {part.verdict} "
                    f"({pairs.p_value(vars(part))}, exploratory)."
                )
    names = dict.fromkeys(part.slice_name for one in results.benchmarks for part in one.slices)
    if names and not n_standing_out:
        yield f"No {' or '.join([*names][:6])} stands out."


def _disagreements(
    results: Results, ranked: Sequence[BenchmarkResult], limit: int | None, arguments: Sequence[str]
) -> Iterator[Block]:
    x_only, y_only = sum(one.x_only for one in ranked), sum(one.y_only for one in ranked)
    problems = counted(sum(result.n for result in ranked), "problem")
    if not x_only + y_only:
        yield f"On none of {problems}."
        return
    yield (
        f"On {x_only + y_only:,} of {problems}: {results.x} did better on {x_only:,}, "
        f"{results.y} on {y_only:,}."
    )
    for name, n_lost, side in ((results.x, y_only, "x"), (results.y, x_only, "y")):
        if n := sum(vars(result)[f"n_{side}_lost_ungraded"] for result in ranked):
            yield f"{name} was not graded on {n:,} of the {n_lost:,} that it lost."
    shown = [(one, problem) for one in ranked for problem in one.disagreements[:limit]][:limit]
    if not shown:
        return
    labels = problem_labels([problem.problem_uid for _, problem in shown])
    rows = [
        (_place(results, result) + labels[problem.problem_uid], *outcomes(result.measure, problem))
        for result, problem in shown
    ]
    yield Table.written(("problem", results.x, results.y), rows)
    if arguments:
        yield Command(show_command(results, *shown[0], arguments))


def _gate(results: Results, gate: Gate) -> Topic:
    if gate.failures:
        failures = _first(gate.failures, MAX_BENCHMARKS)
        return Topic("Gate", [f"FAILED: {failure}" for failure in failures], "bad")
    reason = f"{results.y} is not shown to be worse"
    if gate.margin is not None:
        margin = numbers.margin(results.benchmarks[0].measure, gate.margin)
        reason = f"a loss of more than {margin} is ruled out"
    return Topic("Gate", [f"Passed: {reason}."], "good")


def _place(results: Results, result: BenchmarkResult) -> str:
    return f"{result.benchmark_id}: " if results.benchmarks[1:] else ""


def _first(lines: Sequence[str], limit: int | None) -> Sequence[str]:
    if limit is None or len(lines) <= limit + 1:
        return lines
    return [*lines[:limit], f"{len(lines) - limit:,} more, which --json and --html have."]
