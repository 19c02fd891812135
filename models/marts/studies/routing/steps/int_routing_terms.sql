{{ config(materialized='ephemeral') }}

select
    'RoleRouteBench''s published figures, and the runs that they are compared with' as covers,
    'Trang Bui (Bui Thi Thanh Trang), RoleRouteBench (2026)' as credit,
    'https://github.com/BuiThiThanhTrang/RACO_MAS' as url,
    'The data has a licence of its own, LICENSE_DATA. Read it at the source.' as conditions
where exists (select 1 from {{ ref('int_routing_published') }})
