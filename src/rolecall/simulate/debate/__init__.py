"""Simulated debate data."""

from pathlib import Path


def write_sample(folder: Path, seed: int) -> int:
    """Not built yet: writes no run."""
    return 0
