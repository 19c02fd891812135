"""What reviewers said: whether the judge is right, and where runs went wrong."""

from collections.abc import Callable

from rolecall.common.groups import grouped, key, keyed
from rolecall.outputs import numbers, pairs
from rolecall.outputs.document.model import Block, Entry, Section, Show
from rolecall.outputs.names import title
from rolecall.outputs.report import measures, panels
from rolecall.outputs.report.marts import Marts
from rolecall.warehouse.rows import Row

MEANS = """
    select
        means.*, agreement.n as n_compared, n_both, n_judge_only, n_trusted_only, n_neither,
        kappa, bias, correlation
    from corrected_means as means
    left join judge_agreement as agreement using (cell_id, measure)
    inner join (select cell_id, cell_order from cell_summary) using (cell_id)
    order by measure_order, cell_order
"""
PAIRS = "from corrected_comparisons order by measure_order, pair_order"
LABELLED = panels.ratio("n_trusted", "n")
MAX_CLAIMS = 3
MAX_NAMED = 4  # Labels or agents, in one entry.
_ANNOTATED = ("name", "annotator", "cell_id")
_share = panels.ratio("n_runs", "n_annotated")


def claims(marts: Marts, *, is_primary: bool) -> list[Block]:
    """The verdicts that trusted grades overturn, on the primary measure or on the others."""
    rows = (row for row in marts.rows(PAIRS) if (row["measure_order"] == 1) == is_primary)
    overturned = [row for row in rows if row["changes_verdict"]]
    return [
        panels.paired_claim(
            marts,
            row,
            f"{pairs.claim(row, *marts.names.sides(row)[:2])} That is with the judge corrected.",
            f"trusted grades of {LABELLED(row)} problems",
        )
        for row in overturned[:MAX_CLAIMS]
    ]


def judge(marts: Marts) -> Section:
    compared = keyed((row for row in marts.rows(PAIRS) if row["n_trusted"]), "measure")
    blocks: list[Block] = []
    for measure, rows in keyed(marts.rows(MEANS), "measure").items():
        tables = [
            *panels.table(compared[measure], _pair_columns(marts), "corrected_comparisons"),
            *panels.table(rows, _mean_columns(marts), "corrected_means"),
        ]
        blocks.append(panels.panel(marts, rows, tables, title(measure), flag=True))
    return Section(
        "judge",
        "Is the judge right?",
        "Some runs also have a trusted grade. A corrected figure estimates what trusted grades of "
        "all runs would give, if the problems were drawn at random. Intervals are 95%.",
        blocks,
    )


def _pair_columns(marts: Marts) -> dict[str, Show]:
    def corrected(row: Row) -> Entry:
        if row["delta"] is None:
            return _too_few(row)
        return Entry(pairs.delta(row), pairs.verdict(row), [pairs.span(row), pairs.p_value(row)])

    def judged(row: Row) -> Entry:
        pair = row | {"delta": row["judge_delta"], "verdict": row["judge_verdict"]}
        return Entry(pairs.delta(pair), pairs.verdict(pair))

    return {
        "Second less first": marts.pair,
        "Corrected": corrected,
        "By the judge": judged,
        "Problems with a trusted grade": LABELLED,
    }


def _mean_columns(marts: Marts) -> dict[str, Show]:
    def corrected(row: Row) -> Entry:
        if row["mean"] is None:
            return _too_few(row)
        return Entry(numbers.result(row["measure"], row["mean"]), details=[measures.span(row)])

    def mean(column: str, n: str) -> Show:
        return lambda row: (
            numbers.UNKNOWN
            if row[column] is None
            else Entry(numbers.result(row["measure"], row[column]), f"of {row[n]:,}")
        )

    return {
        "Cell": lambda row: marts.names.cell(row["cell_id"]),
        "Corrected": corrected,
        "By the judge": mean("judge_mean", "n"),
        "Trusted alone": mean("trusted_mean", "n_trusted"),
        **AGREEMENT,
    }


def _too_few(row: Row) -> Entry:
    return Entry(numbers.UNKNOWN, details=[f"needs {row['n_more_needed']:,} more"])


def _of_passes(show: Callable[[Row], str]) -> Show:
    return lambda row: numbers.UNKNOWN if row["n_both"] is None else show(row)


def _of_scores(column: str, sign: str = "") -> Show:
    return lambda row: numbers.amount(row[column] if row["measure"] != "pass" else None, sign)


AGREEMENT: dict[str, Show] = {
    "Agree": _of_passes(
        lambda row: numbers.ratio(row["n_both"] + row["n_neither"], row["n_compared"])
    ),
    "Kappa": lambda row: numbers.amount(row["kappa"]),
    "False passes": _of_passes(
        lambda row: numbers.ratio(row["n_judge_only"], row["n_judge_only"] + row["n_neither"])
    ),
    "False fails": _of_passes(
        lambda row: numbers.ratio(row["n_trusted_only"], row["n_trusted_only"] + row["n_both"])
    ),
    "Bias": _of_scores("bias", "+"),
    "Correlation": _of_scores("correlation"),
}


def annotations(marts: Marts) -> Section:
    totals = marts.by_cell("annotation_totals", then="name, annotator, n_runs desc, value")
    own = keyed(totals, (*_ANNOTATED, "counted_by"))
    columns: dict[str, Show] = {
        "Annotation": lambda row: Entry(
            row["name"], details=[f"by {row['annotator']}"] if row["annotator"] else []
        ),
        "Cell": lambda row: marts.names.cell(row["cell_id"]),
        "Runs with one": _share,
        "Labels": lambda row: _commonest(own[(*key(row, _ANNOTATED), "label")]),
        "Agents blamed": lambda row: _commonest(own[(*key(row, _ANNOTATED), "agent")]),
        "Median position": _position,
    }
    kinds = grouped((row for row in totals if row["counted_by"] == "any"), _ANNOTATED[:2])
    table = panels.table([row for kind in kinds for row in kind], columns, "annotation_totals")
    return Section(
        "annotations",
        "Annotations",
        "Labels that people or models put on runs. Each count is of runs, among those that the "
        "annotator looked at. A position runs from 0% at the first message to 100% at the end.",
        [panels.panel(marts, totals, table, "What was found")] if totals else [],
    )


def _commonest(rows: list[Row]) -> Entry:
    names = [f"{row['value']} {_share(row)}" for row in rows[:MAX_NAMED]]
    names += [f"and {len(rows) - MAX_NAMED:,} more"] if rows[MAX_NAMED:] else []
    return Entry(names[0], details=names[1:]) if names else Entry(numbers.UNKNOWN)


def _position(row: Row) -> Entry:
    if row["median_position"] is None:
        return Entry(numbers.UNKNOWN)
    return Entry(numbers.rate(row["median_position"]), f"of {row['n_positioned']:,}")
