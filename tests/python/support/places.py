"""Where things are."""

from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[3]
SAMPLE = REPO / "sample"


def shared(*parts):
    """A path among other people's data, which is kept beside the checkout; skips without it."""
    path = REPO.parent.joinpath("shared", *parts)
    if not path.exists():
        pytest.skip(f"needs ../shared/{'/'.join(parts)}, which is not part of this repository")
    return path
