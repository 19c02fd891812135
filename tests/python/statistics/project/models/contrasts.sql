-- Small counts give many ties. One family is named null, and one has no p at all.
select
    range as contrast_id,
    nullif(range % 4, 3) as family,
    range % 3 as outcome,
    case when range % 7 > 0 and range % 12 > 0 then range % 5 end as x_only,
    range % 19 as y_only
from range(240)
