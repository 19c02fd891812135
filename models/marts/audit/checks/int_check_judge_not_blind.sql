{{ config(meta={
    'question': "Could the judge tell the arms apart?",
    'needs': "the transcripts that a judge saw for two arms",
}) }}

with others as (
    select
        collection,
        benchmark_id,
        arm,
        vs_arm,
        string_agg('`' || token || '`', ', ' order by token_rank) as other_tokens
    from {{ ref('judge_blinding') }}
    where separates_arms and token_rank > 1
    group by collection, benchmark_id, arm, vs_arm
),

giveaways as (
    select
        *,  -- noqa: RF02
        -- With few items, not even a token in all of one arm and none of the other is significant.
        {{ function('fisher_p') }}(x_n_items, 0, 0, y_n_items) * n_tokens_tried  -- noqa: RF02
        < {{ setting('audit_alpha') }} as could_separate
    from {{ ref('judge_blinding') }}
    left join others using (collection, benchmark_id, arm, vs_arm)
)

select
    collection,
    benchmark_id,
    arm,
    collection as vs_collection,
    vs_arm,
    'judge_not_blind' as check_name,
    case
        when separates_arms then 'warn' when could_separate then 'ok' else 'not_checkable'
    end as status,
    concat_ws(
        ' ',
        {{ message("The most telling token is `{token}`, in {x_n_with_token of x_n_items}
            transcripts of {arm} and {y_n_with_token of y_n_items} of {vs_arm} (Fisher p = {p:p};
            {p_corrected:p} after correcting for {n_tokens_tried:count} tokens).") }},
        'These also separate the arms: ' || other_tokens || '.',
        case
            when separates_arms
                then {{ message("The judge could tell the arms apart, so its contrast of them is
                    not blind. Mask the tokens in `judge_blinding` and judge again.") }}
            when not could_separate
                then 'There are too few transcripts for any token to be significant. Read them.'
        end
    ) as message
from giveaways
where token_rank = 1
