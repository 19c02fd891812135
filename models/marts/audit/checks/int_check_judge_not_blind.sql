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

{{ check(
    'giveaways', where='token_rank = 1',
    about=['collection', 'benchmark_id', 'arm', 'collection as vs_collection', 'vs_arm'],
    status="case when separates_arms then 'warn' when could_separate then 'ok'
        else 'not_checkable' end",
    summary="The most telling token is `{token}`, in {x_n_with_token of x_n_items} transcripts of
        {arm} and {y_n_with_token of y_n_items} of {vs_arm} (Fisher p = {p:p}; {p_corrected:p} after
        correcting for {n_tokens_tried:count} tokens).",
    detail=[
        ('other_tokens is not null', "These also separate the arms: {other_tokens}."),
        ('warns', "The judge could tell the arms apart, so its contrast of them is not blind."),
    ],
    advice=[
        "Mask the tokens in `judge_blinding` and judge again.",
        ('not warns and not could_separate',
            "There are too few transcripts for any token to be significant. Read them."),
    ],
    needs="the transcripts that a judge saw for two arms",
) }}
