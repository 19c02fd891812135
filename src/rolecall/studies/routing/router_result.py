"""`rolecall export router-result`."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import click

from rolecall.common.errors import RolecallError
from rolecall.common.options import FILE, db_option, force_option
from rolecall.common.terminal import visible
from rolecall.outputs.files import print_or_write
from rolecall.warehouse.connection import open_warehouse
from rolecall.warehouse.rows import Row, records

# The benchmark's schema accepts these values only. They pin the published release.
SCHEMA_VERSION = "1.0"
DATASET_REVISION = "cdc67bad1458f6b939f759e3f764f2e93612f424"
CODE_REVISION = "ee21943c3594c97f51f2082d0671dde44b7d2eb2"
PLACEHOLDER_URL = "https://example.org/replace-with-your-run-bundle"
SIMULATED = "Simulated data: no router or model was run."
_OURS = r'\{\n  "schema_version": .*\n  "router_name": .*\n  "router_version": '

RESULT_COLUMNS = {
    "domain": "benchmark_id",
    "packet_count": "n_episodes",
    "trajectory_passed": "n_public_passes",
    "independent_end_task_passed": "n_trusted_passes",
    "primary_routing_decisions": "n_primary_decisions",
    "raw_routing_decisions": "n_decisions",
    "suppressed_by_budget": "n_suppressed",
    "infrastructure_affected": "n_infrastructure_failures",
}
_CELLS = """
    select summary.*, domains.n_packets,
        domains.release = summary.collection or summary.is_simulated as is_submittable
    from routing_summary as summary
    left join reference.routing_domains as domains
        on summary.benchmark_id = domains.domain and domains.is_published
    order by domains.rowid, summary.collection, summary.arm, summary.actor_model
"""


def _url(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    try:
        if value is None or all(urlsplit(value)[:2]):
            return value
    except ValueError:
        pass
    raise click.BadParameter("give a whole URL, such as https://example.org/runs.zip")


@click.command("router-result", short_help="Write a RoleRouteBench submission.")
@db_option
@click.option("--router", help="The router to export, if the warehouse has several.")
@click.option(
    "--executor", "executors", multiple=True, help="Only runs with this executor. May be repeated."
)
@click.option("--name", help="The router's display name. Default: as logged.")
@click.option("--artifact-url", callback=_url, help="Where the run folders are published.")
@click.option("--description", help="A sentence on the router.")
@click.option("--contact", help="Who answers for the submission.")
@click.option("-o", "--output", type=FILE, help="The file to write. Default: standard output.")
@force_option
def command(
    *,
    db: Path,
    router: str | None,
    executors: tuple[str, ...],
    name: str | None,
    artifact_url: str | None,
    description: str | None,
    contact: str | None,
    output: Path | None,
    force: bool,
) -> None:
    """Write one router's counts as the JSON that RoleRouteBench takes as a submission."""
    with open_warehouse(db) as connection:
        cells = _choose(records(connection, _CELLS), router, executors)
    _require_known_counts(cells)
    if any(cell["is_simulated"] for cell in cells):
        description = f"{SIMULATED} {description or ''}".strip()
    fields = {
        "schema_version": SCHEMA_VERSION,
        "router_name": name or cells[0]["arm"],
        "router_version": cells[0]["arm"],
        "router_description": description,
        "dataset_revision": DATASET_REVISION,
        "code_revision": CODE_REVISION,
        "artifact_url": artifact_url or PLACEHOLDER_URL,
        "contact": contact,
        "domain_results": [
            {key: cell[column] for key, column in RESULT_COLUMNS.items()} for cell in cells
        ],
    }
    text = json.dumps({key: value for key, value in fields.items() if value}, indent=2)
    print_or_write(output, text, "a submission", ours=_OURS, force=force)
    for note in _notes(cells, artifact_url):
        click.echo(visible(f"Note: {note}"), err=True)


def _choose(cells: list[Row], router: str | None, executors: tuple[str, ...]) -> list[Row]:
    """One router's cells in the release that takes submissions, a domain each."""
    if not cells:
        raise RolecallError("The warehouse holds no routing episodes; build it from a run folder.")
    routers = _values(cells, "arm")
    if router not in routers and (router is not None or len(routers) > 1):
        raise click.UsageError(visible(f"Choose a router with --router: {', '.join(routers)}."))
    cells = [cell for cell in cells if router in (None, cell["arm"])]
    known = _values(cells, "actor_model")
    if not set(executors) <= set(known):
        raise click.UsageError(visible(f"--executor takes one of: {', '.join(known)}."))
    cells = [cell for cell in cells if not executors or cell["actor_model"] in executors]
    chosen = [cell for cell in cells if cell["is_submittable"] and cell["n_packets"]]
    if not chosen:
        found = ", ".join(sorted({f"{c['collection']} {c['benchmark_id']}" for c in cells}))
        raise RolecallError(
            f"Submissions cover the domains of the published release, and these episodes are of "
            f"{found}; if that release is wrong, set `routing_release` in rolecall.yml."
        )
    if len(_values(chosen, "collection")) > 1:
        raise RolecallError("The router has simulated and real episodes; build them apart.")
    if len(_values(chosen, "benchmark_id")) < len(chosen):
        raise click.UsageError(
            visible(f"A domain was run with several executors; use --executor: {', '.join(known)}.")
        )
    return chosen


def _values(cells: list[Row], column: str) -> list[str]:
    return sorted({cell[column] for cell in cells})


def _require_known_counts(cells: list[Row]) -> None:
    for cell in cells:
        of_all = f"of {cell['n_episodes']} episodes in {cell['benchmark_id']}"
        if cell["n_damaged"]:
            raise RolecallError(
                f"{cell['n_damaged']} {of_all} have unreadable steps, so the decisions cannot be "
                "counted; restore the files that `set_aside_records` names."
            )
        if cell["n_not_evaluated"] or cell["n_trusted_passes"] is None:
            raise RolecallError(
                f"{cell['n_not_evaluated'] or cell['n_episodes']} {of_all} have no trusted "
                "result; run the benchmark's evaluator, then build again."
            )


def _notes(cells: list[Row], artifact_url: str | None) -> list[str]:
    notes = [] if artifact_url else ["artifact_url is a placeholder; set it with --artifact-url."]
    for cell in cells:
        domain, n = cell["benchmark_id"], cell["n_episodes"]
        if n != cell["n_packets"]:
            notes.append(f"{domain}: {n} episodes, where the release has {cell['n_packets']}.")
    for caveat in dict.fromkeys(cell["caveat"] for cell in cells if cell["caveat"]):
        domains = (cell["benchmark_id"] for cell in cells if cell["caveat"] == caveat)
        notes.append(f"{', '.join(domains)}: {caveat}")
    return notes
