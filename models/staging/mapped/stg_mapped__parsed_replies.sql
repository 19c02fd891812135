{{ per_part() }}

with replies as (
    select
        source_file,
        record_number,
        position,
        cast({{ json_text('record', "'n_thought_chars'") }} as bigint) as n_thought_chars,
        {{ after_thoughts('text', 'n_thought_chars') }} as said,
        {{ json_text('record', "'parser'") }} as parser,
        {{ json_text('record', "'role_kind'") }} in ('planning', 'reviewing') as need_not_answer
    from {{ source('mapped', 'mapped_runs_messages') }}
    where contains(record, '"parser"')
)

select
    source_file,
    record_number,
    position,
    case
        when need_not_answer and parser = 'number' and {{ ends_on_reference('said') }} then null
        else {{ parsed_answer('said', 'parser') }}
    end as answer
from replies
