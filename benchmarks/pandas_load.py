"""Loads every trace file into pandas and computes nothing."""

import sys
from pathlib import Path

import pandas as pd

from benchmarks.baseline import trace_files

if __name__ == "__main__":
    frames = [pd.read_json(path, lines=True) for _, path in trace_files(Path(sys.argv[1]))]
    print(len(pd.concat(frames)))
