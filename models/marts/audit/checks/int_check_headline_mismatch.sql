with headlines as (
    select
        *,
        -- Enough digits to show a small difference.
        case when abs(value - recomputed) < 0.002 then 6 else 3 end as digits,
        round(value, digits) as claimed,
        round(recomputed, digits) as counted,
        round(problem_mean, 3) as by_problem,
        cast(case when score_name is null then round(total) end as bigint) as n_right,
        n_runs - n_measured as n_unmeasured,
        coalesce(' for ' || slice_value, '') as for_slice,
        agreement not in ('agrees', 'agrees_by_problem') as differs
    from {{ ref('int_recomputed_headlines') }}
),

accounts as (
    select
        *,
        concat_ws(
            ' ',
            case
                when score_name is null
                    then {{ message("{source_file} claims {claimed}{for_slice}, but {n_right:count}
                        of all {n_runs:count} runs are right ({counted}).") }}
                else {{ message("{source_file} claims a mean {score_name} of {claimed}{for_slice},
                    but it is {counted} over the {n_measured:count} of {n_runs:count} runs that
                    have one.") }}
            end,
            case agreement
                when 'leaves_out_ungraded'
                    then {{ message("It leaves out the {n_unmeasured:count} without a grade, which
                        count as wrong here.") }}
                when 'counts_unscored_as_zero'
                    then {{ message("It counts the other {n_unmeasured:count} as 0.") }}
                when 'other_denominator'
                    then {{ message("It divides the same total by {denominator:count}.") }}
                when 'other_runs'
                    then {{ message("It covers {denominator:count} runs, so these are not all and
                        only its runs.") }}
                else 'No other denominator explains that.'
            end,
            note
        ) as account
    from headlines
),

cells as (
    select
        {{ cell_scope('accounts') }},
        coalesce(accounts.check_name, 'headline_mismatch') as check_name,
        count(accounts.agreement) as n_checked,
        count(*) filter (where accounts.differs) as n_differing,
        first(
            accounts.account
            order by abs(accounts.value - accounts.recomputed) desc, accounts.account asc
        ) filter (where accounts.differs) as worst,
        min(case when accounts.agreement = 'agrees_by_problem' then accounts.by_problem end)
            as by_problem
    from accounts
    group by {{ cell_scope('accounts') }}, accounts.check_name
)

{{ check(
    'cells', about=finding_scope()[:4] + ['check_name'],
    status="case when n_differing > 0 then 'warn' when n_checked > 0 then 'ok'
        else 'not_checkable' end",
    summary=[
        ('n_differing > 1', "{n_differing} of {n_checked} headlines differ."),
        ('warns', "{worst}"),
        ('n_checked = 0', "The tool states no figure that these runs could confirm."),
        ('not warns and by_problem is not null', "The runs give the tool's own figure ({by_problem})
            as a mean over problems. Some problems have more runs than others, so the mean over runs
            differs."),
        ('not warns and by_problem is null and n_checked > 0',
            "The runs give the tool's own figure in {n_checked} of {n_checked} headlines."),
    ],
    advice="Say which figure you quote.",
) }}
