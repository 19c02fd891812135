"""A comparison in words, once, for the terminal, Markdown and HTML to lay out."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rolecall.common.terminal import counted, listed
from rolecall.outputs import measures
from rolecall.outputs.comparison import numbers
from rolecall.outputs.comparison.blocks import Block, Command, Digest, Line, Table
from rolecall.outputs.comparison.gate import Gate
from rolecall.warehouse.comparing.results import BenchmarkResult, Difference, Results, Verdict
from rolecall.warehouse.comparing.touching import is_reversed
from rolecall.warehouse.findings import Finding, split_sentences, without_echoes

MAX_BENCHMARKS = 12
MAX_LISTED = 2000  # Disagreements, on the HTML page.
MAX_LINES = 4  # Of a block.
MAX_WHOLE_WARNINGS = 2  # With more, each is cut to its first sentence.
MAX_NAME = 32  # Longer ones, as tools give their files, would bury the figures.
LEVEL = 0.05
VERDICTS: tuple[Verdict, ...] = ("worse", "better", "equivalent", "inconclusive")


def digest(
    results: Results,
    *,
    n_problems: int | None = 5,
    gate: Gate | None = None,
    read_as: Sequence[str] = (),
    arguments: Sequence[str] = (),
    is_whole: bool = False,
) -> Digest:
    """`arguments` name the two sides to `rolecall show`. Unless `is_whole`, it fits a screen."""
    names: list[Line] = []
    if max(len(results.x), len(results.y)) > MAX_NAME:
        names = [f"X is {results.x}", f"Y is {results.y}"]
        results = replace(results, x="X", y="Y")
    ranked = sorted(results.benchmarks, key=lambda it: (VERDICTS.index(it.verdict), it.p or 0))
    only = None if ranked[1:] else ranked[0]
    limit = None if is_whole else MAX_LINES
    warnings = _warnings(results, is_whole)
    left_out = _first(list(_left_out(results)), limit)
    blocks = [
        Block("Systems", names),
        Block("Result", _result(results, only) if only else _table(results, ranked, is_whole)),
        Block("Left out", left_out, "warning"),
        Block("Also", _first(list(_other_scores(only)) if only else [], limit)),
        Block("Cost", _first(list(_cost(results)), limit)),
        Block("Set-up", _first(_set_up(results), limit)),
        Block("Warnings", [*warnings.values()], "warning"),
        Block("Slices", _first(list(_slices(results)), limit)),
        Block("Disagree", list(_disagreements(results, ranked, n_problems, arguments))),
        Block("Read as", [*read_as]),
        *([_gate(results, gate)] if gate else []),
    ]
    verdicts = {it.verdict for it in ranked}
    alarms = [name.replace("_", " ") for name, status in warnings if status != "waived"]
    alarms += ["not everything was compared"] * bool(left_out)
    return Digest(
        _verdict(results, only) if only else _verdicts(results),
        "bad" if "worse" in verdicts else "good" if "better" in verdicts else "plain",
        f"Take care: {listed(alarms, 4)}." if alarms else None,
        [block for block in blocks if block.lines],
        results.is_simulated,
    )


def _verdict(results: Results, it: BenchmarkResult) -> str:
    x, y, where = results.x, results.y, numbers.on_benchmark(it.benchmark_id)
    claim = {
        "better": f"{y} is better than {x}{where}",
        "worse": f"{y} is worse than {x}{where}",
        "equivalent": f"{y} is as good as {x}{where}, to within "
        + numbers.size(it.measure, it.smallest_effect or 0),
        "inconclusive": f"These runs cannot tell whether {y} is better or worse than {x}{where}",
    }[it.verdict]
    return f"{claim}{'' if it.measure == 'pass' else f', by {it.measure}'}."


def _verdicts(results: Results) -> str:
    counts = Counter(it.verdict for it in results.benchmarks)
    clauses = ", ".join(f"{it} on {counts[it]:,}" for it in VERDICTS if counts[it])
    return f"On {len(results.benchmarks):,} benchmarks, {results.y} against {results.x}: {clauses}."


def _result(results: Results, it: BenchmarkResult) -> list[Line]:
    rows: list[tuple[str, ...]] = []
    sides = ((results.x, it.n_x_runs, it.n_x_passes), (results.y, it.n_y_runs, it.n_y_passes))
    for (name, n_runs, n_passes), result, mean in zip(
        sides, numbers.results(it), numbers.means(it), strict=True
    ):
        over = f"{counted(n_runs, 'run')} of {counted(it.n, 'problem')}"
        if it.measure != "pass":
            rows.append((name, f"{it.measure} {mean}", f"mean of {over}"))
        else:
            counts = f"{n_passes:,}/{n_runs:,} runs, on {counted(it.n, 'problem')}"
            rows.append((name, f"{result} passed", counts if result == mean else mean))
    notes = [f"over {counted(it.n_units, 'cluster')}"] * (it.n_units < it.n)
    notes += ["each problem weighs the same"] * bool(it.n_x_short or it.n_y_short)
    if it.measure != "pass":
        notes.append("lower is better" if it.lower_is_better else "taking higher as better")
    test = ", ".join(
        [f"{numbers.delta(it)} ({numbers.interval(it)})", measures.p_value(it.p), *notes]
    )
    return [Table(rows, ("system", "result", ""), needs_head=False), test]


def _table(results: Results, ranked: Sequence[BenchmarkResult], is_whole: bool) -> list[Line]:
    shown = ranked if is_whole else ranked[:MAX_BENCHMARKS]
    names = list(dict.fromkeys(it.measure for it in ranked))
    rows: list[tuple[str, ...]] = [
        (
            it.benchmark_id + (f" ({it.measure})" if names[1:] else ""),
            *(f"{r} of {it.n:,}" if "/" not in r else r for r in numbers.results(it)),
            f"{measures.delta(it.measure, it.delta)} ({numbers.span(it) or 'no interval'})",
            measures.p_value(it.p_holm).removeprefix("p ").replace("= ", "").replace("< ", "<"),
            it.verdict,
        )
        for it in shown
    ]
    head = ("benchmark", "X", "Y", "Y less X (95%)", "p", "verdict")
    key = f"X is {results.x}, Y is {results.y}; " * ((results.x, results.y) != ("X", "Y"))
    key += "p is Holm-adjusted over the benchmarks."
    key += f" The measure is {names[0]}." * (names != ["pass"] and not names[1:])
    key += f" --json has all {len(ranked):,}." * (len(shown) < len(ranked))
    return [Table(rows, head), key]


def _left_out(results: Results) -> Iterator[str]:
    for reason in dict.fromkeys(it.reason for it in results.left_out):
        names = [it.benchmark_id for it in results.left_out if it.reason == reason]
        yield f"{listed(names, 6)}: {reason}."
    for it in results.benchmarks:
        sides = ((results.x, it.n_x_problems, results.y), (results.y, it.n_y_problems, results.x))
        for name, n_own, other in sides:
            if n_own > it.n:
                lacks = "did not run" if it.measure == "pass" else f"has no {it.measure} for"
                problems = f"{n_own - it.n:,} of the {n_own:,} problems of {name}"
                yield f"{_place(results, it)}{other} {lacks} {problems}."
        # Runs that crash often leave no log, which flatters the repeats that remain.
        for name, n_short in ((results.x, it.n_x_short), (results.y, it.n_y_short)):
            if n_short:
                problems = f"{n_short:,} of {it.n:,} problems"
                yield f"{_place(results, it)}{name} has fewer runs of {problems} than of the rest."


def _other_scores(main: BenchmarkResult) -> Iterator[str]:
    """Less the score that decides the pass, which would only say the same again."""
    for it in main.other_scores:
        if _figures(it) != _figures(main):
            x, y = numbers.results(it)
            yield f"{it.measure}: {x} vs {y} on {counted(it.n, 'problem')}, {it.verdict}."


def _figures(it: Difference) -> tuple[float, ...]:
    return it.n, it.x_only, it.y_only, round(it.x_mean, 9), round(it.y_mean, 9)


def _cost(results: Results) -> Iterator[str]:
    for it in results.benchmarks:
        spent = []
        for cost in it.effort:
            x, y = measures.amount(cost.x_mean), measures.amount(cost.y_mean)
            both = f"{x} vs {'$' * (cost.measure == 'cost_usd')}{y}"
            partly = f" ({cost.n:,} of {it.n:,} problems)" * (cost.n < it.n)
            spent.append(numbers.UNITS[cost.measure].format(both) + partly)
        if spent:
            yield f"{_place(results, it)}Per run: {'; '.join(spent)}."
    if not any(it.effort or it.measure in numbers.UNITS for it in results.benchmarks):
        yield "Not logged on both sides."


def _set_up(results: Results) -> list[str]:
    settings = dict.fromkeys(setting for it in results.benchmarks for setting in it.set_up)
    return [f"{it.name}: {it.x or 'not logged'} vs {it.y or 'not logged'}" for it in settings] or [
        "The logs show no difference."
    ]


def _warnings(results: Results, is_whole: bool) -> dict[tuple[str, str], str]:
    """One for each check and status, worst first."""
    found: dict[tuple[str, str], dict[Finding, BenchmarkResult]] = {}
    for it in results.benchmarks:
        for finding in without_echoes(it.findings):
            found.setdefault((finding.check_name, finding.status), {}).setdefault(finding, it)
    worded = {}
    for (name, status), group in found.items():
        finding, it = next(iter(group.items()))
        text = finding.message
        if status == "waived":
            text = f"waived, because: {finding.waiver_reason}"
        elif len(found) > MAX_WHOLE_WARNINGS and not is_whole:
            text = split_sentences(text)[0]
        more = [f"{len(group) - 1:,} more like it"] * (len(group) > 1)
        scope = [*_scope(results, it, finding), *more]
        worded[name, status] = name + f" ({', '.join(scope)})" * bool(scope) + f": {text}"
    return worded


def _scope(results: Results, it: BenchmarkResult, finding: Finding) -> Iterator[str]:
    """What the message leaves to the columns beside it."""
    if finding.benchmark_id and results.benchmarks[1:]:
        yield finding.benchmark_id
    if is_reversed(finding, it.x_cell, it.y_cell):
        yield f"as {results.y} vs {results.x}"
    elif finding.arm and not finding.vs_arm:
        scope = (finding.collection, finding.actor_model, finding.arm)
        for name, cell in ((results.x, it.x_cell), (results.y, it.y_cell)):
            if scope == (cell.collection, cell.actor_model, cell.arm):
                yield name


def _slices(results: Results) -> Iterator[str]:
    """A slice stands out if it has a verdict that the whole lacks, or the slices differ."""
    n_standing_out = 0
    for it in results.benchmarks:
        for part in sorted(it.slices, key=lambda part: (part.verdict == it.verdict, part.p or 0)):
            differ = part.p_slices_differ is not None and part.p_slices_differ < LEVEL
            if part.verdict in ("better", "worse") and (differ or part.verdict != it.verdict):
                n_standing_out += 1
                x, y = numbers.results(part)
                yield (
                    f"{_place(results, it)}{part.slice_name} = {part.slice_value}: {x} vs {y}"
                    + f" on {counted(part.n, 'problem')}" * ("/" not in x)
                    + f", {part.verdict} ({measures.p_value(part.p_holm)}, exploratory)."
                )
    names = dict.fromkeys(part.slice_name for it in results.benchmarks for part in it.slices)
    if names and not n_standing_out:
        yield f"No {' or '.join([*names][:6])} stands out."


def _disagreements(
    results: Results, ranked: Sequence[BenchmarkResult], limit: int | None, arguments: Sequence[str]
) -> Iterator[Line]:
    x_only, y_only = sum(it.x_only for it in ranked), sum(it.y_only for it in ranked)
    problems = counted(sum(it.n for it in ranked), "problem")
    if not x_only + y_only:
        yield f"On none of {problems}."
        return
    yield (
        f"On {x_only + y_only:,} of {problems}: {results.x} did better on {x_only:,}, "
        f"{results.y} on {y_only:,}."
    )
    shown = [(it, problem) for it in ranked for problem in it.disagreements[:limit]][:limit]
    if not shown:
        return
    rows: list[tuple[str, ...]] = [
        (
            _place(results, it) + problem.problem_uid,
            numbers.on_problem(it.measure, problem.x_mean, problem.n_x_runs),
            numbers.on_problem(it.measure, problem.y_mean, problem.n_y_runs),
        )
        for it, problem in shown
    ]
    yield Table(rows, ("problem", results.x, results.y))
    if arguments:
        it, problem = shown[0]
        place = ["--benchmark", it.benchmark_id] * bool(ranked[1:] or results.left_out)
        yield Command(
            shlex.join(["rolecall", "show", "--problem", problem.problem_uid, *arguments, *place])
        )


def _gate(results: Results, gate: Gate) -> Block:
    if gate.failures:
        return Block(
            "Gate", [f"FAILED: {it}" for it in _first(gate.failures, MAX_BENCHMARKS)], "bad"
        )
    reason = f"{results.y} is not shown to be worse"
    if gate.margin is not None:
        margin = numbers.size(results.benchmarks[0].measure, gate.margin)
        reason = f"a loss of more than {margin} is ruled out"
    return Block("Gate", [f"Passed: {reason}."], "good")


def _place(results: Results, it: BenchmarkResult) -> str:
    return f"{it.benchmark_id}: " if results.benchmarks[1:] else ""


def _first(lines: Sequence[str], limit: int | None) -> list[Line]:
    if limit is None or len(lines) <= limit + 1:
        return [*lines]
    return [*lines[:limit], f"{len(lines) - limit:,} more, which --json and --html have."]
