"""Times one comparison of two systems, beside a statistics library that gives only the test."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ROLECALL, Row, measure, race
from tools.simulate.dice import Dice

EVALSTATS = "evalstats==0.3.3"
PROBLEMS = (500, 50_000)
THEIRS = """
import sys, pandas, evalstats
evalstats.compare(evalstats.load_from(pandas.read_csv(sys.argv[1])), factors="prompt").summary()
"""
OURS = """
import sys, pandas, rolecall
keys = {"problem": "item", "arm": "prompt", "outcome": "score"}
print(rolecall.build(pandas.read_csv(sys.argv[1]), db=sys.argv[2], **keys).compare("x", "y"))
"""


def rows(work: Path) -> Iterator[Row]:
    python, name = _install_evalstats(work), EVALSTATS.replace("==", " ")
    out = work / "cache/compared"  # Where `compare` keeps what it built.
    for size in PROBLEMS:
        folder = _write(work / f"pair-{size}", size)
        compare = [*ROLECALL, "compare", folder / "x.csv", folder / "y.csv"]
        theirs, in_python, first = race(
            [
                [python, "-c", THEIRS, folder / "both.csv"],
                [sys.executable, "-c", OURS, folder / "both.csv", out / "frame.duckdb"],
                compare,
            ],
            out,
        )
        again, page = race([compare, [*compare, "--html", folder / "pair.html"]])
        yield Row(f"`compare` on {size:,} problems", first, name, theirs)
        yield Row("The same, from a data frame in Python", in_python, name, theirs)
        yield Row("`compare` again", again, name, theirs)
        yield Row("`compare` again, with `--html`", page)


def _install_evalstats(work: Path) -> Path:
    """In an environment of its own, so that neither side gets the other's libraries."""
    uv, python = Path(sys.executable).with_name("uv"), work / "evalstats/bin/python"
    measure(uv, "venv", "--allow-existing", "--python", sys.executable, work / "evalstats")
    measure(uv, "pip", "install", "--compile-bytecode", "--python", python, EVALSTATS)
    return python


def _write(folder: Path, size: int) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "SIMULATED.md").write_text("The benchmark invented these runs.\n")
    dice, both = Dice("pair", size), ["prompt,item,score"]
    for side, skill in {"x": 0.6, "y": 0.65}.items():
        lines = [f"q{problem},{dice.chance(skill):d}" for problem in range(size)]
        (folder / f"{side}.csv").write_text("\n".join(["id,correct", *lines]))
        both += [f"{side},{line}" for line in lines]
    (folder / "both.csv").write_text("\n".join(both))
    return folder
