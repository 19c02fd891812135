-- The tail is an incomplete beta function. Its continued fraction (Abramowitz and Stegun 26.5.8)
-- converges quickly below the beta law's mean, so above it the other tail is found instead.
select
    df_within / (df_within + df_between * f) as share,
    share > (df_within + 2) / (df_within + df_between + 4) as is_flipped,
    case when is_flipped then df_between else df_within end / 2 as a,
    case when is_flipped then df_within else df_between end / 2 as b,
    case when is_flipped then df_between * f / df_within else 1 end * share as x,
    list_reduce(  -- noqa: PRS
        [
            x / (a + step - 1) / (a + step) * case
                when step % 2 = 0 then step / 2 * (b - step / 2)
                else -(a + step // 2) * (a + b + step // 2)
            end
            for step in generate_series(200, 1, -1)
        ],
        lambda below, term: 1 + term / below,
        1::double
    ) as fraction,
    case
        when x = 0 then 0
        else exp(a * ln(x) + b * ln(1 - x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b)) / fraction
    end as tail,
    case when is_flipped then 1 - tail else tail end as p
where {{ are_counts(['df_between']) }} and df_between > 0 and df_within > 0 and f >= 0
