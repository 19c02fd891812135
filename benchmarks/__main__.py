"""`python -m benchmarks` times rolecall, and writes the tables of docs/performance.md."""

import os
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import click

from benchmarks import inspect_logs, pairs, roles, shapes
from benchmarks.measure import Row
from rolecall.common.project import VERSION

MARK = "<!-- `make bench` writes all that follows. -->"
PARTS = ("pairs", "shapes", "roles", "inspect")


def table(title: str, rows: Iterable[Row]) -> str:
    lines = [f"## {title}", "", "| Work | Seconds | Peak MB | Beside | Its seconds | Ratio |"]
    lines.append("|---|--:|--:|---|--:|--:|")
    for row in rows:
        ours, theirs = row.ours, row.theirs
        beside = f"{theirs.seconds:.1f} | {ours.seconds / theirs.seconds:.2f}" if theirs else " | "
        own = f"{ours.seconds:.1f} | {ours.peak_bytes / 1e6:,.0f}"
        lines.append(f"| {row.work} | {own} | {row.beside} | {beside} |")
        click.echo(lines[-1], err=True)
    return "\n".join(lines)


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--scale", "scales", type=float, multiple=True, default=[1], help="1 is 450 MB.")
@click.option("--against", type=click.Path(exists=True, path_type=Path), help="Another `rolecall`.")
@click.option("--work", type=click.Path(path_type=Path), default="target/bench")
@click.option("--page", type=click.Path(exists=True, path_type=Path), default="docs/performance.md")
def main(
    parts: tuple[str, ...], scales: tuple[float, ...], against: Path | None, work: Path, page: Path
) -> None:
    """Time rolecall on simulated data, which is kept in the work folder for the next run.

    With no PARTS it runs all, and rewrites the page. `--scale` sizes the Roles traces.
    """
    work.mkdir(parents=True, exist_ok=True)
    os.environ["ROLECALL_CACHE"] = str(work.absolute() / "cache")
    shapes.compile_plans(work, against)
    sections = {
        "pairs": ("One comparison", pairs.rows(work)),
        "shapes": ("Builds and commands", shapes.rows(work, against)),
        "roles": ("Large traces", (row for scale in scales for row in roles.rows(work, scale))),
        "inspect": ("An Inspect log", inspect_logs.rows(work)),
    }
    tables = [table(*sections[part]) for part in parts or PARTS]
    versions = f"rolecall {VERSION} and DuckDB {version('duckdb')}"
    text = "\n\n".join([f"Measured on {os.cpu_count()} cores, with {versions}.", *tables])
    if parts:
        click.echo(text)
    else:
        page.write_text(f"{page.read_text().partition(MARK)[0]}{MARK}\n\n{text}\n")


if __name__ == "__main__":
    main()
