"""The analyses of DebateLedger that need a fit or random draws. SQL prepares all their inputs.

The methods and seeds are those of Xin Li, Mengbing Liu and Chau Yuen.
"""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial

from duckdb import DuckDBPyConnection

from rolecall.common.terminal import Report, visible
from rolecall.studies.debate.fits import across_models, aucs, gates, multilevel
from rolecall.studies.debate.fits.arrays import Columns, split
from rolecall.studies.debate.fits.estimates import Estimate, skipped
from rolecall.studies.debate.results import refusals, summary

__all__ = ["NEEDS", "TABLE", "fit", "has_inputs", "refusals", "summary"]

TABLE = "int_debate_fitted"
NEEDS = "debates: logs whose mapping has `answers` and `gold`, or DebateLedger's files"

_OF_ROUNDS = ("fit/pooled_auc", "fit/mlm")
_MODELS = """
    select cohort, provenance, family, alpha, n_probes, n_collapses, n_initially_right,
        conditional_collapse
    from intermediate.int_debate_fit_models order by cohort, family, actor_model
"""
# A round that a debate did not reach counts as 0, as in the study.
_DEBATES = """
    select cohort, is_complete, run_name, actor_model, problem_uid, is_modelled,
        transition = 'collapse' as collapsed, initial_right, init_unanimous, init_agree_frac,
        r1_majority_changed, r1_n_flipped, r1_agree_frac, coalesce(endpoint_round, 3) as last_round,
        coalesce(columns('^r[23]_')::double, 0), coalesce(alpha_default, 'nan') as alpha
    from intermediate.int_debate_cohort_debates
    where (cohort = 'primary' or contains(cohort, '/'))
        and columns(['init_unanimous', 'init_agree_frac', 'r1_n_flipped', 'r1_agree_frac'])
            is not null
    order by cohort, position
"""
_GATES = """
    select cohort, gate, sum(n)::double as n, sum(n_prevented - n_lost)::double as net
    from intermediate.int_debate_cohort_gates
    where is_cohort_complete and (cohort = '1255' or contains(cohort, '/'))
    group by cohort, gate, problem_uid order by cohort, gate, problem_uid
"""
# Every benchmark that the user debated, so that none goes without a word.
_OWN_COHORTS = """
    with benchmarks as (
        select if(ledger.is_simulated, 'simulated/', 'own/') || ledger.benchmark_id as cohort
        from debate_ledger as ledger left join debate_runs as runs using (collection, actor_model)
        where runs.is_recognised is not true
    )
    select distinct coalesce(debated.cohort, benchmarks.cohort) from benchmarks
    left join (select distinct cohort from intermediate.int_debate_cohort_debates) as debated
        on starts_with(debated.cohort || '/', benchmarks.cohort || '/')
    order by all
"""


def has_inputs(warehouse: DuckDBPyConnection) -> bool:
    query = "select 1 from debate_runs union all select 1 from debate_ledger where n_debates > 0"
    return bool(warehouse.execute(query).fetchone())


def fit(warehouse: DuckDBPyConnection, report: Report) -> list[dict[str, object]]:
    return [
        {"cohort": cohort, "provenance": provenance, **asdict(estimate)}
        for cohort, provenance, estimates in _analyses(warehouse, report)
        for estimate in estimates
    ]


def _analyses(
    warehouse: DuckDBPyConnection, report: Report
) -> Iterator[tuple[str, str, Iterator[Estimate]]]:
    def cohorts(query: str) -> dict[str, Columns]:
        return dict(split(warehouse.execute(query).fetchnumpy(), "cohort"))

    def step(name: str, cohort: str) -> partial[None]:
        return partial(report, f"{name}, cohort {visible(cohort)}")

    scored, debated = cohorts(_MODELS), cohorts(_DEBATES)
    for (cohort,) in warehouse.execute(_OWN_COHORTS).fetchall():
        if cohort not in scored:
            yield cohort, "rebuilt", skipped("fit/eiv_bootstrap", across_models.TOO_FEW_MODELS)
        if cohort not in debated:
            for scope in _OF_ROUNDS:
                yield cohort, "rebuilt", skipped(scope, "It needs debates that log round 1.")

    for cohort, models in scored.items():
        provenance = models["provenance"][0]
        progress = step("Drawing the models' rates", cohort)
        yield cohort, provenance, across_models.errors_in_variables(models)
        yield cohort, provenance, across_models.held_out_families(models, progress)

    for cohort, questions in cohorts(_GATES).items():
        scope = "fit/replay_1255" if cohort == "1255" else "fit/replay"
        yield cohort, "rebuilt", gates.replay_intervals(scope, questions)

    for cohort, debates in debated.items():
        progress = step("Cross-validating the AUCs", cohort)
        yield cohort, "rebuilt", aucs.by_run(debates, progress)
        if not debates["is_complete"][0]:
            for scope in _OF_ROUNDS:
                yield cohort, "rebuilt", skipped(scope, "It needs all six runs of this cohort.")
            continue
        yield cohort, "rebuilt", aucs.pooled(debates, step("Resampling the AUCs", cohort))
        # The alphas of the study's primary models are not public.
        provenance = "partly_seeded" if cohort == "primary" else "rebuilt"
        progress = step("Sampling the multilevel model", cohort)
        yield cohort, provenance, multilevel.fit(debates, progress)
