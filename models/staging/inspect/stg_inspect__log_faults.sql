with logs as (
    select
        *,
        round(header_accuracy, 3) as claimed,
        coalesce('scores only by ' || score_names, 'no scores') as scores_found,
        coalesce(cast(n_planned as string), 'its') as planned,
        bool_or(status = 'success' and n_samples > 0) over (
            partition by collection, eval_key, shard
        ) as is_made_good
    from {{ ref('stg_inspect__log_counts') }}
)

select
    source_file,
    'inspect_no_samples' as check_name,
    case
        when claimed is null and status != 'success'
            then {{ message("has the status {status}, with none of {planned} samples logged") }}
        when claimed is null then 'holds no samples'
        else {{ message("holds no samples, though its header claims an accuracy of {claimed}") }}
    end as account,
    case
        when claimed is null and status != 'success' then 'Run `inspect eval-retry`, or remove it.'
        else
            'Nothing can be counted from a header. Use the full log, or run the eval with '
            || 'log_samples.'
    end as advice
from logs
where n_no_samples > 0 and not is_made_good

union all

select
    source_file,
    'inspect_never_scored' as check_name,
    {{ message("has {n_never_scored} samples, and {scores_found}") }} as account,
    'They are set aside, not counted as wrong. Run `inspect score`, or add to `inspect.scorer`.'
        as advice
from logs
where n_never_scored > 0

union all

select
    source_file,
    'inspect_unfinished' as check_name,
    {{ message("has the status {status}, with {n_samples} of {planned} samples logged") }}
        as account,
    case
        when n_samples >= n_planned then 'Some may have been stopped before their end. '
        else 'Samples that finish first may be the easy ones. '
    end || 'Run `inspect eval-retry`.' as advice
from logs
where n_loaded > 0 and status != 'success'

union all

select
    source_file,
    'inspect_rescored' as check_name,
    {{ message("and {regraded_in} hold the same runs with different grades on {n_regraded} of
        {n_samples}, and those of the second count") }} as account,
    'The copy that was scored or edited last is kept, where the logs say. Remove the other one.'
        as advice
from logs
where n_regraded > 0

union all

select
    source_file,
    'inspect_early_stopping' as check_name,
    {{ message("skipped {n_stopped_early} runs on purpose, by early stopping") }} as account,
    {{ message("They are not missing, but a rate over runs now favours the problems that went on.
        Quote the mean over problems, which is pass@1.") }} as advice
from logs
where n_loaded > 0 and n_stopped_early > 0

union all

select
    source_file,
    'inspect_scorer' as check_name,
    {{ message("is graded by {score_name}, out of {score_names}") }} as account,
    'Every rate rests on that choice. Make it yourself with `inspect.scorer` in rolecall.yml.'
        as advice
from logs
where n_loaded > 0 and n_scores > 1 and not is_scorer_named and not is_score_only

union all

select
    source_file,
    'inspect_unmatched_label' as check_name,
    {{ message("gives no {unmatched_labels} by the rule in rolecall.yml") }} as account,
    'The default was used, which may pool different arms. Check the `inspect` section.' as advice
from logs
where unmatched_labels is not null
