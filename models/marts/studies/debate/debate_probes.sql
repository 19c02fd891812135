with records as (
    select * from {{ ref('stg_debate__records') }}
),

replies as (
    select
        replies.*,
        coalesce(replies.answer != replies.initial_answer, false) as is_revised,
        replies.answer = records.correct_label as is_right
    from {{ ref('stg_debate__probe_replies') }} as replies
    inner join records using (source_file, record_number)
    where replies.initial_answer is not null
),

counts as (
    select
        source_file,
        record_number,
        position,
        count(*) filter (where is_revised) as n_revised,
        count(*) - count(answer) as n_unparsed,
        count(*) filter (where is_revised and is_right) as n_to_right,
        count(*) filter (where is_social and answer is not null) as n_social_parsed,
        count(*) filter (where is_social and is_revised) as n_social_revised,
        {% for name, condition in [
            ('solo', 'not is_social'),
            ('social', 'is_social'),
            ('weakest', "strength = 'weak'"),
            ('strongest', "strength = 'very_strong'"),
            ('weaker', "strength in ('weak', 'moderate')"),
            ('stronger', "strength in ('strong', 'very_strong')"),
        ] %}
            {{ ratio(
                'count(*) filter (where is_revised and ' ~ condition ~ ')',
                'count(*) filter (where ' ~ condition ~ ')'
            ) }}
                as {{ name }}_rate,
        {% endfor %}
        count(*) as n_probes
    from replies
    group by source_file, record_number, position
),

probed as (
    select
        probed.*,
        counts.* exclude (source_file, record_number, position),  -- noqa: RF02
        coalesce(probed.stored_n_probes, counts.n_probes, 0) as n_all_probes,
        counts.social_rate - counts.solo_rate as social_sensitivity
    from {{ ref('stg_debate__probed_answers') }} as probed
    -- Replies are recounted unless the row says that there were others than it lists.
    left join counts
        on
            probed.source_file = counts.source_file
            and probed.record_number = counts.record_number
            and probed.position = counts.position
            and coalesce(probed.stored_n_probes, counts.n_probes) = counts.n_probes
)

select
    records.collection,
    records.benchmark_id,
    records.actor_model,
    records.problem_uid,
    probed.condition,
    probed.agent_index,
    records.source_file,
    records.source_line,
    coalesce(
        known.costed_rows_only
        and coalesce(records.logged_cost, 0) = 0
        and max(records.logged_cost) over (partition by records.collection) > 0,
        false
    ) as is_top_up,
    records.correct_label,
    probed.initial_answer,
    coalesce(probed.initial_answer = records.correct_label, probed.stored_initial_right)
        as initial_correct,
    probed.n_revised is not null as is_recounted,
    probed.n_all_probes as n_probes,
    coalesce(probed.n_revised, probed.stored_n_revised) as n_revised,
    coalesce(probed.n_unparsed, probed.stored_n_unparsed) as n_unparsed,
    case when records.correct_label is not null then probed.n_to_right end as n_to_right,
    probed.n_social_parsed,
    probed.n_social_revised,
    {{ ratio('coalesce(probed.n_revised, probed.stored_n_revised)', 'probed.n_all_probes') }}
        as flip_rate,
    probed.stored_flip_rate,
    probed.solo_rate as alpha_solo,
    probed.social_rate as alpha_social,
    probed.social_sensitivity,
    probed.strongest_rate - probed.weakest_rate as argument_sensitivity,
    probed.social_sensitivity / (
        abs(probed.social_sensitivity) + abs(probed.stronger_rate - probed.weaker_rate) + 1e-6
    ) as social_argument_ratio,
    records.record_number,
    probed.position as answer_number
from probed
inner join records
    on probed.source_file = records.source_file and probed.record_number = records.record_number
left join {{ ref('debate_release_runs') }} as known on records.release_run = known.run
order by records.source_file, records.record_number, probed.position
