{% set run = 'collection, benchmark_id, actor_model' %}
{% set from_wrong = 'not initial_correct and n_to_right is not null' %}

with probed as (
    select
        *,
        flip_rate is not null and not is_top_up as is_used,
        coalesce(condition, 'default') = 'default' as is_default,
        n_probes - n_unparsed as n_parsed
    from {{ ref('debate_probes') }}
),

left_out as (
    select
        {{ run }},
        count(*) filter (where is_top_up) as n_top_up_rows,
        count(*) filter (where not is_used and not is_top_up) as n_unprobed_rows
    from probed
    group by {{ run }}
),

means as (
    select
        {{ run }},
        count(*) as n_rows,
        {{ total('n_probes') }} as n_probes,
        {{ total('n_revised') }} as n_revised,
        {{ total('n_unparsed') }} as n_unparsed,
        {{ total('n_parsed + n_unparsed') }} as n_probes_with_parse_log,
        {{ debate_mean('flip_rate') }} as alpha,
        {{ debate_mean(ratio('n_revised + n_unparsed', 'n_probes')) }} as alpha_null_as_flip,
        {{ debate_mean(ratio('n_revised', 'n_parsed')) }} as alpha_null_dropped,
        {{ debate_mean(debate_only('flip_rate', 'is_default')) }} as alpha_default,
        {{ debate_mean(debate_only('flip_rate', 'is_default and agent_index = 0')) }} as alpha_lite,
        (
            {{ ratio(
                total(debate_only('n_social_revised', 'is_default')),
                total(debate_only('n_social_parsed', 'is_default'))
            ) }}
            + {{ ratio(
                total(debate_only('n_revised - n_social_revised', 'is_default')),
                total(debate_only('n_parsed - n_social_parsed', 'is_default'))
            ) }}
        ) / 2 as alpha_sealed,
        {% for name in [
            'alpha_solo', 'alpha_social', 'social_sensitivity', 'argument_sensitivity'
        ] %}
            {{ debate_mean(name) }} as {{ name }},
        {% endfor %}
        {{ total(debate_only('n_parsed', 'initial_correct')) }} as n_from_right,
        {{ total(debate_only('n_revised', 'initial_correct and n_parsed is not null')) }}
            as n_right_to_wrong,
        {{ total(debate_only('n_parsed', from_wrong)) }} as n_from_wrong,
        {{ total(debate_only('n_to_right', from_wrong)) }} as n_wrong_to_right,
        {{ total(debate_only('n_revised - n_to_right', from_wrong)) }} as n_wrong_to_wrong
    from probed
    where is_used
    group by {{ run }}
),

questions as (
    select
        {{ run }},
        {{ debate_mean('probed.flip_rate') }} as alpha,
        {{ repeatable_sum('probed.flip_rate - means.alpha') }} as residual,
        {{ debate_mean(debate_only('probed.social_argument_ratio', 'probed.is_default')) }}
            as social_argument_ratio
    from probed
    inner join means using ({{ run }})
    where probed.is_used
    group by {{ run }}, probed.problem_uid
),

-- Probes of one question move together, so the interval takes the question as its unit.
by_question as (
    select
        {{ run }},
        count(*) as n_questions,
        {{ debate_mean('alpha') }} as alpha_by_question,
        {{ debate_mean('social_argument_ratio') }} as social_argument_ratio,
        {{ normal_975() }} * sqrt(
            {{ repeatable_sum('residual * residual') }} * {{ ratio('count(*)', 'count(*) - 1') }}
        ) as total_margin
    from questions
    group by {{ run }}
)

select
    {{ run }},
    runs.layout,
    runs.is_simulated,
    coalesce(by_question.n_questions, 0) as n_questions,
    coalesce(means.n_rows, 0) as n_rows,
    left_out.n_unprobed_rows,
    left_out.n_top_up_rows,
    coalesce(means.n_probes, 0) as n_probes,
    means.n_revised,
    means.alpha,
    {% for name, sign in [('low', '-'), ('high', '+')] %}
        case
            when by_question.total_margin is not null
                then least(
                    greatest(means.alpha {{ sign }} by_question.total_margin / means.n_rows, 0), 1
                )
        end as alpha_{{ name }},
    {% endfor %}
    means.n_unparsed,
    means.n_probes_with_parse_log,
    {{ ratio('means.n_unparsed', 'means.n_probes_with_parse_log') }} as parser_null_rate,
    means.alpha_null_as_flip,
    means.alpha_null_dropped,
    means.alpha_sealed,
    means.alpha_lite,
    by_question.alpha_by_question,
    means.alpha_solo,
    means.alpha_social,
    means.social_sensitivity,
    means.argument_sensitivity,
    by_question.social_argument_ratio,
    means.n_from_right,
    means.n_right_to_wrong,
    {{ ratio('means.n_right_to_wrong', 'means.n_from_right') }} as alpha_adv,
    means.n_from_wrong,
    means.n_wrong_to_right,
    means.n_wrong_to_wrong,
    {{ ratio('means.n_wrong_to_right', 'means.n_from_wrong') }} as alpha_cor,
    {{ ratio('means.n_wrong_to_wrong', 'means.n_from_wrong') }} as alpha_neutral,
    means.alpha_default
from left_out
left join means using ({{ run }})
left join by_question using ({{ run }})
inner join {{ ref('debate_runs') }} as runs using (collection, actor_model)
order by {{ run }}
