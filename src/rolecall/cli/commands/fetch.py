"""`rolecall fetch`."""

import shlex
from pathlib import Path

import click

from rolecall import studies
from rolecall.common import terminal
from rolecall.common.options import FOLDER
from rolecall.common.terminal import visible

STUDIES = studies.packages()


@click.command("fetch", short_help="Download a study's public release.")
@click.argument("study", type=click.Choice(list(STUDIES)))
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--revision", default="main", show_default=True, help="A branch, tag or commit.")
@click.option("--gold-revision", help="The same for gold answers kept apart.  [default: main]")
@click.option(
    "--endpoint",
    envvar="HF_ENDPOINT",
    metavar="URL",
    help="A mirror of the Hub. Default: $HF_ENDPOINT, else the Hub itself.",
)
def command(
    study: str, folder: Path, revision: str, gold_revision: str | None, endpoint: str | None
) -> None:
    """Download a study's release from the Hugging Face Hub into DIR, ready for `rolecall build`.

    If it is interrupted, run it again: complete files are kept. DIR/FETCHED.yml records the commit
    and the licences.
    """
    revisions = {STUDIES[study].RELEASE: revision}
    if gold := getattr(STUDIES[study], "GOLD", None):
        revisions[gold] = gold_revision or "main"
    elif gold_revision:
        raise click.UsageError(f"The {study} study has no separate gold answers.")

    from rolecall.studies.fetching import RECORD_NAME, fetch
    from rolecall.studies.hub import Hub

    with terminal.progress() as report:
        record = fetch(study, revisions, folder, Hub(endpoint), report)
    for own in record.data_sets:
        size = f"{terminal.counted(own.n_files, 'file')}, {own.n_bytes / 1e6:,.1f} MB"
        click.secho(f"{own.data_set} ({size})", bold=True)
        click.echo(f"  Revision: {visible(own.revision)}, commit {visible(own.commit)}")
        click.echo(f"  Credit:   {own.credit}")
        click.echo(f"  Licence:  {own.licence}")
        if own.licence_on_card:
            click.echo(f"            Its data card declares: {visible(own.licence_on_card, 200)}")
    click.echo(f"Recorded in {visible(folder / RECORD_NAME)}.")
    click.echo(f"Next: rolecall build {visible(shlex.quote(str(folder)))}")
