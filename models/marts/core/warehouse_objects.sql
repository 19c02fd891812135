{{ config(schema='reference') }}

select
    'reference' as schema_name,
    'built_from' as object_name,  -- The one table that a build writes itself.
    'table' as object_type
{{ union_project_objects() }}
order by all
