with counts as (
    select
        cell_id,
        count(functional_collapse) as n_openings,
        {{ count_true('functional_collapse') }} as n_collapsed,
        count(unanimous_first_pass) as n_openings_answered,
        {{ count_true('unanimous_first_pass') }} as n_unanimous,
        count(byte_duplicate_opening) as n_openings_hashed,
        {{ count_true('byte_duplicate_opening') }} as n_byte_duplicates,
        count({{ if_wrong('frozen_answer') }}) as n_wrong_with_text,
        {{ count_true(if_wrong('frozen_answer')) }} as n_frozen
    from {{ ref('trajectories') }}
    group by cell_id
)

select
    cells.collection,
    cells.benchmark_id,
    cells.actor_model,
    cells.arm,
    cells.cell_id,
    counts.n_openings,
    counts.n_collapsed,
    {{ rate_with_interval(
        'collapse_rate', 'counts.n_collapsed', 'counts.n_openings', 'cells.is_clustered'
    ) }},
    counts.n_openings_answered,
    counts.n_unanimous,
    {{ rate_with_interval(
        'unanimity_rate', 'counts.n_unanimous', 'counts.n_openings_answered', 'cells.is_clustered'
    ) }},
    counts.n_openings_hashed,
    counts.n_byte_duplicates,
    {{ rate_with_interval(
        'byte_duplicate_rate', 'counts.n_byte_duplicates', 'counts.n_openings_hashed',
        'cells.is_clustered'
    ) }},
    counts.n_wrong_with_text,
    counts.n_frozen,
    {{ rate_with_interval(
        'frozen_rate', 'counts.n_frozen', 'counts.n_wrong_with_text', 'cells.is_clustered'
    ) }},
    coalesce(tokens.n_matched, 0) as n_openings_with_numbers,
    tokens.total_matched as total_token_overlap,
    {{ ratio('tokens.total_matched', 'tokens.n_matched') }} as token_overlap,
    {{ ratio('tokens.total_matched', 'tokens.n_matched') }}
    - {{ ratio('tokens.total_mismatched', 'tokens.n_mismatched') }} as token_overlap_excess,
    caveats.caveat
from {{ ref('int_cells') }} as cells
left join counts on cells.cell_id = counts.cell_id
left join {{ ref('int_token_overlaps') }} as tokens on cells.cell_id = tokens.cell_id
left join {{ ref('int_text_caveats') }} as caveats on cells.cell_id = caveats.cell_id
order by cells.cell_order
