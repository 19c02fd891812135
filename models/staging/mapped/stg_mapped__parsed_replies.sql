{{ per_part() }}

with replies as (
    select
        source_file,
        record_number,
        position,
        text,
        {{ json_text('record', "'parser'") }} as parser
    from {{ source('mapped', 'mapped_runs_messages') }}
    where contains(record, '"parser"')
)

select
    source_file,
    record_number,
    position,
    {{ parsed_answer('text', 'parser') }} as answer
from replies
