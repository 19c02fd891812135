"""The rows of `debate_fits` as sentences, for `rolecall fit` and the report."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.common.groups import keyed
from rolecall.outputs.document.model import Item, Plain
from rolecall.warehouse.rows import first_column, records

_AUCS = "{baseline:.3f}, {round_1:.3f} and {all_rounds:.3f} after rounds 0, 1 and 3"
_EFFECT = "{mean:+.2f} (95%: {hdi_lo:+.2f} to {hdi_hi:+.2f})"
_RANKS = "rho {rho:.3f}, p {p_two_sided:.2g}, n = {n:,}"

# In the order shown: a pattern of scopes, their title, their values, and whether they are one of
# the main results. A title may quote the pattern's groups.
_WORDING = (
    (
        "fit/eiv_bootstrap",
        "Alpha against collapse",
        "median rho {median:.2f} (95%: {lo:.2f} to {hi:.2f}) over {n} models",
        True,
    ),
    (
        "fit/held_out",
        "Held-out families",
        "{covered80:.0f} of {n} within their 80% interval, {covered95:.0f} within 95%",
        True,
    ),
    (
        "fit/held_out/(.*)",
        r"Predicted collapse of \1",
        "95%: {lo95_pct:.1f}% to {hi95_pct:.1f}%",
        False,
    ),
    ("held_out_plain", "Predicted against observed collapse", _RANKS, False),
    ("rows/predictor/(.*)", r"Collapse against \1", _RANKS, False),
    ("questions/(.*)", r"A question's alpha against its collapse, \1", _RANKS, False),
    ("partial/(.*)", r"Alpha against collapse, given \1", _RANKS, False),
    (
        "selection/(.*)",
        r"Models of \1 alpha",
        "{collapse_pct:.1f}% collapse, over {n:,} of the models",
        False,
    ),
    ("fit/pooled_auc", "AUC for collapse", _AUCS, True),
    ("fit/fold_mean_auc/(.*)", r"Mean AUC of the folds, \1", _AUCS, False),
    (
        "fit/auc_gain/(.*)/(.*)",
        r"AUC gained by \1, resampling \2",
        "{gain:+.3f} (95%: {lo:+.3f} to {hi:+.3f})",
        False,
    ),
    *(
        (
            f"fit/replay.*/({gate})",
            r"Gate \1",
            "{gain_pp:+.1f} points (95%: {lo_pp:+.1f} to {hi_pp:+.1f}) on {n:,} debates",
            is_main,
        )
        for gate, is_main in (("learned_stump", True), ("(?!learned_stump).*", False))
    ),
    ("fit/mlm", "Multilevel model", "", True),
    ("fit/mlm/(r1_.*|alpha)", r"Log odds of collapse per SD of \1", _EFFECT, True),
    ("fit/mlm/(intercept|sd_.*)", r"Multilevel model, \1", _EFFECT, False),
    (
        "fit/mlm/ppc",
        "Predicted collapse rate",
        "{mean:.1%} (95%: {lo:.1%} to {hi:.1%}); observed {observed:.1%}",
        False,
    ),
    (
        "fit/mlm/convergence",
        "Sampler",
        "R-hat {max_r_hat:.3f}, {n_draws:,.0f} draws ({min_effective_draws:,.0f} effective), "
        "{n_divergent:,.0f} divergent",
        True,
    ),
)
_SOURCES = {
    "seeded": "the authors' published values, not these files",
    "partly_seeded": "these files, and published values where the files are not public",
    "rebuilt": "these files",
}
_COMPARED = """
    select count(*) filter (status = 'match'), count(*) filter (status = 'differs')
    from published_check where study = 'debate' and starts_with(scope, 'fit/')
"""


@dataclass(frozen=True)
class Result:
    title: str
    text: str
    caveat: str | None
    is_main: bool
    has_value: bool


@dataclass(frozen=True)
class Cohort:
    name: str
    source: str
    is_seeded: bool
    results: list[Result]


def cohorts(warehouse: DuckDBPyConnection) -> Iterator[Cohort]:
    """Those of the loaded files come first, largest first."""
    query = """
        select cohort, regexp_replace(scope, '@(own|simulated)/.*', '') as analysis,
            min(provenance) as provenance, max(n) as n, max(caveat) as caveat,
            list(metric) as metrics, list(value) as numbers
        from debate_fits group by cohort, analysis
        order by cohort = 'published', max(max(n)) over (partition by cohort) desc, cohort, analysis
    """
    for name, rows in keyed(records(warehouse, query), "cohort").items():
        results = []
        for pattern, title, text, is_main in _WORDING:
            for row in rows:
                if not (match := re.fullmatch(pattern, row["analysis"])):
                    continue
                heading = match.expand(title)
                values = dict(zip(row["metrics"], row["numbers"], strict=True)) | {"n": row["n"]}
                # A line can predict a rate outside 0 to 100%. The table keeps that, as the study's.
                for limit in values.keys() & {"lo95_pct", "hi95_pct"}:
                    values[limit] = min(max(values[limit], 0), 100)
                if why := next((word for word in ("skipped", "refused") if word in values), None):
                    reason = f"{why}. {row['caveat']}"
                    results.append(Result(heading, reason, None, is_main, False))
                elif all(values[field] is not None for field in re.findall(r"{(\w+)", text)):
                    worded = text.format(**values)
                    results.append(Result(heading, worded, row["caveat"], is_main, True))
        provenance = min(row["provenance"] for row in rows)
        source = "SIMULATED debates" if name.startswith("simulated/") else _SOURCES[provenance]
        yield Cohort(name, source, provenance == "seeded", results)


def summary(warehouse: DuckDBPyConnection) -> Iterator[Plain]:
    """What `rolecall fit` says."""
    notes: dict[str, int] = {}

    def line(result: Result) -> str:
        mark = f" [{notes.setdefault(result.caveat, len(notes) + 1)}]" if result.caveat else ""
        return f"{result.title}: {result.text}{mark}"

    found = list(cohorts(warehouse))
    has_own = any("/" in cohort.name for cohort in found)
    for cohort in found:
        shown = [result for result in cohort.results if result.is_main]
        if not any(result.has_value for result in shown):
            shown = [result for result in cohort.results if result.has_value][:6] + shown
        # Beside a user's own results, the authors' would only be in the way.
        if shown and not (cohort.is_seeded and has_own):
            yield Item(
                "", f"Cohort {cohort.name}, from {cohort.source}", blocks=[*map(line, shown)]
            )
    yield from (f"[{number}] {caveat}" for caveat, number in notes.items())
    ((n_matched, n_differing),) = warehouse.execute(_COMPARED).fetchall()
    if n_compared := n_matched + n_differing:
        yield f"Published: {n_matched} of {n_compared} comparable fitted figures matched."
    yield "All results are in debate_fits, published_check and `rolecall report`."


def refusals(warehouse: DuckDBPyConnection) -> list[str]:
    query = "select cohort from debate_fits where metric = 'refused' order by cohort"
    return [
        f"The multilevel model of cohort {cohort} did not converge, so it has no estimates; "
        "all other results were stored."
        for cohort in first_column(warehouse, query)
    ]
