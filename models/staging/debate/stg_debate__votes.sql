select * from {{ ref('stg_debate__counted_votes') }}
union all by name
select * from {{ ref('stg_debate__stored_votes') }}
