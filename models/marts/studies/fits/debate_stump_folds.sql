with debates as (
    select * from {{ ref('int_debate_cohort_debates') }}
    where
        is_complete
        and is_replayed
        and (starts_with(cohort, '1255') or not {{ debate_is_study('cohort') }})
        -- A feature row does not tell parsed answers from the rest.
        and r1_parsed_agree_frac is not null
),

featured as (
    select
        cohort,
        run,
        transition,
        generate_subscripts({{ debate_stump_features('name') }}, 1) as feature_number,
        unnest({{ debate_stump_features('value') }}) as value
    from debates
),

-- A feature takes few values, so the search runs on their counts.
tallies as (
    select
        cohort,
        run,
        feature_number,
        value,
        count(*) as n,
        count(*) filter (where transition = 'collapse') as n_collapses,
        count(*) filter (where transition = 'correction') as n_corrections
    from featured
    group by cohort, run, feature_number, value
),

folds as (
    select
        cohort,
        run as held_out,
        count(*) over (partition by cohort) < 4 as is_in_sample
    from debates
    group by cohort, run
),

training as (
    select
        cohort,
        folds.held_out,
        tallies.feature_number,
        tallies.value,
        sum(tallies.n) as n_rows,
        sum(tallies.n_collapses) as n_collapses,
        sum(tallies.n_corrections) as n_corrections,
        sum(sum(tallies.n)) over (one_feature order by tallies.value) as last_row,
        sum(sum(tallies.n)) over (one_feature) as n_all_rows,
        count(*) over (one_feature) as n_values
    from folds
    inner join tallies using (cohort)
    where folds.is_in_sample or folds.held_out != tallies.run
    group by cohort, folds.held_out, tallies.feature_number, tallies.value
    window one_feature as (partition by cohort, folds.held_out, tallies.feature_number)
),

-- The percentiles 0, 5, ..., 100, interpolated between rows, and then the values themselves.
thresholds as (
    select
        training.cohort,
        training.held_out,
        training.feature_number,
        twentieths.step as threshold_order,
        (training.n_all_rows - 1) * (twentieths.step - 1) / 20 as place,
        min(case when training.last_row > floor(place) then training.value end)
        * (1 - place % 1)
        + min(case when training.last_row > ceil(place) then training.value end)
        * (place % 1) as unrounded
    from training
    cross join {{ steps(21) }} as twentieths
    group by
        training.cohort, training.held_out, training.feature_number, threshold_order, place
    union all by name
    select
        cohort,
        held_out,
        feature_number,
        21 + last_row as threshold_order,
        value as unrounded
    from training
    where n_values <= 25
),

-- As in the study, thresholds are rounded and features are not: `>= 0.666666666667` excludes 2/3.
stumps as (
    select
        cohort,
        held_out,
        feature_number,
        round(unrounded, 12) as threshold,
        min(threshold_order) as threshold_order,
        unnest(['>=', '<=']) as direction
    from thresholds
    group by cohort, held_out, feature_number, threshold
),

candidates as (
    select
        stumps.*,
        {{ total('training.n_rows') }} as n_train_gated,
        {{ total('training.n_collapses') }} as n_train_prevented,
        {{ total('training.n_corrections') }} as n_train_lost
    from stumps
    inner join training using (cohort, held_out, feature_number)
    where {{ debate_stump_fires('training.value') }}
    group by all
    union all by name
    select
        cohort,
        held_out,
        1 as feature_number,
        'never' as direction,
        0 as n_train_gated,
        0 as n_train_prevented,
        0 as n_train_lost
    from folds
),

-- Gating a debate costs a fiftieth of a right answer.
chosen as (
    select * from candidates
    qualify
        row_number() over (
            partition by cohort, held_out
            order by
                50 * (n_train_prevented - n_train_lost) - n_train_gated desc,
                n_train_prevented - n_train_lost desc,
                n_train_lost asc,
                n_train_gated asc,
                feature_number asc,
                threshold_order asc,
                direction desc
        ) = 1
)

select
    cohort,
    held_out,
    folds.is_in_sample,
    case
        when chosen.direction != 'never'
            then list_extract({{ debate_stump_features('name') }}, feature_number)
    end as feature,
    chosen.direction,
    chosen.threshold,
    chosen.n_train_gated,
    chosen.n_train_prevented,
    chosen.n_train_lost,
    {% for name, count in [
        ('n_gated', 'n'), ('n_prevented', 'n_collapses'), ('n_lost', 'n_corrections')
    ] %}
        {% set fires = debate_stump_fires('tallies.value') %}
        {{ total('cast(' ~ fires ~ ' as bigint) * tallies.' ~ count) }} as {{ name }},
    {% endfor %}
    {{ total('tallies.n') }} as n
from chosen
inner join folds using (cohort, held_out)
inner join tallies using (cohort, feature_number)
where held_out = tallies.run
group by all
order by cohort, held_out
