"""The tables for a paper. Every number is read from a mart, and only worded."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import counted
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Entry, Show, Table
from rolecall.outputs.names import EFFORT, UNNAMED, title
from rolecall.outputs.report.marts import CELL, PLACE, Marts, grouped
from rolecall.outputs.report.panels import count, is_weighted
from rolecall.outputs.report.sections import team
from rolecall.outputs.report.sections.reviews import AGREEMENT, MEANS
from rolecall.warehouse.marts import SIMULATED
from rolecall.warehouse.older import advice_to_rebuild
from rolecall.warehouse.rows import Row

# The values wanted in some columns. A column with none is not filtered.
Filters = Mapping[str, Collection[str]]

RATES = {
    "First pass": "first_pass_accuracy",
    "Recovery": "recovery_rate",
    "Final": "final_accuracy",
}
CELL_NOTE = (
    "First pass is over the runs that have one, and final over all runs, with an ungraded run "
    "counted wrong. Recovery is over runs with a wrong first pass, so it describes and does not "
    "show cause. Intervals are Wilson's."
)
FINAL_NOTE = "Final is over all runs, with an ungraded run counted wrong. Intervals are Wilson's."
CLUSTERED_CELL = (
    "Problems were run more than once or come in clusters, so intervals are clustered, and every "
    "problem weighs the same."
)
HOLM_NOTE = (
    "Holm's adjustment is over the m pairs that ask one question, shown here or not: the arms of "
    "an actor, the actors of an arm, or the rest. Intervals are not adjusted."
)
CONTRAST_NOTE = (
    "In X vs Y, X is the baseline. Pairs are matched on the problem. Intervals are Tango's and p "
    f"is McNemar's exact test, two-sided. {HOLM_NOTE}"
)
CLUSTERED_CONTRAST = f"{pairs.SHARES} The interval and p come from a paired t-test."
COMPARISON_NOTE = (
    "In X vs Y, X is the baseline, and the verdict is on Y. Means are over the n problems that "
    f"they share; accuracy is in percent. {HOLM_NOTE}"
)
LEADERBOARD_NOTE = (
    "A mean is over problems, with repeats averaged first; accuracy is in percent. The rank's "
    "interval holds the ranks that the paired tests, after Holm's adjustment, do not rule out."
)
FRONTIER_NOTE = (
    "A cell is on the frontier if no other is as good for less, or better for as little."
)
CORRECTED_NOTE = (
    "Corrected figures are by prediction-powered inference (PPI++), and assume that the runs with "
    "a trusted grade were drawn at random. Accuracy is in percent."
)
FACTOR_NOTE = (
    "A main effect is the change from one level to another within each of n problems, averaged "
    "evenly over the other factors; accuracy is in points. An interaction (by) is how much the "
    "first step's effect changes with the second step. Neither intervals nor p are adjusted."
)
CHANGES_NOTE = "An agent can change its answer at each step from one round to the next."
TOOLS_NOTE = "Errors are over the calls of which the log says whether they failed."
ROUNDS_NOTE = "A debate that has ended keeps its last vote. No majority counts as a wrong one."
VOTES_NOTE = (
    "The vote is among k independent answers, averaged over all subsets of k, on the n problems "
    "that both have. Accuracy is in percent. Holm's adjustment is over the benchmark's m teams."
)

_TEST: dict[str, Show] = {
    "Difference": lambda row: _estimate(numbers.delta, row["measure"], row, "delta", "interval"),
    "p": lambda row: numbers.p(row["p"]),
}
_HOLM: dict[str, Show] = {
    "Holm p (m)": lambda row: (
        numbers.p(row["p_holm"]) + ("" if row["p_holm"] is None else f" ({row['family_size']:,})")
    )
}


def cells(marts: Marts, filters: Filters) -> Table:
    rows = _chosen(marts, "cell_summary", "cell_order", filters)
    if all(row["final_accuracy"] is None for row in rows):
        raise RolecallError("These runs have no pass or fail; try `rolecall export leaderboard`.")

    def name(row: Row) -> Entry:
        is_clustered = row["has_repeats"] or row["interval_method"] == "clustered"
        return Entry(marts.arm_name(row), caveat=CLUSTERED_CELL if is_clustered else None)

    def rate(column: str) -> Show:
        k, n = marts.counts["cell_summary", column].values()

        def entry(row: Row) -> Entry:
            text = _estimate(numbers.mean, "pass", row, column, column)
            if row[column] is not None:
                counts = numbers.ratio(row[k], row[n])
                text = f"{counted(row[n], 'run') if is_weighted(row, k) else counts}, {text}"
            return Entry(text, caveat=marts.caveat(row, "cell_summary", column))

        return entry

    columns: dict[str, Show] = {"Arm": name} | {
        head: rate(column) for head, column in RATES.items()
    }
    columns["Ungraded"] = lambda row: Entry(
        numbers.ratio(row["n_ungraded"], row["n"]),
        caveat=marts.caveat(row, "cell_summary", "attrition_rate"),
    )
    note = CELL_NOTE if any(row["n_with_first_pass"] for row in rows) else FINAL_NOTE
    caption = "Accuracy by arm: k/n, percent [95% interval]."
    return _table(marts, caption, rows, columns, [note], PLACE)


def contrasts(marts: Marts, filters: Filters, outcome: str) -> Table:
    found = _chosen(marts, "paired_contrasts", "contrast_order", {"outcome": [outcome], **filters})
    meanings = {row["outcome"]: row for row in marts.rows("from reference.contrast_outcomes")}

    def name(row: Row) -> Entry:
        elsewhere = (
            "" if row["vs_collection"] == row["collection"] else f" ({row['vs_collection']})"
        )
        return Entry(marts.arms(row) + elsewhere, caveat=row["caveat"])

    columns: dict[str, Show] = {
        "X vs Y": name,
        "X right": lambda row: Entry(
            numbers.ratio(row["x_right"], row["n"]),
            caveat=CLUSTERED_CONTRAST if row["method"] == "clustered" else None,
        ),
        "Y right": lambda row: numbers.ratio(row["y_right"], row["n"]),
        "X only": lambda row: numbers.count(row["x_only"]),
        "Y only": lambda row: numbers.count(row["y_only"]),
    }
    caption = "Paired contrasts, as Y less X in percentage points [95% interval]. "
    caption += meanings[outcome]["description"]
    rows = [pairs.contrast(row) for row in found]
    return _table(marts, caption, rows, columns | _TEST | _HOLM, [CONTRAST_NOTE], PLACE)


def leaderboard(marts: Marts, filters: Filters) -> Table:
    rows = _measured(marts, "leaderboard", "measure_order, rank nulls last, cell_id", filters)
    columns: dict[str, Show] = {
        "Cell": lambda row: Entry(marts.names.cell(row["cell_id"]), caveat=row["caveat"]),
        "Rank": lambda row: (
            numbers.count(row["rank"])
            + ("" if row["rank_low"] is None else f" [{row['rank_low']}, {row['rank_high']}]")
        ),
        "Mean": lambda row: _estimate(numbers.mean, row["measure"], row, "mean", "interval"),
        "Problems": lambda row: numbers.count(row["n_problems"]),
        "Measured": lambda row: numbers.ratio(row["n_measured"], row["n_runs"]),
        "USD/run": lambda row: numbers.amount(row["mean_cost_usd"]),
        "USD/pass": lambda row: numbers.amount(row["cost_per_pass"]),
        "Priced": lambda row: numbers.ratio(row["n_priced"] or None, row["n_runs"]),
        "Frontier": lambda row: {True: "yes", False: "no"}.get(
            row["is_on_cost_frontier"], numbers.UNKNOWN
        ),
    }
    notes = [LEADERBOARD_NOTE, *([FRONTIER_NOTE] if any(row["n_priced"] for row in rows) else [])]
    caption = "Leaderboard: rank [interval] and mean [95% interval]."
    return _table(marts, caption, rows, columns, notes)


def comparisons(marts: Marts, filters: Filters, baseline: bool) -> Table:
    rows = _measured(marts, "comparisons", "measure_order, pair_order", filters)
    rows = [row for row in rows if row["is_with_baseline"] or not baseline]

    columns: dict[str, Show] = {
        "X vs Y": lambda row: replace(marts.pair(row), caveat=row["caveat"]),
        "n": lambda row: numbers.count(row["n"]),
        "X": _mean("x_mean"),
        "Y": _mean("y_mean"),
    }
    columns |= _TEST | _HOLM | {"Verdict": pairs.verdict}
    caption = "Paired comparisons, as Y less X [95% interval]."
    return _table(marts, caption, rows, columns, [COMPARISON_NOTE])


def factor_effects(marts: Marts, filters: Filters) -> Table:
    rows = _measured(marts, "factor_effects", "collection, measure_order, effect_order", filters)
    columns: dict[str, Show] = {
        "Effect": lambda row: ", by ".join(filter(None, marts.names.effect(row))),
        "n": lambda row: numbers.count(row["n"]),
    }
    caption = "Factor effects, as Y less X [95% interval], for a step from X to Y."
    # A factor's design lies within one collection; ranks and pairs span them.
    group = ("collection", "benchmark_id", "measure")
    return _table(marts, caption, rows, columns | _TEST, [FACTOR_NOTE], group)


def agents(marts: Marts, filters: Filters) -> Table:
    rows = _chosen(marts, "agent_summary", "", filters)
    changes = {(row["cell_id"], row["agent"]): row for row in marts.rows("from answer_changes")}
    rows = [changes.get((row["cell_id"], row["agent"]), {}) | row for row in rows]
    columns: dict[str, Show] = {
        "Agent": lambda row: team.agent_name(row["agent"]),
        "Runs": _ratio("n_runs", "n_cell_runs"),
        "Messages": count("n_messages"),
        "Model calls": count("n_model_calls"),
        "Tokens in": count("input_tokens"),
        "Tokens out": count("output_tokens"),
        "USD": lambda row: numbers.amount(row["cost_usd"]),
        "Tool errors": _ratio("n_tool_errors", "n_with_status"),
        "Changed": _ratio("n_changes", "n_steps"),
        "Right to wrong": _ratio("n_right_to_wrong", "n_changes"),
        "Wrong to right": _ratio("n_wrong_to_right", "n_changes"),
    }
    notes = [CHANGES_NOTE] if any(row.get("n_steps") for row in rows) else []
    return _table(marts, "What each agent did, in all its runs.", rows, columns, notes, CELL)


def tools(marts: Marts, filters: Filters) -> Table:
    columns: dict[str, Show] = {
        "Tool": lambda row: row["tool"],
        "Runs": count("n_runs"),
        "Calls": count("n_calls"),
        "Errors": lambda row: team.ERRORS.entry(row) if row["n_with_status"] else numbers.UNKNOWN,
    }
    rows = _chosen(marts, "tool_summary", "", filters)
    return _table(marts, "What each tool did, in all runs.", rows, columns, [TOOLS_NOTE], CELL)


def rounds(marts: Marts, filters: Filters) -> Table:
    columns: dict[str, Show] = {
        "Round": lambda row: str(row["round_number"]),
        "Voting": count("n_voting"),
        "Right": _ratio("n_right", "n_debates"),
        "Accuracy": lambda row: _estimate(numbers.mean, "pass", row, "accuracy", "accuracy"),
    }
    rows = _chosen(marts, "debate_rounds", "", filters)
    caption = "Accuracy by round: k/n, percent [95% interval]."
    return _table(marts, caption, rows, columns, [ROUNDS_NOTE], CELL)


def votes(marts: Marts, filters: Filters) -> Table:
    rows = [team.as_pair(row) for row in _chosen(marts, "vote_comparisons", "", filters)]
    columns: dict[str, Show] = {
        "Team": lambda row: Entry(marts.name(row), caveat=row["caveat"]),
        "Calls": lambda row: numbers.amount(row["team_calls"]),
        "k": count("k"),
        "n": count("n"),
        "Vote": _mean("x_mean"),
        "Team's": _mean("y_mean"),
    }
    columns |= _TEST | _HOLM | {"Verdict": pairs.verdict}
    caption = "Teams against a plain vote of k, as team less vote [95% interval]."
    return _table(marts, caption, rows, columns, [VOTES_NOTE])


def _ratio(k: str, n: str) -> Show:
    return lambda row: numbers.ratio(row.get(k), row.get(n))


def _mean(side: str) -> Show:
    return lambda row: (
        numbers.UNKNOWN if row[side] is None else numbers.mean(row["measure"], row[side])
    )


def corrected_means(marts: Marts, filters: Filters) -> Table:
    agreement = {(row["cell_id"], row["measure"]): row for row in marts.rows(MEANS)}
    found = _measured(marts, "corrected_means", "measure_order, actor_model, arm", filters)
    rows = [agreement[row["cell_id"], row["measure"]] for row in found]
    columns: dict[str, Show] = {
        "Cell": lambda row: marts.names.cell(row["cell_id"]),
        "Labelled": lambda row: numbers.ratio(row["n_trusted"], row["n"]),
        "Judge": lambda row: numbers.mean(row["measure"], row["judge_mean"]),
        "Corrected": lambda row: _corrected(numbers.mean, row, "mean"),
    }
    caption = "Corrected means [95% interval], and the judge's agreement with trusted grades."
    return _table(marts, caption, rows, columns | AGREEMENT, [CORRECTED_NOTE])


def corrected_comparisons(marts: Marts, filters: Filters) -> Table:
    rows = _measured(marts, "corrected_comparisons", "measure_order, pair_order", filters)
    columns: dict[str, Show] = {
        "X vs Y": marts.pair,
        "Labelled": lambda row: numbers.ratio(row["n_trusted"], row["n"]),
        "Judge": lambda row: numbers.delta(row["measure"], row["judge_delta"]),
        "Corrected": lambda row: _corrected(numbers.delta, row, "delta"),
    }
    columns |= {"p": _TEST["p"]} | _HOLM | {"Verdict": pairs.verdict}
    caption = "Corrected comparisons, as Y less X [95% interval]."
    return _table(marts, caption, rows, columns, [f"{CORRECTED_NOTE} {HOLM_NOTE}"])


def _corrected(spell: numbers.Spell, row: Row, column: str) -> str:
    if row[column] is None:
        return f"needs {row['n_more_needed']:,} more labelled"
    return _estimate(spell, row["measure"], row, column, "interval")


def _chosen(marts: Marts, mart: str, order: str, filters: Filters) -> list[Row]:
    rows = marts.rows(f"from {mart} order by {order}" if order else f"from {mart}")
    if not rows:
        raise RolecallError(
            f"The warehouse has no row in {mart}, so there is no table to write."
            + advice_to_rebuild(marts.connection)
        )
    for column, wanted in filters.items():
        known = dict.fromkeys(str(row[column]) for row in rows)
        if unknown := [value for value in wanted if value not in known]:
            raise RolecallError(
                f"No such row of {mart} has the {column} {unknown[0]}; "
                f"choose among {', '.join(known)}."
            )
        rows = [row for row in rows if not wanted or str(row[column]) in wanted]
    return rows


def _measured(marts: Marts, mart: str, order: str, filters: Filters) -> list[Row]:
    """What the runs spent is shown only if it is asked for."""
    rows = _chosen(marts, mart, f"benchmark_id, {order}", filters)
    results = [row for row in rows if row["measure"] not in EFFORT]
    return rows if filters["measure"] else results or rows


def _table(
    marts: Marts,
    caption: str,
    rows: Sequence[Row],
    columns: Mapping[str, Show],
    notes: Sequence[str],
    group: Sequence[str] = ("benchmark_id", "measure"),
) -> Table:
    def heading(row: Row) -> str:
        parts = (title(row[part]) if part == "measure" else row[part] for part in group)
        name = " / ".join(part for part in parts if part and part not in UNNAMED)
        remarks = {"lower is better": row.get("lower_is_better")}
        remarks["simulated"] = marts.is_simulated([row])
        held = ", ".join(remark for remark, holds in remarks.items() if holds)
        return f"{name} ({held})".strip() if held else name

    checks: dict[str, dict[str, None]] = {}
    for finding in marts.alarms.on(*marts.cell_ids(rows)):
        checks.setdefault(finding.status, {})[finding.check_name] = None
    listed = "; ".join(f"{status}: {', '.join(names)}" for status, names in checks.items())
    return Table.of(
        [row for alike in grouped(rows, group) for row in alike],
        {"": heading, **columns},
        n_grouping=1,
        caption=f"{SIMULATED} {caption}" if marts.is_simulated(rows) else caption,
        notes=[*notes, *([f"Audit findings on these cells ({listed})."] if checks else [])],
    )


def _estimate(spell: numbers.Spell, measure: str, row: Row, column: str, interval: str) -> str:
    values = (row[column], row[f"{interval}_low"], row[f"{interval}_high"])
    shown = ["n/a" if value is None else spell(measure, value) for value in values]
    return numbers.UNKNOWN if row[column] is None else "{} [{}, {}]".format(*shown)
