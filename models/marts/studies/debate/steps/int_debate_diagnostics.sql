with correlations as (
    select * from {{ ref('int_debate_held_out') }}
    union all
    select * from {{ ref('int_debate_question_ranks') }}
),

-- Under the study's own names for its columns.
rank_tests as (
    select
        cohort,
        provenance,
        n_units as n,
        rho,
        p_two_sided,
        replace(replace(replace(replace(
            coalesce(
                'partial/' || controls,
                case unit when 'model' then 'rows' else 'exact' end || '/predictor/' || predictor
            ),
            'initial_accuracy', 'init_acc'
        ), 'final_accuracy', 'final_acc'), 'revision_proxy', 'debate_revision_proxy'),
        'conditional_correction', 'correction_pct') as scope
    from {{ ref('debate_rank_tests') }}
    where
        cohort in (select models.cohort from {{ ref('int_debate_fit_models') }} as models)
        and left_out is null
        and summary is distinct from 'median'
        -- The study leaves a partial correlation of one degree of freedom undefined.
        and (controls is null or n_units > len(string_split(controls, '+')) + 3)
)

select * from correlations
union all
select
    cohort,
    provenance,
    scope,
    'p_two_sided' as metric,
    {{ function('correlation_p') }}(value, n - 2) as value,
    n
from correlations
where metric = 'rho'
union all
select * from {{ ref('int_debate_selection') }}
union all
{{ debate_fit_rows('rank_tests', 'scope', ['rho', 'p_two_sided']) }}
