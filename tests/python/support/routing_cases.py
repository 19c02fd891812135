"""Scripted routing episodes, and ways to write and alter their files."""

import json

import pyarrow as pa
import pyarrow.parquet as pq

from tools.simulate.routing.episode import REJECTED, Episode, Step
from tools.simulate.routing.files import Run, write_run
from tools.simulate.routing.routers import PIPELINES

DOMAIN = "formal_proof"
LOOK, WRITE, RUN, VERIFY = (Step(role, "success") for role in PIPELINES[DOMAIN])
FAIL, TOO_SOON, STOP = Step(RUN.role, "failed"), Step(VERIFY.role, REJECTED), Step("STOP")
STUCK = (WRITE, TOO_SOON, FAIL, FAIL, WRITE, LOOK, RUN, VERIFY, Step(VERIFY.role))


def solved(packet_id="p", trusted=True):
    return Episode(packet_id, (LOOK, WRITE, RUN, VERIFY, STOP), "STOP", trusted)


def exhausted(packet_id="p"):
    return Episode(packet_id, STUCK, "CALL_LIMIT", trusted=True, is_ready=True)


def a_run(router, *episodes, run_id=None, domain=DOMAIN, **options):
    return Run(run_id or router, domain, router, episodes or [solved()], **options)


def write(folder, router, *episodes, **options):
    return write_run(folder / "runs", a_run(router, *episodes, **options))


def edit(path, change):
    """Rewrite a JSON Lines file, once `change` has altered its list of records in place."""
    records = [json.loads(line) for line in path.read_text().splitlines()]
    change(records)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


def write_tables(folder, run):
    """The two Parquet tables of a release."""
    tables = {"track_b_trajectories": [], "track_b_results": []}
    for episode in run.episodes:
        decisions = [d.pop("metadata") | d for d in episode.decisions(run.max_calls)]
        events = [
            {key: value for key, value in event.items() if key not in ("result", "reasons")}
            for event in episode.events()
        ]
        result = episode.result()
        tables["track_b_trajectories"].append(
            run.identity(episode)
            | {
                "decision_sequence_json": json.dumps(decisions),
                "event_sequence_json": json.dumps(events),
            }
        )
        tables["track_b_results"].append(
            {"trajectory_passed": result.pop("passed"), "run_id": run.run_id}
            | result
            | {
                "independent_end_task_passed": episode.trusted,
                "metrics_json": json.dumps({"token_usage": {"total_tokens": 9000}}),
            }
        )
    for name, rows in (tables | {"track_b_agents": [{"agent_id": LOOK.role}]}).items():
        (folder / "data" / name).mkdir(parents=True)
        pq.write_table(pa.Table.from_pylist(rows), folder / "data" / name / "full.parquet")


def failing(warehouse, test_name):
    """The rows that a data test objects to."""
    return warehouse.rows(warehouse.sql_of(test_name))


def finding(warehouse, check_name, router):
    query = "select status, message from intermediate.int_findings where check_name = ? and arm = ?"
    return warehouse.one(query, check_name, router)
