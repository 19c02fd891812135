select
    cast(1 as bigint) as format_version,
    {{ session_variable('rolecall_version') }} as rolecall_version,
    bool_or(is_simulated) as has_simulated_data,
    -- `rolecall build` fills this in once the data tests have passed.
    cast(null as string) as build_fingerprint
from {{ ref('stg_landing__files') }}
