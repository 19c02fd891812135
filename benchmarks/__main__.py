"""`python -m benchmarks [--scale S ...]` prints the timings as Markdown tables."""

import os
from pathlib import Path

import click

from benchmarks import roles
from benchmarks.measure import Measurement


def print_table(title: str, results: dict[str, Measurement], against: str) -> None:
    print(f"\n{title}\n\n| | Seconds | Times {against} | Peak MB |\n|---|--:|--:|--:|")
    for name, result in results.items():
        ratio = result.seconds / results[against].seconds
        peak = f"{result.peak_bytes / 1e6:,.0f}" if result.peak_bytes else ""
        print(f"| {name} | {result.seconds:.3g} | {ratio:.3g} | {peak} |", flush=True)


@click.command()
@click.option("--scale", "scales", type=float, multiple=True, default=[1], show_default=True)
@click.option("--work", type=click.Path(path_type=Path), default="target/bench", show_default=True)
def main(scales: tuple[float, ...], work: Path) -> None:
    """Time rolecall on simulated data. Scale 1 is about 450 MB, and is kept in the work folder."""
    work.mkdir(parents=True, exist_ok=True)
    print(f"All data is simulated. {os.cpu_count()} cores.")
    for scale in scales:
        folder = roles.simulate(work, scale)
        title = f"Roles traces at scale {scale:g} ({roles.size_of(folder) / 1e6:,.0f} MB)"
        results = roles.run(folder, work / "out")
        print_table(title, results, "plain Python")
        if not any("pandas" in name for name in results):
            print("\npandas was not run, because the files would not fit in memory.")


if __name__ == "__main__":
    main()
