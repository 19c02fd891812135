"""`rolecall audit`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from rolecall.common import terminal
from rolecall.common.options import db_option

FAILING = {
    "never": (),
    "fail": ("fail",),
    "warn": ("fail", "warn"),
    "not_checkable": ("fail", "warn", "not_checkable"),
}


@click.command("audit", short_help="List the weaknesses of the experiment, worst first.")
@db_option
@click.option(
    "--check", "checks", metavar="NAME", multiple=True, help="Only this check, in full. Repeatable."
)
@click.option("--all", "in_full", is_flag=True, help="Every finding of every check, in full.")
@click.option("--json", "as_json", is_flag=True, help="Print every finding, as a JSON array.")
@click.option(
    "--fail-on",
    type=click.Choice(list(FAILING)),
    default="fail",
    show_default=True,
    help="Exit with status 1 if a finding is this bad or worse. A waived one never counts.",
)
def command(db: Path, checks: tuple[str, ...], in_full: bool, as_json: bool, fail_on: str) -> None:
    """List what the logs show to be weak in the experiment, worst first.

    Each check that warns shows its worst finding. In "X vs Y", X is the baseline.

    To accept a finding, give its check and your reason under `waivers` in rolecall.yml, and build
    again. The same rows are in the table `findings`.
    """
    from rolecall.outputs import audit
    from rolecall.outputs.document.terminal import show
    from rolecall.warehouse.connection import open_warehouse
    from rolecall.warehouse.findings import read_findings
    from rolecall.warehouse.marts import has_simulated_data
    from rolecall.warehouse.rows import first_column

    with open_warehouse(db) as warehouse:
        findings = read_findings(warehouse)
        simulated = has_simulated_data(warehouse)
        # Some checks speak only when they find something.
        listed = first_column(warehouse, "select check_name from reference.audit_checks")
    known = {*listed, *(finding.check_name for finding in findings)}
    if unknown := [name for name in checks if name not in known]:
        raise click.BadParameter(
            terminal.visible(f"there is no check {unknown[0]}; try {', '.join(sorted(known))}."),
            param_hint="--check",
        )
    findings = [finding for finding in findings if not checks or finding.check_name in checks]

    if as_json:
        click.echo(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        describe = audit.in_full if in_full or checks else audit.summary
        show(terminal.console(), describe(findings, simulated=simulated))
    if n_failing := sum(finding.status in FAILING[fail_on] for finding in findings):
        failing = terminal.counted(n_failing, "finding")
        raise click.ClickException(f"The audit failed on {failing} (--fail-on {fail_on}).")
