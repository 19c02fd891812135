"""A comparison as a document, and as JSON: the verdict, its figures and where the two disagree."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rolecall.common.terminal import MAX_NAME, counted, listed
from rolecall.common.values import as_json_value
from rolecall.outputs import numbers, pairs
from rolecall.outputs.comparison import remarks
from rolecall.outputs.comparison.gate import Gate
from rolecall.outputs.document.model import SIMULATED, Command, Heading, Note, Plain, Table, Topic
from rolecall.outputs.names import problem_handle, problem_labels, words
from rolecall.warehouse.comparing.results import BenchmarkResult, Disagreement, Results, Verdict
from rolecall.warehouse.comparing.sides import on_benchmark
from rolecall.warehouse.findings import Alarm
from rolecall.warehouse.rows import Row

MAX_BENCHMARKS = 12
MAX_LISTED = 2000  # Disagreements, on the HTML page.
MAX_LINES = 4  # Of a topic.
MAX_WARNINGS = 3  # The checks after these are only named.
VERDICTS: tuple[Verdict, ...] = ("worse", "better", "equivalent", "inconclusive")


def digest(
    results: Results,
    *,
    n_problems: int | None = 5,
    gate: Gate | None = None,
    read_as: Sequence[str] = (),
    arguments: Sequence[str] = (),
    is_whole: bool = False,
) -> list[Plain]:
    """`arguments` name the two sides to `rolecall show`. Unless `is_whole`, it fits a screen."""

    def topic(label: str, lines: Sequence[str], limit: int = MAX_LINES) -> Topic:
        return Topic(label, lines if is_whole else _first(lines, limit))

    ranked = sorted(results.benchmarks, key=lambda one: (VERDICTS.index(one.verdict), one.p or 0))
    only = None if ranked[1:] else ranked[0]
    judged = Topic("Result", _result(results, only) if only else _table(results, ranked, is_whole))
    # Where trusted grades overrule the judge, they come first, and they give the heading.
    overruled = sorted(results.benchmarks, key=lambda result: not result.is_overruled)
    leading = [(one.is_overruled and one.trusted) or one for one in overruled]
    figures = [judged]
    if corrections := remarks.of_each(replace(results, benchmarks=overruled), remarks.corrected):
        figures = [replace(judged, label="By judge")]
        figures.insert(0 if overruled[0].is_overruled else 1, topic("Corrected", corrections))
    warnings, left_out = remarks.warnings(results, is_whole), remarks.left_out(results)
    names = (results.x, results.whole_x), (results.y, results.whole_y)
    topics = [
        Topic("Systems", [f"{short} is {whole}" for short, whole in names if short != whole]),
        *figures,
        topic("Why", remarks.of_each(results, remarks.stored_verdict)),
        topic("Needed", remarks.of_each(results, remarks.plan), 2),
        replace(topic("Left out", left_out), tone="warning"),
        topic("Also", list(remarks.other_scores(only)) if only else []),
        topic("Cost", remarks.cost(results)),
        topic("Conduct", remarks.of_each(results, remarks.conduct)),
        topic("Set-up", remarks.set_up(results)),
        Topic("Warnings", _gravest(warnings, is_whole), "warning"),
        topic("Slices", remarks.slices(results)),
        Topic("Disagree", list(_disagreements(results, ranked, n_problems, arguments))),
        Topic("Read as", read_as),
        *([_gate(results, gate)] if gate else []),
    ]
    alarms = [words(alarm.check_name) for alarm, _ in warnings if alarm.status != "waived"]
    alarms += ["not everything was compared"] if left_out else []
    return [
        _verdict(leading, results.x, results.y),
        *([Note(f"Take care: {listed(alarms, 4)}.", "warning")] if alarms else []),
        *([SIMULATED] if results.is_simulated else []),
        *(topic for topic in topics if topic.blocks),
    ]


def json_text(results: Results, n_problems: int | None) -> str:
    shared = {"x": results.whole_x, "y": results.whole_y, "is_simulated": results.is_simulated}
    rows: list[Row] = [
        {"benchmark_id": result.benchmark_id}
        | shared
        | as_json_value(replace(result, disagreements=result.disagreements[:n_problems]))
        for result in results.benchmarks
    ]
    for finding in (finding for row in rows for finding in row["findings"]):
        del finding["summary_template"], finding["message_template"]
    return json.dumps(rows, indent=2)


def outcomes(measure: str, problem: Disagreement) -> tuple[str, str]:
    def outcome(value: float, n_runs: int, n_ungraded: int) -> str:
        if measure != "pass":
            mean = numbers.apart(measure, problem.x_mean, problem.y_mean)(measure, value)
            return numbers.fine(value) if n_runs == 1 else f"{mean} ({n_runs:,} runs)"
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


def _verdict(benchmarks: Sequence[BenchmarkResult], x: str, y: str) -> Heading:
    first, *others = ranked = sorted(benchmarks, key=lambda result: VERDICTS.index(result.verdict))
    text = pairs.claim(vars(first), x, y, on_benchmark(first.benchmark_id))
    if others:
        counts = Counter(pairs.verdict(vars(result)) for result in ranked)
        clauses = ", ".join(f"{verdict} on {n:,}" for verdict, n in counts.items())
        text = f"On {len(ranked):,} benchmarks, {y} against {x}: {clauses}."
    worst = first.verdict
    return Heading(text, "bad" if worst == "worse" else "good" if worst == "better" else "plain")


def _result(results: Results, result: BenchmarkResult) -> list[Plain]:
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
    test = [pairs.estimate(pair), pairs.p_value(pair)]
    if result.n_units < result.n:
        test.append(f"over {counted(result.n_units, 'cluster')}")
    if result.n_x_short or result.n_y_short:
        test.append("each problem weighs the same")
    if result.measure != "pass":
        test.append(_direction(result))
    table = Table.written(["", "", ""], rows)
    return [table, ", ".join(test), *_pass_metrics([result]), *pairs.against_interval(pair)]


def _table(results: Results, ranked: Sequence[BenchmarkResult], is_whole: bool) -> list[Plain]:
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
    directions = {one.measure: _direction(one) for one in ranked if one.measure != "pass"}
    if directions:
        scores = listed([f"{measure} ({way})" for measure, way in directions.items()], 4)
        key.append(f"Scores: {scores}." if measures[1:] else f"The measure is {scores}.")
    if len(shown) < len(ranked):
        key.append(f"--json has all {len(ranked):,}.")
    reasons = dict.fromkeys(text for one in shown for text in pairs.against_interval(vars(one)))
    return [Table.written(header, rows), " ".join([*key, *_pass_metrics(ranked)]), *reasons]


def _direction(result: BenchmarkResult) -> str:
    return "lower is better" if result.lower_is_better else "taking higher as better"


def _pass_metrics(results: Sequence[BenchmarkResult]) -> list[str]:
    passes = (result for result in results if result.measure == "pass")
    metrics = list(dict.fromkeys(name for result in passes for name in result.pass_metrics))
    return [f"A pass is by {listed([f'`{name}`' for name in metrics], 4)}."] if metrics else []


def _gravest(warnings: Sequence[tuple[Alarm, str]], is_whole: bool) -> list[str]:
    lines, rest = [text for _, text in warnings], warnings[MAX_WARNINGS:]
    if is_whole or not rest[1:]:
        return lines
    names = ", ".join(dict.fromkeys(alarm.check_name for alarm, _ in rest))
    return [*lines[:MAX_WARNINGS], f"Also {names}. --json and --html have their words."]


def _disagreements(
    results: Results, ranked: Sequence[BenchmarkResult], limit: int | None, arguments: Sequence[str]
) -> Iterator[Plain]:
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
        (remarks.place(results, one) + labels[problem.problem_uid], *outcomes(one.measure, problem))
        for one, problem in shown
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


def _first(lines: Sequence[str], limit: int) -> Sequence[str]:
    if len(lines) <= limit + 1:
        return lines
    return [*lines[:limit], f"{len(lines) - limit:,} more, which --json and --html have."]
