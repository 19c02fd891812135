{{ config(materialized='ephemeral') }}

{% set shape = {
    'question_id': 'string', 'benchmark': 'string', 'category': 'string',
    'correct_label': 'string', 'model': 'string', 'model_name': 'string',
    'openrouter_model_id': 'string', 'backend': 'string', 'enable_thinking': 'string',
    'max_tokens': 'double', 'initial_correct': 'string', 'init_correct': 'string',
    'final_correct': 'string', 'total_cost': 'double', 'initial_cost': 'double',
    'probe_cost': 'double',
} %}
{% set run_prefix = '^(debate_traces|sa_causal|gate_default)_' %}
{% set backend_prefix = '^(vllm|openrouter|router|openai)_' %}
{% set release_stem = run_prefix ~ '(vllm|openrouter|router|openai|gemini|hetero|gsm8k|smoke)_' %}

with parsed as (
    select
        landed.source_file,
        landed.record_number,
        landed.source_line,
        files.kind,
        files.stem,
        files.original_file,
        files.collection,
        files.release_run,
        files.is_simulated,
        {{ parse_json('landed.record', shape) }} as logged,
        files.kind = 'debate'
        and json_exists(landed.record, '$.round_traces[0].answers') as is_vintage_a,
        left(landed.record, 200) as excerpt
    from {{ source('debate_landing', 'debate_records') }} as landed
    inner join {{ ref('stg_debate__files') }} as files on landed.source_file = files.source_file
),

typed as (
    select
        parsed.source_file,
        parsed.record_number,
        parsed.source_line,
        parsed.kind,
        parsed.stem,
        parsed.original_file,
        parsed.collection,
        parsed.release_run,
        parsed.is_simulated,
        parsed.is_vintage_a,
        {{ problem_id(debate_answer('parsed.logged.question_id')) }} as problem_uid,
        regexp_extract_all(problem_uid, '^(.+)_[^_]+$', 1)[1] as id_prefix,
        regexp_matches(problem_uid, '_[0-9]+$') as is_numbered,
        nullif(parsed.logged.benchmark, '') as logged_benchmark,
        parsed.logged.category as domain,
        {{ debate_answer('parsed.logged.correct_label') }} as correct_label,
        coalesce(
            nullif(trim(parsed.logged.openrouter_model_id), ''),
            nullif(trim(parsed.logged.model_name), ''),
            nullif(trim(parsed.logged.model), '')
        ) as row_model,
        -- Older rows name no model. If the rest of their file names just one, it is theirs too.
        case
            when min(row_model) over whole_file = max(row_model) over whole_file
                then min(row_model) over whole_file
            else row_model
        end as logged_model,
        parsed.logged.backend,
        {{ as_flag('parsed.logged.enable_thinking') }} as enable_thinking,
        {{ as_integer('parsed.logged.max_tokens') }} as max_tokens,
        {{ as_flag('coalesce(parsed.logged.initial_correct, parsed.logged.init_correct)') }}
            as stored_initial_right,
        {{ as_flag('parsed.logged.final_correct') }} as stored_final_right,
        -- A row's total includes its nested costs. Only drift rows have none.
        case
            when parsed.kind = 'debate_drift'
                then {{ as_number('parsed.logged.initial_cost + parsed.logged.probe_cost') }}
            else {{ as_number('parsed.logged.total_cost') }}
        end as logged_cost,
        parsed.excerpt
    from parsed
    window whole_file as (partition by parsed.source_file)
)

select
    *,
    -- `gsm_12` names its benchmark. Of hashed ids only some end in digits, and all stay together.
    coalesce(
        case when bool_and(is_numbered) over same_prefix then id_prefix end,
        logged_benchmark,
        case when bool_or(is_numbered) over same_prefix then id_prefix end,
        'unknown'
    ) as benchmark_id,
    -- Later traces and probe rows spell their model irregularly, so the release names it by file.
    case
        when
            not is_vintage_a
            and regexp_matches(stem, '{{ run_prefix }}')
            and (logged_model is null or regexp_matches(stem, '{{ release_stem }}'))
            then regexp_replace(
                regexp_replace(stem, '{{ run_prefix }}', ''),
                '{{ backend_prefix }}|(-awq|_n[0-9]+)$', '', 'g'
            )
        else {{ label_or_unknown(
            "regexp_replace(replace(logged_model, 'gemini/', 'gemini-'), '"
            ~ backend_prefix | replace(')_', ')/') ~ "', '')"
        ) }}
    end as named_model,
    row_number() over (partition by source_file, logged_model, problem_uid order by record_number)
        as nth_in_file
from typed
window same_prefix as (partition by collection, id_prefix)
