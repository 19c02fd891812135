{{ config(tags=['attrition']) }}

-- Every record that is read is either loaded, or set aside with a reason.
-- Returns the files where some are neither.
select
    source_file,
    n_records,
    n_loaded,
    n_set_aside
from {{ ref('source_files') }}
where n_records is distinct from n_loaded + n_set_aside
