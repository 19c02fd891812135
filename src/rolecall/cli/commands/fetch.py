"""`rolecall fetch`."""

import shlex
from pathlib import Path

import click

from rolecall import studies
from rolecall.common import terminal
from rolecall.common.terminal import visible

SOURCES = {name: module.SOURCE for name, module in studies.parts("fetch").items()}


@click.command("fetch", short_help="Download a study's public release.")
@click.argument("study", type=click.Choice(list(SOURCES)))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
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
    source = SOURCES[study]
    revisions = {source.release: revision}
    if source.gold:
        revisions[source.gold] = gold_revision or "main"
    elif gold_revision:
        raise click.UsageError(f"The {study} study has no separate gold answers.")

    from rolecall.studies.fetching import fetch
    from rolecall.studies.hub import Hub
    from rolecall.studies.sources import RECORD_NAME

    with terminal.progress() as report:
        record = fetch(study, revisions, folder, Hub(endpoint), report)
    for it in record.data_sets:
        size = f"{terminal.counted(it.n_files, 'file')}, {it.n_bytes / 1e6:,.1f} MB"
        click.secho(f"{it.data_set} ({size})", bold=True)
        click.echo(f"  Revision: {visible(it.revision)}, commit {visible(it.commit)}")
        click.echo(f"  Credit:   {it.credit}")
        click.echo(f"  Licence:  {it.licence}")
        if it.licence_on_card:
            click.echo(f"            Its data card declares: {visible(it.licence_on_card, 200)}")
    click.echo(f"Recorded in {visible(folder / RECORD_NAME)}.")
    click.echo(f"Next: rolecall build {visible(shlex.quote(str(folder)))}")
