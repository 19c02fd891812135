{% set caveats = {
    '^(paired|detectable)_difference': "It pairs the actors on their shared problems, which
        `difference_in_differences` does not. The authors call a null informative if a difference
        under 0.040 was detectable.",
    '^[zp]_unpooled': "A large p does not show that the effects are equal, and the benchmarks are
        not to be pooled.",
    '^[zp]_': "This variance only rebuilds a published figure. Use the unpooled one.",
    '^power_': "Observed power is low for every null result. Judge one against a smallest effect of
        interest.",
    '^difficulty_p$': "This p is too large: the test takes the selected as independent of a pool
        that holds them, and ignores ties. Quote difficulty_p_exact.",
    '^difficulty_p_to_rest': "This p ignores ties, which makes it too large. Quote
        difficulty_p_exact.",
    '^difficulty_p_exact': "The share of all samples of this size that lie as far from the pool. A
        fair draw can be among them by chance.",
    '^superseded': "It groups on the normalized answer, which the grader never saw. Use
        `grader_noise`.",
} %}

with prompts as (
    select
        prompt_name as subject,
        not is_identical as prompt_differs
    from {{ ref('roles_prompts') }}
    -- Several releases in one folder have no collection `frozen`.
    qualify count(distinct release_root) over () = 1
),

prompt_counts as (
    select
        'prompts' as subject,
        nullif(count(*), 0) as n_prompts,
        {{ count_true('prompt_differs') }} as n_prompts_differing
    from prompts
),

figures as (
    {% for step in ['actor_gaps', 'benchmark_gaps', 'power', 'sampling', 'small_counts'] %}
        select * from {{ ref('int_roles_' ~ step) }}
        union all by name
    {% endfor %}
    {{ roles_figure_rows('prompts', 'subject', 'prompt_differs') }}
    union all by name
    {{ roles_figure_rows('prompt_counts', 'subject', 'n_prompts n_prompts_differing') }}
)

select
    benchmark_id,
    actor_model,
    arm,
    vs_arm,
    subject,
    metric,
    value,
    coalesce(provenance, 'rebuilt') as provenance,
    case
        {% for pattern, caveat in caveats.items() %}
            when regexp_matches(metric, '{{ pattern }}') then {{ message(caveat) }}
        {% endfor %}
    end as caveat,
    {{ known_cell_id(collection="'frozen'") }} as cell_id
from figures
where value is not null
order by all
