"""What a warehouse must satisfy, beyond its data tests, before it is swapped in."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from rolecall.common.errors import RolecallError
from rolecall.warehouse.findings import why_empty


@dataclass(frozen=True)
class Condition:
    offenders: str  # A query with one text column, which names each offender.
    noun: str


# `--strict` fails if any of these finds a row.
STRICT = [
    Condition(
        "select concat(source_file, ':', source_line, ', ', reason) from set_aside_records "
        "where is_unreadable order by source_file, source_line",
        "unreadable record",
    ),
    Condition(
        "select concat(study, ' / ', scope, ', where ', metric, ' is ', "
        "coalesce(computed::text, 'missing'), ' and not ', published_text) from published_check "
        "where status = 'differs' order by study, scope, metric",
        "differing published figure",
    ),
]

_WHY_NO_RUNS = """
    select concat(count(*), ' set aside as ', reason) from set_aside_records group by reason
    union all
    select concat(count(*), ' of the files not recognised') from source_files
    where status = 'unrecognised' having count(*) > 0
    order by all
"""


def require_acceptable(connection: DuckDBPyConnection, *, strict: bool) -> None:
    if not connection.execute("select 1 from trajectories limit 1").fetchall():
        reasons = [reason for (reason,) in connection.execute(_WHY_NO_RUNS).fetchall()]
        raise RolecallError(
            f"No run was loaded ({'; '.join(reasons) or 'no file holds one'}), "
            f"so the warehouse was not changed.{why_empty(connection)}"
        )
    for condition in STRICT if strict else []:
        if offenders := connection.execute(condition.offenders).fetchall():
            raise RolecallError(
                f"--strict refuses {len(offenders):,} {condition.noun}"
                f"{'s, first' if offenders[1:] else ' at'} {offenders[0][0]}; "
                "the warehouse was not changed."
            )
