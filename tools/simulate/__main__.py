"""`python -m tools.simulate FOLDER`. With no option it writes the embedded sample."""

from pathlib import Path

import click

from tools.simulate import debate, factorial, routing
from tools.simulate.roles import SAMPLE_DEFECTS, design, write_roles_release


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--problems", type=click.IntRange(min=1), help="Problems in the largest cells.")
@click.option(
    "--scale",
    type=click.FloatRange(min=0, min_open=True),
    help="Size against the real release, with full-length messages: 1 is about 450 MB.",
)
@click.option("--seed", type=int, default=design.SAMPLE_SEED, show_default=True)
@click.option("--clean", is_flag=True, help="Plant no defect.")
def main(folder: Path, problems: int | None, scale: float | None, seed: int, clean: bool) -> None:
    """Write a simulated Roles release into FOLDER; the sample also has the other studies."""
    is_sample = problems is None and scale is None and not clean
    if problems is None:
        problems = max(1, round(scale * design.FULL_PROBLEMS)) if scale else design.SAMPLE_PROBLEMS
    try:
        runs = write_roles_release(
            folder,
            problems=problems,
            seed=seed,
            defects=() if clean else SAMPLE_DEFECTS,
            message_chars=design.FULL_MESSAGE_CHARS if scale else 0,
        )
        if is_sample:
            runs += factorial.write_sample(folder, seed)
            runs += debate.write_sample(folder / "debate", seed)
            runs += routing.write_sample(folder / "routing", seed)
    except OSError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"Wrote {runs:,} simulated runs to {folder}")


if __name__ == "__main__":
    main()
