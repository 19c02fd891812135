select
    source_file,
    source_format,
    collection,
    status,
    note,
    sha256,
    original_sha256,
    n_bytes,
    n_records,
    n_repaired,
    manifest_file,
    manifest_status,
    is_simulated
from {{ source('landing', 'files') }}
