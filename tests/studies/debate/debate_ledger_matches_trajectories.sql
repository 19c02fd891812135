with ledger as (
    select * from {{ ref('debate_ledger') }}
    where cell_id in (
        select cells.cell_id from {{ ref('int_cells') }} as cells
        where cells.source_format = 'debate'
    )
),

runs as (
    select
        cell_id,
        count(*) as n,
        count(*) filter (where outcome = 'held') as n_held,
        count(*) filter (where outcome = 'lost') as n_lost,
        count(*) filter (where outcome = 'recovered') as n_recovered
    from {{ ref('trajectories') }}
    where source_format = 'debate' and first_pass_wrong is not null
    group by cell_id
)

select
    cell_id,
    ledger.collection,
    ledger.n_collapses,
    runs.n_lost,
    ledger.n_corrections,
    runs.n_recovered
from ledger
full join runs using (cell_id)
where
    ledger.n_debates + ledger.n_missing is distinct from runs.n
    or ledger.n_preserved != runs.n_held
    or ledger.n_collapses != runs.n_lost
    or ledger.n_corrections != runs.n_recovered
    or ledger.n_onset_1 + ledger.n_onset_2 + ledger.n_onset_3 + ledger.n_onset_later
    > ledger.n_collapses
