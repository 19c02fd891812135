with tested as (
    select
        *,
        {{ function('mcnemar_p') }}(x_only, y_only) as p
    from {{ ref('contrasts') }}
)

{{ holm_adjusted('tested', 'p', ['family', 'outcome']) }}
