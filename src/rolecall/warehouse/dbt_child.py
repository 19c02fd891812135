"""The process in which dbt runs. `dbt_process` starts it and is the other end of this protocol.

It parses the project at once, waits for a byte on stdin, builds, and writes JSON lines to stdout:
`{"done", "total"}` for progress and then `{"problems"}`. It exits as soon as stdin closes, which
happens however the parent dies.
"""

import gc
import json
import os
import sys
import threading
from typing import Any


def main(folder: str, *options: str) -> None:
    os.chdir(folder)
    go = threading.Event()
    threading.Thread(target=_follow_parent, args=(go,), daemon=True).start()
    # Whatever dbt prints goes to stderr, which is a log file.
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def send(**message: object) -> None:
        print(json.dumps(message), file=channel, flush=True)

    def on_event(event: Any) -> None:
        if event.info.name == "LogStartLine":
            send(done=event.data.index - 1, total=event.data.total)

    gc.disable()  # Importing and parsing make many objects and little garbage.
    from dbt.cli.main import dbtRunner

    outcome: Any = dbtRunner().invoke(["parse", *options])
    gc.freeze()
    gc.enable()
    if outcome.success:
        go.wait()
        runner = dbtRunner(manifest=outcome.result, callbacks=[on_event])
        outcome = runner.invoke(["build", "--exclude-resource-type", "unit_test", *options])
    if outcome.exception is not None:
        send(problems=[{"name": "dbt", "status": "error", "message": str(outcome.exception)}])
    else:
        problems = [row for row in outcome.result if row.status not in ("success", "pass", "no-op")]
        send(problems=[_describe(row) for row in problems])


def _describe(row: Any) -> dict[str, object]:
    node = row.node
    description = node.description
    if not description and getattr(node, "test_metadata", None):
        model = (node.attached_node or "").rpartition(".")[2]
        subject = ".".join(filter(None, (model, node.column_name)))
        description = f"The {node.test_metadata.name} test of {subject or 'a source'}."
    return {
        "name": node.name,
        "status": str(row.status),
        "message": row.message or "",
        "description": " ".join(description.split()),
        "n_rows": row.failures or 0,
        "sql": getattr(node, "compiled_code", None) or "",
    }


def _follow_parent(go: threading.Event) -> None:
    while os.read(0, 1):
        go.set()
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
