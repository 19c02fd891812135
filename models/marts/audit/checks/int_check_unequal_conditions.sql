with pairs as (
    select
        {{ pair_scope('pairs') }},
        pairs.is_itemised,
        conditions.*,
        concat_ws(
            '; ',
            'both sides log the same ' || conditions.equal_names,
            'varied on purpose: ' || conditions.varied_names,
            'also different: ' || conditions.incidental_names
        ) as all_clear
    from {{ ref('int_shared_problems') }} as pairs
    left join {{ ref('int_pair_conditions') }} as conditions using (x_cell_id, y_cell_id)
)

{{ check(
    'pairs', about='pair',
    warn='n_unequal > 0',
    severity='n_unequal',
    cause='unequal_names',
    summary=[
        ('warns', "Measured differently: {unequal}."),
        ('not warns and varied is not null', "Varied on purpose: {varied}."),
        ('not warns and incidental is not null', "Also different: {incidental}."),
    ],
    detail=[
        ('warns and varied is not null', "Varied on purpose: {varied}."),
        ('warns and incidental is not null', "Also different: {incidental}."),
        ('warns', "The contrast includes the effect of this."),
        ('not warns and equal_names is not null', "Both sides log the same {equal_names}."),
    ],
    advice="Rerun with one set-up or, if it is what the experiment varies, list it under `varies` in
        rolecall.yml.",
    passed="{all_clear}", itemise='is_itemised and coalesce(varied, incidental) is not null',
    needs="`conditions` that both arms log, such as the grader, the data's version or limits",
) }}
