"""Imports the dashboard into a throwaway Superset, and holds each chart against the warehouse."""

import argparse
import signal
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import duckdb
from bundle import DASHBOARD, write_bundle
from server import USER, log_in, running_superset


def comparable(rows):
    """Rows in any order. JSON keeps no difference between 1 and 1.0, and not every digit."""
    return Counter(
        tuple(f"{v:.9g}" if isinstance(v, int | float) else v for v in row) for row in rows
    )


def status(found, expected):
    if comparable(found) != comparable(expected):
        return "DIFFERS"
    return "ok" if found else "empty"


def expected_rows(warehouse, spec, shown):
    labels = DASHBOARD["labels"].get(spec["mart"], {})
    # Superset puts the metrics last.
    names = sorted(spec.get("columns", []), key=shown.index) or [spec["axis"], *spec["stack"]]
    columns = ", ".join(labels.get(name, name) for name in names)
    query = f"select {columns} from {spec['mart']} where {spec.get('where', 'true')}"
    return warehouse.execute(query).fetchall()


def check_charts(call, warehouse):
    charts = call("GET", f"dashboard/{DASHBOARD['title']}/charts")["result"]
    ids = {chart["slice_name"]: chart["id"] for chart in charts}
    for spec in DASHBOARD["charts"]:
        (result,) = call("GET", f"chart/{ids[spec['title']]}/data/")["result"]
        rows = [[row[name] for name in result["colnames"]] for row in result["data"]]
        expected = expected_rows(warehouse, spec, result["colnames"])
        yield status(rows, expected), f"{spec['title']} (rows: {len(rows)})"


def check_regrouping(call, warehouse):
    """Recovery by arm alone, in one collection, against a recount of the runs."""
    query = (
        "select collection from cell_summary order by n_first_pass_wrong desc nulls last limit 1"
    )
    (collection,) = warehouse.execute(query).fetchall()[0]
    datasets = {row["table_name"]: row["id"] for row in call("GET", "dataset/")["result"]}
    only = {"col": "collection", "op": "IN", "val": [collection]}
    asked = {
        "datasource": {"id": datasets["cell_summary"], "type": "table"},
        "queries": [{"columns": ["arm"], "metrics": ["recovery_rate"], "filters": [only]}],
    }
    (result,) = call("POST", "chart/data", json=asked)["result"]
    rows = [(row["arm"], row["recovery_rate"]) for row in result["data"]]
    recount = """select arm, avg(final_correct_prereg) filter (where first_pass_wrong)
        from trajectories where collection = ? group by arm"""
    expected = warehouse.execute(recount, [collection]).fetchall()
    yield status(rows, expected), "A rate regrouped, and filtered by collection"


def check_sql_lab(call, warehouse):
    query = "select mcnemar_p(37, 3) as p, count(*) as n from trajectories"
    (database,) = call("GET", "database/")["ids"]
    result = call("POST", "sqllab/execute/", json={"database_id": database, "sql": query})
    rows = [(row["p"], row["n"]) for row in result["data"]]
    yield status(rows, warehouse.execute(query).fetchall()), "SQL Lab's macros"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, default="rolecall.duckdb")
    parser.add_argument("--serve", action="store_true", help="keep Superset up until Ctrl-C")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the server is stopped.

    with tempfile.TemporaryDirectory(prefix="rolecall-superset-") as home:
        write_bundle(options.db, bundle := Path(home, "dashboard.zip"))
        print("Starting Superset...", flush=True)
        with running_superset(Path(home)) as (address, password):
            call = log_in(address, password)
            call(
                "POST", "dashboard/import/", files={"formData": (bundle.name, bundle.read_bytes())}
            )
            with duckdb.connect(options.db, read_only=True) as warehouse:
                kinds = (check_charts, check_regrouping, check_sql_lab)
                checks = [check for kind in kinds for check in kind(call, warehouse)]
            for result, name in checks:
                print(f"{result:8}{name}")
            if options.serve:
                page = f"{address}/superset/dashboard/{DASHBOARD['title']}/"
                print(f"Open {page} as {USER} with {password}. Ctrl-C stops it.", flush=True)
                with suppress(KeyboardInterrupt):
                    signal.pause()
    return 1 if any(result == "DIFFERS" for result, _ in checks) else 0


if __name__ == "__main__":
    sys.exit(main())
