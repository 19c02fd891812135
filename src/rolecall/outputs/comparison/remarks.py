"""What a comparison says beside its result: a sentence or a few on each topic."""

from collections.abc import Callable, Iterable, Iterator

from rolecall.common.groups import grouped, keyed
from rolecall.common.terminal import counted, listed
from rolecall.outputs import numbers, pairs
from rolecall.warehouse.comparing.results import BenchmarkResult, Conduct, Difference, Results
from rolecall.warehouse.findings import Alarm
from rolecall.warehouse.rows import Row

MAX_WHOLE_WARNINGS = 2  # With more, each is cut to its summary.
SPENDING = {
    "cost_usd": "${} vs ${}",
    "input_tokens": "{} vs {} input tokens",
    "output_tokens": "{} vs {} output tokens",
    "wall_time_s": "{} vs {} s",
    "actor_calls": "{} vs {} model calls",
}
HABITS = {"tool_calls": "Tool calls a run", "tool_errors": "Tool errors a run", "loops": "Looped"}
MIN_GAP = 0.1  # Between shares that are only described. What has a test goes by that.
EVEN = 0.8  # Agents talk about evenly if the quietest says this much of what the busiest does.
MAX_SPEAKERS = 3


def of_each(
    results: Results, topic: Callable[[BenchmarkResult, str, str], Iterable[str]]
) -> list[str]:
    """A topic is given one benchmark's result and the names of X and Y."""
    return [
        place(results, result) + sentence
        for result in results.benchmarks
        for sentence in topic(result, results.x, results.y)
    ]


def place(results: Results, result: BenchmarkResult) -> str:
    return f"{result.benchmark_id}: " if results.benchmarks[1:] else ""


def corrected(result: BenchmarkResult, *_: str) -> Iterator[str]:
    """What trusted grades make of a comparison that a judge graded."""
    if result.corrected and result.trusted:
        pair = vars(result.trusted)
        judged = f" The judge alone says {pairs.verdict(vars(result))}."
        yield (
            f"{pairs.estimate(pair)}, {pairs.p_value(pair)}: {pairs.verdict(pair)}, by trusted "
            f"grades of {result.corrected.n_trusted:,} of {counted(result.n, 'problem')}."
            + (judged if result.is_overruled else "")
        )
    elif result.corrected:
        unit = "cluster" if result.n_units < result.n else "problem"
        more = counted(result.corrected.n_more_needed, f"more {unit}")
        yield f"Not yet: that takes trusted grades for {more}, on both sides."


def stored_verdict(result: BenchmarkResult, *_: str) -> Iterator[str]:
    if result.stored_verdict != result.verdict:
        names = ("verdict", "p_holm", "family_size")
        stored = vars(result) | {name: vars(result)[f"stored_{name}"] for name in names}
        yield (
            f"The table `comparisons` says {pairs.verdict(stored)} ({pairs.p_value(stored)}). It "
            "adjusts for the other pairs of a benchmark; here the pair was named in advance, so "
            "only the benchmarks compared count."
        )


def plan(result: BenchmarkResult, *_: str) -> Iterator[str]:
    """What an inconclusive comparison would take."""
    if result.verdict != "inconclusive":
        return
    if result.smallest_effect is None:
        yield f"Give {result.measure} a `range`, to get a sample size."
    elif sizes := [size for size in result.sample_sizes if size.n_needed]:
        chosen = {size.n_needed: size for size in reversed(sizes) if size.repeats in (1, 3, 10)}
        ways = " or ".join(
            f"{counted(size.n_needed, 'problem')} run "
            + ("once" if size.repeats == 1 else f"{size.repeats} times")
            for size in reversed(chosen.values() or sizes[:1])
        )
        margin = numbers.margin(result.measure, result.smallest_effect)
        yield f"To find {margin} with 80% power takes {ways}."


def left_out(results: Results) -> list[str]:
    benchmarks = [
        f"{listed([left.benchmark_id for left in alike], 6)}: {reason}."
        for reason, alike in keyed(results.left_out, lambda left: left.reason).items()
    ]
    return benchmarks + of_each(results, _missing_runs)


def _missing_runs(result: BenchmarkResult, x: str, y: str) -> Iterator[str]:
    lacks = "logged no run of" if result.measure == "pass" else f"has no {result.measure} for"
    for name, n_own, other in ((x, result.n_x_problems, y), (y, result.n_y_problems, x)):
        if n_own > result.n:
            yield f"{other} {lacks} {n_own - result.n:,} of the {n_own:,} problems of {name}."
    if n := result.n_score_only:
        yield f"{counted(n, 'more problem')} had a score, but no pass or fail."
    # Runs that crash often leave no log, which flatters the repeats that remain.
    for name, n_short in ((x, result.n_x_short), (y, result.n_y_short)):
        if n_short and not result.have_same_repeats:
            yield f"{name} is short of repeats on {n_short:,} of {result.n:,} problems."


def other_scores(main: BenchmarkResult) -> Iterator[str]:
    """Less the score that decides the pass, which would only say the same again."""
    for score in main.other_scores:
        if _figures(score) != _figures(main):
            pair, trusted = vars(score), main.overturned_scores.get(score.measure)
            remark = f" by the judge, but {trusted} by trusted grades" if trusted else ""
            yield f"{score.measure}: {pairs.versus(pair)}, {pairs.verdict(pair)}{remark}."


def _figures(pair: Difference) -> tuple[float, ...]:
    return pair.n, pair.x_only, pair.y_only, round(pair.x_mean, 9), round(pair.y_mean, 9)


def cost(results: Results) -> list[str]:
    lines = of_each(results, _spending)
    is_logged = lines or any(result.measure in SPENDING for result in results.benchmarks)
    return lines if is_logged else ["Not logged on both sides."]


def _spending(result: BenchmarkResult, *_: str) -> list[str]:
    spent = [
        SPENDING[effort.measure].format(*map(numbers.amount, (effort.x_mean, effort.y_mean)))
        + (f" ({effort.n:,} of {result.n:,} problems)" if effort.n < result.n else "")
        for effort in result.effort
        if effort.measure in SPENDING
    ]
    return [f"Per run: {'; '.join(spent)}."] if spent else []


def conduct(result: BenchmarkResult, x: str, y: str) -> Iterator[str]:
    """A line for each way in which the two behaved differently."""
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


def _change_rates(side: Conduct) -> dict[str, float]:
    counts = side.changes or {}
    bases = {"n_corrections": "n_initially_wrong", "n_collapses": "n_initially_right"}
    return {name: counts[name] / counts[base] for name, base in bases.items() if counts.get(base)}


def _vote(name: str, vote: Row) -> str:
    means = " vs ".join(numbers.rate(vote[mean]) for mean in ("team_mean", "vote_mean"))
    calls = numbers.count(vote["team_calls"])
    size = f"up to {vote['k']}" if vote["n_short"] else vote["k"]
    gaps = ", with some of its runs left out" if "left out" in (vote["caveat"] or "") else ""
    return (
        f"{name}, at {calls} calls a run, against a plain vote of {size}: "
        f"{vote['verdict']}, {means} on {counted(vote['n'], 'problem')}{gaps}."
    )


def _shares(side: Conduct) -> dict[str, float]:
    total = sum(side.messages.values())
    return {agent: n / total for agent, n in side.messages.items()}


def _talk(name: str, side: Conduct) -> str:
    ranked = sorted(_shares(side).items(), key=lambda s: -s[1])
    total = counted(sum(side.messages.values()), "message")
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


def set_up(results: Results) -> list[str]:
    settings = dict.fromkeys(setting for result in results.benchmarks for setting in result.set_up)
    lines = [f"{s.name}: {s.x or 'not logged'} vs {s.y or 'not logged'}" for s in settings]
    return lines or ["No difference in the settings that were read."]


def slices(results: Results) -> list[str]:
    names = dict.fromkeys(part.slice_name for one in results.benchmarks for part in one.slices)
    none = [f"No {' or '.join([*names][:6])} stands out."] if names else []
    return of_each(results, _standing_out) or none


def _standing_out(result: BenchmarkResult, *_: str) -> Iterator[str]:
    """A slice stands out if it has a verdict that the whole lacks, or the slices differ."""
    for part in sorted(result.slices, key=lambda s: (s.verdict == result.verdict, s.p or 0)):
        stands_out = part.slices_differ or part.verdict != result.verdict
        if part.verdict in ("better", "worse") and stands_out:
            yield (
                f"{part.slice_name} = {part.slice_value}: {pairs.versus(vars(part))}, "
                f"{part.verdict} ({pairs.p_value(vars(part))}, exploratory)."
            )


def warnings(results: Results, is_whole: bool) -> list[tuple[Alarm, str]]:
    """The audit's worst finding of each check and status, with its words for this pair."""
    places: dict[Alarm, BenchmarkResult] = {}
    for result in results.benchmarks:
        places |= {a: result for a in result.findings if not (a.is_echo or a in places)}
    groups, worded = grouped(places, lambda alarm: (alarm.check_name, alarm.status)), []
    for alarm, *others in groups:
        result = places[alarm]
        names = {result.x_cell.cell_id: results.x, result.y_cell.cell_id: results.y}
        sides = [names[cell] for cell in alarm.cell_ids]
        text, template = alarm.message, alarm.message_template
        if len(groups) > MAX_WHOLE_WARNINGS and not is_whole:
            text, template = alarm.summary, alarm.summary_template
        if alarm.status == "waived":
            text = f"waived, because: {alarm.waiver_reason}"
        elif template and sides[1:]:
            text = template.format(x=sides[0], y=sides[1])
        # What the words leave to the columns beside them.
        scope = [alarm.benchmark_id] if alarm.benchmark_id and results.benchmarks[1:] else []
        if alarm.vs_arm is not None and sides == [results.y, results.x]:
            scope.append(f"as {results.y} vs {results.x}")
        elif alarm.arm and not alarm.vs_arm:
            scope.append(results.x if results.x in sides else results.y)
        scope += [f"{len(others):,} more like it"] if others else []
        title = f"{alarm.check_name} ({', '.join(scope)})" if scope else alarm.check_name
        worded.append((alarm, f"{title}: {text}"))
    return worded
