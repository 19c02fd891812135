{{ config(materialized='ephemeral') }}

{% set extension = '(?i)(\\.(jsonl?|ndjson|csv|tsv))?(\\.(gz|gzip|zst|zstd|bz2|xz))?$' %}

with contents as (
    select
        source_file,
        md5(string_agg(md5(record), '' order by record_number)) as content_hash
    from {{ source('debate_landing', 'debate_records') }}
    group by source_file
),

named as (
    select
        files.source_file,
        files.source_format as kind,
        files.is_simulated,
        contents.content_hash,
        regexp_replace(regexp_replace(files.source_file, '^.*/', ''), '{{ extension }}', '') as stem
    from {{ ref('stg_landing__files') }} as files
    inner join contents on files.source_file = contents.source_file
)

select
    source_file,
    kind,
    is_simulated,
    stem,
    min(source_file) over copies as original_file,
    -- Files of one name that differ are separate runs, so their paths tell them apart.
    case
        when min(content_hash) over namesakes = max(content_hash) over namesakes then stem
        else min(source_file) over copies
    end as collection,
    -- The date in a drift panel's name is not published for every day.
    case when kind = 'debate_drift' then regexp_replace(stem, '_[0-9]{8}', '') else stem end
        as release_run
from named
window
    namesakes as (partition by stem),
    copies as (partition by stem, content_hash)
