{{ config(schema='reference') }}

select
    cast(null as string) as schema_name,
    cast(null as string) as object_name,
    cast(null as string) as object_type
where false
{{ union_project_objects() }}
order by all
