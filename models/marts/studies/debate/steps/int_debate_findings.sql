{{ config(materialized='ephemeral') }}

select * from {{ ref('int_debate_parser_findings') }}
union all by name
select * from {{ ref('int_debate_run_findings') }}
