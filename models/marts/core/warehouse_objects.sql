{{ config(schema='reference') }}

select
    'reference' as schema_name,
    'built_from' as object_name,  -- The one table that a build writes itself.
    'table' as object_type,
    cast(null as string[]) as key_columns
{{ union_project_objects() }}
order by all
