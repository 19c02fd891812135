"""What a comparison asks of the marts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields

from duckdb import DuckDBPyConnection

from rolecall.warehouse.comparing.results import (
    Conduct,
    Corrected,
    Disagreement,
    SampleSize,
    SliceDifference,
)
from rolecall.warehouse.comparing.sides import Cell
from rolecall.warehouse.rows import Row, literal, records

Pair = tuple[Cell, Cell]
_ROUNDING = 1e-12  # Means of repeats that differ by less are equal.


def measured(warehouse: DuckDBPyConnection, pairs: Sequence[Pair]) -> dict[str, list[Row]]:
    """The measures that each cell has, the primary first."""
    query = f"""
        select cell_id, measure, measure_kind, decides_pass from main.measure_summary
        where cell_id in ({_cell_ids(pairs)}) and n_measured > 0
        order by measure_order
    """
    return _grouped(records(warehouse, query), "cell_id")


def comparisons(
    warehouse: DuckDBPyConnection, pairs: dict[str, Pair], chosen: dict[str, str]
) -> dict[str, list[Row]]:
    """Every measure of each pair, judged within the family of the benchmarks compared."""
    cells = _cell_ids(list(pairs.values()))
    wanted = _values((x.cell_id, y.cell_id, chosen[it]) for it, (x, y) in pairs.items())
    query = f"""
        with stored as (
            from main.comparisons where x_cell_id in ({cells}) and y_cell_id in ({cells})
        ),
        family as (
            select
                * replace (case when measure = chosen then '' else measure end as holm_family),
                verdict as stored_verdict,
                p_holm as stored_p_holm,
                family_size as stored_family_size
            from both_ways('stored')
            inner join ({wanted}) as wanted (x_cell_id, y_cell_id, chosen)
                using (x_cell_id, y_cell_id)
        )
        -- An older warehouse's function knows the family's size only by its longer name.
        select * replace (holm_family_size as family_size)
        from with_verdicts('family') order by measure_order
    """
    return _grouped(records(warehouse, query), "benchmark_id")


def corrected(
    warehouse: DuckDBPyConnection, pairs: dict[str, Pair], chosen: dict[str, str]
) -> dict[str, Corrected]:
    """The chosen measure of each pair that has trusted grades, in the same family."""
    wanted = _values((x.cell_id, y.cell_id, chosen[name]) for name, (x, y) in pairs.items())
    turned = [f"{side}_{name}" for side in "xy" for name in ("mean", "only")]
    turned += [f"n_{side}_{name}" for side in "xy" for name in ("problems", "runs")]
    query = f"""
        with stored as (
            select *, {", ".join(f"0 as {name}" for name in turned)} from main.corrected_comparisons
            where x_cell_id in (select cell_id from main.trusted_grades)
                or y_cell_id in (select cell_id from main.trusted_grades)
        ),
        family as (
            select *, '' as holm_family from both_ways('stored')
            semi join ({wanted}) as wanted (x_cell_id, y_cell_id, measure)
                using (x_cell_id, y_cell_id, measure)
        )
        select * replace (if(delta is null, null, verdict) as verdict)
        from with_verdicts('family')
    """
    if not records(warehouse, "from main.corrected_comparisons limit 1"):
        return {}
    return {
        row["benchmark_id"]: Corrected(*(row[field.name] for field in fields(Corrected)))
        for row in records(warehouse, query)
    }


def problem_ids(warehouse: DuckDBPyConnection, pair: Pair, measure: str | None) -> Row:
    """An id of each side, and whether they have any in common."""
    query = """
        select
            min(problem_uid) filter (cell_id = $x) as x_id,
            min(problem_uid) filter (cell_id = $y) as y_id,
            count(distinct problem_uid) < count(*) as overlap
        from main.problem_measures
        where cell_id in ($x, $y) and measure = $measure
    """
    (ids,) = records(warehouse, query, x=pair[0].cell_id, y=pair[1].cell_id, measure=measure)
    return ids


def run_counts(warehouse: DuckDBPyConnection, pair: Pair, measure: str) -> Row:
    counts = (
        f"""
        round(sum({side}.mean * {side}.n_measured) filter (measure = 'pass'))::bigint
            as n_{side}_passes,
        count(*) - histogram({side}.n_measured)[max({side}.n_measured)] as n_{side}_short,
        count(*) filter (measure = 'pass' and {side}.mean < {other}.mean and problem_uid in (
            select problem_uid from main.trajectories where cell_id = ${side} and attrition
        )) as n_{side}_lost_ungraded
        """
        for side, other in (("x", "y"), ("y", "x"))
    )
    query = f"""
        select {", ".join(counts)}
        from main.problem_measures as x
        inner join main.problem_measures as y using (problem_uid, measure)
        where x.cell_id = $x and y.cell_id = $y and measure = $measure
    """
    return records(warehouse, query, x=pair[0].cell_id, y=pair[1].cell_id, measure=measure)[0]


def sample_sizes(warehouse: DuckDBPyConnection, pair: Pair, measure: str) -> list[SampleSize]:
    query = """
        select repeats, n_needed from main.sample_sizes
        where x_cell_id in ($x, $y) and y_cell_id in ($x, $y) and measure = $measure
        order by repeats
    """
    rows = records(warehouse, query, x=pair[0].cell_id, y=pair[1].cell_id, measure=measure)
    return [SampleSize(**row) for row in rows]


def settings(warehouse: DuckDBPyConnection, pairs: Sequence[Pair]) -> dict[str, list[Row]]:
    query = f"""
        with runs as (from main.trajectories where cell_id in ({_cell_ids(pairs)}))
        select cell_id, name, list(distinct value order by value) as logged
        from main.run_labels inner join runs using (trajectory_id)
        where kind != 'slice'
        group by all
        union all
        select cell_id, 'verdicts allowed', [max(verdict_budget)::varchar] from runs
        group by cell_id having count(verdict_budget) > 0
        order by name
    """
    return _grouped(records(warehouse, query), "cell_id")


def conduct(warehouse: DuckDBPyConnection, pairs: Sequence[Pair]) -> dict[str, Conduct]:
    def read(table: str, columns: str, condition: str) -> dict[str, list[Row]]:
        query = f"""
            select cell_id, {columns} from main.{table}
            where cell_id in ({_cell_ids(pairs)}) and {condition} order by all
        """
        return _grouped(records(warehouse, query), "cell_id")

    agents = read("agent_summary", "agent, n_messages", "party = 'team' and n_messages > 0")
    changes = read(
        "debate_ledger",
        "n_initially_right, n_initially_wrong, n_corrections, n_collapses",
        "endpoint_round is distinct from 0",
    )
    votes = read(
        "vote_comparisons",
        "team_calls, k, n, n_short, team_mean, vote_mean, verdict, caveat",
        "verdict is not null",
    )
    return {
        cell.cell_id: Conduct(
            {row["agent"]: row["n_messages"] for row in agents[cell.cell_id]},
            next(iter(changes[cell.cell_id]), None),
            next(iter(votes[cell.cell_id]), None),
        )
        for pair in pairs
        for cell in pair
    }


def slices(
    warehouse: DuckDBPyConnection, pairs: Sequence[Pair]
) -> dict[str, list[SliceDifference]]:
    cells = _cell_ids(pairs)
    query = f"""
        with stored as (
            select slices.*, summary.p_slices_differ, summary.slices_differ
            from main.slice_comparisons as slices
            inner join main.slice_summary as summary
                using (x_cell_id, y_cell_id, measure, slice_name)
            where x_cell_id in ({cells}) and y_cell_id in ({cells})
        )
        from both_ways('stored')
        where x_cell_id in ({", ".join(literal(x.cell_id) for x, _ in pairs)})
        order by slice_name, slice_value
    """
    found = defaultdict(list)
    for row in records(warehouse, query):
        values = {it.name: row[it.name] for it in fields(SliceDifference)}
        found[row["benchmark_id"]].append(SliceDifference(**values))
    return found


def disagreements(
    warehouse: DuckDBPyConnection, compared: Sequence[Row], limit: int | None
) -> dict[str, list[Disagreement]]:
    """Largest gap first, and among equal gaps Y's losses, which are what a reader looks for.

    The limit is on each direction of each benchmark.
    """
    columns = ("x_cell_id", "y_cell_id", "measure", "lower_is_better")

    def is_of(side: str) -> str:
        keys = ("cell_id", "problem_uid", "measure")
        return " and ".join(f"{side}.{key} = {side}_ungraded.{key}" for key in keys)

    query = f"""
        with ungraded as (
            select cell_id, problem_uid, 'pass' as measure, count(*) as n
            from main.trajectories where attrition group by all
        ),
        differing as (
            select
                x.cell_id, x.benchmark_id, x.problem_uid, x.mean as x_mean, y.mean as y_mean,
                x.n_measured as n_x_runs, y.n_measured as n_y_runs,
                coalesce(x_ungraded.n, 0) as n_x_ungraded,
                coalesce(y_ungraded.n, 0) as n_y_ungraded,
                (y.mean < x.mean) = pairs.lower_is_better::boolean as y_did_better,
                row_number() over (
                    partition by x.cell_id
                    order by round(abs(y.mean - x.mean), 9) desc, y_did_better,
                        length(x.problem_uid), x.problem_uid
                ) as place
            from ({_values([row[it] for it in columns] for row in compared)})
                as pairs ({", ".join(columns)})
            inner join main.problem_measures as x
                on pairs.x_cell_id = x.cell_id and pairs.measure = x.measure
            inner join main.problem_measures as y
                on pairs.y_cell_id = y.cell_id and pairs.measure = y.measure
                    and x.problem_uid = y.problem_uid
            left join ungraded as x_ungraded on {is_of("x")}
            left join ungraded as y_ungraded on {is_of("y")}
            where abs(y.mean - x.mean) > {_ROUNDING} * greatest(abs(x.mean), abs(y.mean))
        ),
        kept as (
            from differing
            qualify row_number() over (partition by cell_id, y_did_better order by place)
                <= {"place" if limit is None else limit}
        ),
        labels as (
            select cell_id, problem_uid, list(distinct [name, value]) as slices
            from kept
            inner join main.trajectories using (cell_id, problem_uid)
            inner join main.run_labels using (trajectory_id)
            where kind = 'slice'
            group by all
        )
        select * exclude (cell_id, place)
        from kept left join labels using (cell_id, problem_uid)
        order by place
    """
    found = defaultdict(list)
    for row in records(warehouse, query):
        row["slices"] = dict(sorted(row["slices"] or ()))
        found[row.pop("benchmark_id")].append(Disagreement(**row))
    return found


def _cell_ids(pairs: Sequence[Pair]) -> str:
    return ", ".join(literal(cell.cell_id) for pair in pairs for cell in pair)


def _values(rows: Iterator[Sequence[object]]) -> str:
    return "values " + ", ".join(f"({', '.join(map(literal, row))})" for row in rows)


def _grouped(rows: Sequence[Row], key: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups
