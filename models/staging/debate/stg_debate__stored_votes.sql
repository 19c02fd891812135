{{ config(materialized='ephemeral') }}

with features as (
    {{ debate_records(['debate_features'], {
        'init_unanimous': 'string', 'init_agree_frac': 'string',
        'r1_n_flipped_from_init': 'double', 'r1_n_disagree_with_correct': 'double',
        'r1_majority_correct': 'string', 'r1_majority_changed': 'string', 'r1_agree_frac': 'string',
        'r2_majority_correct': 'string', 'r2_majority_changed': 'string', 'r2_agree_frac': 'string',
        'r3_majority_correct': 'string', 'r3_majority_changed': 'string', 'r3_agree_frac': 'string',
    }) }}
),

debates as (
    select * from {{ ref('stg_debate__debates') }}
    where basis != 'answers' and error is null
),

votes as (
    select
        {{ debate_id('features') }} as trajectory_id,
        0 as round_number,
        features.stored_initial_right as is_right,
        {{ as_flag('features.logged.init_unanimous') }} as is_unanimous,
        {{ debate_share('features.logged.init_agree_frac') }} as agree_frac
    from features

    {% for round in [1, 2, 3] %}
        {% set logged = 'features.logged.r' ~ round %}
        union all by name
        select
            {{ debate_id('features') }} as trajectory_id,
            {{ round }} as round_number,
            {% if round == 1 %}
                {{ as_integer(logged ~ '_n_flipped_from_init') }} as n_flipped,
                {{ as_integer(logged ~ '_n_disagree_with_correct') }} as n_not_right,
            {% endif %}
            {{ as_flag(logged ~ '_majority_correct') }} as is_right,
            {{ as_flag(logged ~ '_majority_changed') }} as majority_changed,
            {{ debate_share(logged ~ '_agree_frac') }} as agree_frac
        from features
        where {{ debate_answer(logged ~ '_majority_correct') }} is not null
    {% endfor %}

    {% for stage, round in [('initial', '0'), ('final', 'null')] %}
        union all by name
        select
            trajectory_id,
            {{ round }} as round_number,
            stored_{{ stage }}_majority as majority,
            case when basis != 'features' then stored_{{ stage }}_majority is not null end
                as has_majority,
            coalesce(stored_{{ stage }}_majority = correct_label, stored_{{ stage }}_right)
                as is_right
        from debates
        where
            stored_{{ stage }}_majority is not null
            or (
                stored_{{ stage }}_right is not null
                and {{ "basis = 'summary'" if stage == 'initial' else 'n_rounds is null' }}
            )
    {% endfor %}
)

select * from votes
