{{ config(materialized='ephemeral') }}

-- Intake gives an original hash only to a redacted file that matches its manifest.
with hashes as (
    {% for hash in ['sha256', 'original_sha256'] %}
        select
            source_file,
            collection,
            left({{ hash }}, 16) as sha256_16
        from {{ ref('source_files') }}
        where status = 'read'
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    known.*,
    hashes.source_file
from {{ ref('roles_release_files') }} as known
left join hashes on known.collection = hashes.collection and known.sha256_16 = hashes.sha256_16
