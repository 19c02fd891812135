"""`rolecall init`."""

import shlex
from pathlib import Path

import click

from rolecall.common.errors import RolecallError
from rolecall.common.terminal import visible


@click.command("init", short_help="Write a first mapping for a folder of your own logs.")
@click.argument("folder", type=click.Path(path_type=Path), default=".")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Where to write it, or - to print it. Default: rolecall.yml in FOLDER.",
)
def command(folder: Path, output: Path | None) -> None:
    """Look at the logs in FOLDER and write a commented rolecall.yml for them.

    It never overwrites a file. The mapping is a guess: read it, and check it with
    `rolecall build FOLDER --dry-run`.
    """
    from rolecall.formats import CONFIG_NAME
    from rolecall.formats.config.values import FILL_IN
    from rolecall.formats.mapped.draft import draft_mapping

    path = output or folder / CONFIG_NAME
    exists = RolecallError(
        f"{path} exists already; name another file with --output, or - to print."
    )
    if str(path) != "-" and (path.exists() or path.is_symlink()):
        raise exists
    build = ["rolecall", "build", str(folder), *(["--config", str(output)] if output else [])]
    if folder.is_file():
        raise RolecallError(f"{folder} is a file; name the folder that holds it.")
    draft = draft_mapping(folder)
    if draft is None:
        click.echo("rolecall knows the format of these logs, so they need no mapping.")
        click.echo(visible(f"Next: {shlex.join(build[:3])}"))
        return
    if str(path) == "-":
        click.echo(draft.text, nl=False)
        return
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(draft.text)
    except FileExistsError as error:
        raise exists from error
    except OSError as error:
        raise RolecallError(
            f"{path} cannot be written ({error.strerror}); name another file with --output."
        ) from error
    task = f"Replace each {FILL_IN} in it" if FILL_IN in draft.text else "Read its guesses"
    click.echo(visible(f"Wrote {path}. {task}, then see what it loads:"))
    click.echo(visible(f"  {shlex.join(build)} --dry-run"))
