"""Reads from a warehouse what the build summary shows."""

from dataclasses import dataclass, fields
from typing import Any

from duckdb import DuckDBPyConnection


@dataclass(frozen=True)
class Cell:
    """Columns of `cell_summary`, and of `measure_summary` where the first measure is a score."""

    collection: str
    benchmark_id: str
    actor_model: str
    arm: str
    is_simulated: bool | None
    n: int | None
    n_graded: int | None
    n_with_first_pass: int | None
    n_first_pass_right: int | None
    n_first_pass_wrong: int | None
    n_recovered: int | None
    n_correct: int | None
    weighted_correct: float | None
    weighted_first_pass_right: float | None
    n_with_outcome: int | None
    measure: str | None
    mean: float | None
    n_measured: int | None


@dataclass(frozen=True)
class Control:
    """The positive control, over the scopes in which it has one status."""

    status: str
    scopes: list[str]
    n_gold_matches: int
    n_violations: int


@dataclass(frozen=True)
class Published:
    """A study of which some published figure could be compared."""

    study: str
    n_matches: int
    n_differ: int
    n_not_comparable: int


@dataclass(frozen=True)
class Summary:
    n_runs: int
    n_files: int  # That gave a run, so no manifest or gold.
    n_repaired: int
    n_set_aside: int
    set_aside: list[tuple[str, int]]  # Reason and count, commonest first.
    unrecognised: list[str]
    manifests: dict[str, list[str]]  # Files by manifest status.
    simulated: list[str]  # Collections.
    controls: list[Control]
    findings: dict[str, int]  # By status.
    waived_tests: dict[str, str]  # With their reasons.
    published: list[Published]
    cells: list[Cell]
    why_no_accuracy: list[str]


# A collection is named alone where all of its benchmarks have the same status. One whose format
# has no such control has no finding of its own, and is left out.
_CONTROLS = """
    with scoped as (
        select
            *,
            case
                when count(distinct status) over (partition by collection) = 1 then collection
                else concat_ws('/', collection, benchmark_id)
            end as scope
        from f18_positive_control
        semi join (from findings where check_name = 'f18_positive_control')
            using (collection, benchmark_id)
    )
    select
        status,
        list(distinct scope order by scope),
        coalesce(sum(f18_control_gold_matches), 0),
        coalesce(sum(f18_control_violations), 0)
    from scoped
    group by status
    order by status desc
"""

_PUBLISHED = """
    select
        study,
        count(*) filter (status = 'match'),
        count(*) filter (status = 'differs'),
        count(*) filter (status = 'not_comparable')
    from published_check
    group by study
    having bool_or(status != 'not_comparable')
    order by study
"""


def read_summary(connection: DuckDBPyConnection) -> Summary:
    def rows(query: str) -> list[Any]:
        return connection.execute(query).fetchall()

    def column(query: str) -> list[Any]:
        return [row[0] for row in rows(query)]

    cells = rows(
        f"select {', '.join(field.name for field in fields(Cell))} from cell_summary left join "
        "(select cell_id, measure, mean, n_measured from measure_summary "
        "where is_primary and measure_kind = 'score') using (cell_id) order by cell_order"
    )
    return Summary(
        n_runs=column("select count(*) from trajectories")[0],
        n_files=column("select count(distinct source_file) from trajectories")[0],
        n_repaired=column("select coalesce(sum(n_repaired), 0) from source_files")[0],
        n_set_aside=column("select count(*) from set_aside_records")[0],
        set_aside=rows(
            "select reason, count(*) as n from set_aside_records "
            "group by reason order by n desc, reason"
        ),
        unrecognised=column(
            "select source_file from source_files where status = 'unrecognised' order by all"
        ),
        manifests=dict(
            rows(
                "select manifest_status, list(source_file order by source_file) from source_files "
                "where manifest_status != 'unlisted' "
                "or source_file in (select source_file from trajectories) group by all"
            )
        ),
        simulated=column(
            "select distinct collection from cell_summary where is_simulated order by all"
        ),
        controls=[Control(*row) for row in rows(_CONTROLS)],
        findings=dict(
            rows("select status, count(*) from findings where is_applicable group by all")
        ),
        waived_tests=dict(
            rows("select check_name, waiver_reason from findings where is_data_test order by all")
        ),
        published=[Published(*row) for row in rows(_PUBLISHED)],
        cells=[Cell(*row) for row in cells],
        why_no_accuracy=column(
            "select distinct message from findings where kind = 'no_accuracy' "
            "and status = 'not_checkable' order by all"
        ),
    )
