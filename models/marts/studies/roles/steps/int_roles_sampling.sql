{{ config(materialized='ephemeral') }}

{% set shape = {
    'problem_uid': 'string', 'benchmark_id': 'string', 'answer': 'string', 'subset': 'string',
    'difficulty_score': 'double', 'has_text': 'boolean', 'available_slices_json': 'string',
    'collision_status': 'string',
} %}

with recursive parsed as (
    select
        source_file,
        record_number,
        {{ parse_json('record', shape) }} as logged
    from {{ source('landing', 'gold_answers') }}
),

listed as (
    select
        {% for name in shape %}
            parsed.logged.{{ name }},
        {% endfor %}
        parsed.source_file
    from parsed
    qualify
        row_number() over (
            partition by parsed.logged.benchmark_id, parsed.logged.problem_uid
            order by parsed.source_file, parsed.record_number
        ) = 1
),

ran as (
    select distinct
        benchmark_id,
        problem_uid
    from {{ ref('trajectories') }}
    where source_format = 'roles' and collection = 'frozen'
),

-- A table of only the problems that ran says nothing of how they were chosen.
problems as (
    select
        listed.*,
        ran.problem_uid is not null as is_selected
    from listed
    left join ran on listed.benchmark_id = ran.benchmark_id and listed.problem_uid = ran.problem_uid
    qualify count(distinct is_selected) over (partition by listed.benchmark_id) = 2
),

pool as (
    select * from problems
    where benchmark_id = 'omnimath2'
),

difficulties as (
    select
        'rebuilt' as provenance,
        difficulty_score as score,
        is_selected
    from pool
    where isfinite(difficulty_score)
    union all
    select
        'seeded' as provenance,
        difficulty_score as score,
        unnest(generate_series(1, n_pool)) <= n_selected as is_selected
    from {{ ref('roles_published_difficulty') }}
    where exists (select 1 from ran)
),

cumulative as (
    select
        *,
        {% for name, condition in [('selected', 'is_selected'), ('rest', 'not is_selected')] %}
            {{ ratio(
                'count(*) filter (where ' ~ condition ~ ') over up_to',
                'count(*) filter (where ' ~ condition ~ ') over whole'
            ) }} as {{ name }}_share,
        {% endfor %}
        count(*) over up_to / count(*) over whole as pool_share
    from difficulties
    window whole as (partition by provenance), up_to as (partition by provenance order by score)
),

spreads as (
    select
        provenance,
        {% for name, score in [
            ('pool', 'score'), ('selected', 'case when is_selected then score end')
        ] %}
            count({{ score }}) as n_{{ name }},
            round(avg({{ score }}), 10) as {{ name }}_mean,
            round(stddev_pop({{ score }}), 10) as {{ name }}_sd,
            quantile_cont({{ score }}, 0.25) as {{ name }}_q1,
            quantile_cont({{ score }}, 0.5) as {{ name }}_median,
            quantile_cont({{ score }}, 0.75) as {{ name }}_q3,
        {% endfor %}
        max(abs(selected_share - pool_share)) as difficulty_gap,
        max(abs(selected_share - rest_share)) as difficulty_gap_to_rest
    from cumulative
    group by provenance
),

levels as (
    select
        provenance,
        count(*) as n,
        row_number() over up_to as place,
        {% for name, count in [('n', 'count(*)'), ('k', 'count(*) filter (where is_selected)')] %}
            cast(sum({{ count }}) over up_to as bigint) as {{ name }}_up_to,
            cast(sum({{ count }}) over whole as bigint) as {{ name }}_all,
        {% endfor %}
        -- The gap between the two shares, as a whole number, so that a tie with it is exact.
        abs(k_up_to * n_all - n_up_to * k_all) as gap
    from difficulties
    group by provenance, score
    window whole as (partition by provenance), up_to as (partition by provenance order by score)
),

takings as materialized (
    select
        *,
        {{ binomial_chance('n_taken', 'n', '(k_all / n_all)') }} as chance
    from (
        select
            *,
            max(gap) over (partition by provenance) as largest_gap,
            unnest(generate_series(0, n)) as n_taken
        from levels
    ) as counts
    where chance > 1e-12
),

-- A random sample takes each problem with one chance, given its size. Going up the scores: the
-- chance of having taken so many, and of having stayed nearer to the pool than the real sample.
nearer as (
    select distinct
        provenance,
        cast(0 as bigint) as place,
        cast(0 as bigint) as n_taken,
        cast(1 as double) as chance
    from levels
    union all
    select
        takings.provenance,
        takings.place,
        nearer.n_taken + takings.n_taken as n_taken,
        {{ repeatable_sum('nearer.chance * takings.chance') }} as chance
    from nearer
    inner join takings
        on nearer.provenance = takings.provenance and nearer.place + 1 = takings.place
    where
        nearer.chance > 0
        and abs(
            (nearer.n_taken + takings.n_taken) * takings.n_all - takings.n_up_to * takings.k_all
        ) < takings.largest_gap
    group by all
),

exact_tests as (
    select
        levels.provenance,
        round(abs(
            1 - coalesce(nearer.chance, 0)
            / {{ binomial_chance('levels.k_all', 'levels.n_all', '(levels.k_all / levels.n_all)') }}
        ), 6) as difficulty_p_exact
    from levels
    left join nearer
        on
            levels.provenance = nearer.provenance
            and levels.place = nearer.place
            and levels.k_all = nearer.n_taken
    where levels.n_up_to = levels.n_all and levels.k_all between 1 and levels.n_all - 1
),

difficulty_tests as (
    select
        *,
        {{ roles_kolmogorov_p('difficulty_gap', 'n_selected', 'n_pool') }} as difficulty_p,
        {{ roles_kolmogorov_p('difficulty_gap_to_rest', 'n_selected', '(n_pool - n_selected)') }}
            as difficulty_p_to_rest
    from spreads
),

subsets as (
    select
        count(*) as n,
        count(*) filter (where is_selected) as k,
        sum(k) over () / sum(n) over () as share
    from pool
    where subset is not null
    group by subset
    having n >= 5
),

independence as (
    select
        {{ repeatable_sum(ratio('pow(k - n * share, 2)', 'n * share * (1 - share)')) }}
            as source_chi_square,
        count(*) - 1 as source_df
    from subsets
    having source_df > 0 and source_chi_square is not null
),

source_test as (
    select
        *,
        {{ roles_chi_square_p('source_chi_square', 'source_df') }} as source_p
    from independence
),

drawable as (
    select
        is_selected,
        row_number() over (order by problem_uid) as position
    from pool
    where has_text and answer is not null
    -- The recorded shuffle is one of exactly so many.
    qualify count(*) over () = 4181
),

redraw as (
    select {{ count_true('drawable.is_selected') }} as n_redrawn_that_ran
    from drawable
    inner join {{ ref('roles_drawn_positions') }} using (position)
),

{% set text_only = "regexp_matches(available_slices_json, '\\btext_only\\b')" %}
{% set collides = "collision_status = 'conflicting_source_id_disambiguated'" %}
funnel as (
    select
        benchmark_id,
        nullif(count(*), count(*) - count(available_slices_json)) as n_listed,
        {{ count_true(text_only) }} as n_text_only,
        case when n_listed > 0 then count(*) filter (where {{ text_only }} and is_selected) end
            as n_text_only_that_ran,
        {{ count_true(collides) }} as n_collisions,
        case
            when n_listed + n_collisions > 0
                then count(*) filter (where {{ collides }} and not coalesce({{ text_only }}, false))
        end as n_collisions_not_text_only
    from problems
    where benchmark_id = 'scibench'
    group by benchmark_id
)

{% set omnimath = "'omnimath2' as benchmark_id" %}
{{ roles_figure_rows('difficulty_tests', 'provenance, ' ~ omnimath, 'n_pool n_selected pool_mean
    selected_mean pool_sd selected_sd pool_q1 pool_median pool_q3 selected_q1 selected_median
    selected_q3 difficulty_gap difficulty_p difficulty_gap_to_rest difficulty_p_to_rest') }}
union all by name
{{ roles_figure_rows('exact_tests', 'provenance, ' ~ omnimath, 'difficulty_p_exact') }}
union all by name
{{ roles_figure_rows('source_test', omnimath, 'source_chi_square source_df source_p') }}
union all by name
{{ roles_figure_rows('redraw', omnimath, 'n_redrawn_that_ran') }}
union all by name
{{ roles_figure_rows('funnel', 'benchmark_id', 'n_listed n_text_only n_text_only_that_ran
    n_collisions n_collisions_not_text_only') }}
