"""The oldest versions that pyproject.toml allows do the job. These tests install from PyPI."""

import json
import subprocess
import sys

from uv import find_uv_bin

from support.places import REPO, SAMPLE
from support.plain_dbt import clean_environment
from support.small_parts import public_tables
from support.warehouses import Warehouse

EXAMPLES = {"level": 0.5, "rho": 0.5, "n": 30, "n_1": 30, "n_2": 30}
READ_EVERYTHING = """
import json, sys, duckdb
with duckdb.connect(sys.argv[1], read_only=True) as warehouse:
    answers = [warehouse.execute(query).fetchall() for query in json.load(sys.stdin)]
print(json.dumps([duckdb.__version__, answers]))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def environment_with(folder, *requirements):
    run(find_uv_bin(), "venv", "--python", sys.executable, folder)
    install = ("pip", "install", "--python", folder, "--compile-bytecode")
    run(find_uv_bin(), *install, "--resolution", "lowest-direct", *requirements)
    return folder / "bin"


def test_the_lower_bounds_build_the_same_tables_and_run_the_commands(sample, tmp_path):
    # Named as a file, its dependencies count as direct ones.
    programs = environment_with(
        tmp_path / "oldest", "--requirements", REPO / "pyproject.toml", REPO
    )
    environment = clean_environment() | {"ROLECALL_CACHE": str(tmp_path / "cache")}

    def rolecall(*arguments):
        return run(programs / "rolecall", *arguments, cwd=tmp_path, env=environment)

    rolecall("build", SAMPLE)
    exact = ["trajectories", "messages", "evaluator_calls", "cell_summary", "findings"]
    oldest = Warehouse(tmp_path / "rolecall.duckdb")
    assert public_tables(oldest, exact) == public_tables(sample, exact)
    assert "warn" in rolecall("audit")
    rolecall("report", "--out", "report.html")
    rolecall("export")
    rolecall("export", "charts", "--out", "charts")
    rolecall("validate", "--no-docs")
    for name, n_right in (("x", 10), ("y", 30)):
        runs = (json.dumps({"id": f"q{n}", "correct": n < n_right}) for n in range(40))
        (tmp_path / f"{name}.jsonl").write_text("\n".join(runs))
    assert "better" in rolecall("compare", "x.jsonl", "y.jsonl")


def test_duckdb_1_5_reads_every_table_and_calls_every_function(sample, tmp_path):
    tables = sample.rows("select schema_name || '.' || table_name from duckdb_tables()")
    functions = sample.rows(
        """select function_name, parameters from duckdb_functions()
        where not internal and function_type = 'macro'"""
    )
    queries = [f"select count(columns(*)) from {table}" for (table,) in tables]
    for name, parameters in functions:
        values = [EXAMPLES.get(parameter, 4) for parameter in parameters]
        queries.append(f"select round({name}({', '.join(map(str, values))}), 9)")
    queries.append("select count(*) from both_ways('comparisons')")
    python = environment_with(tmp_path / "old", "duckdb>=1.5") / "python"
    read = run(python, "-c", READ_EVERYTHING, sample.path, input=json.dumps(queries))
    version, answers = json.loads(read)
    assert version.startswith("1.5.")
    assert answers == [[list(row) for row in sample.rows(query)] for query in queries]
    assert [[None]] not in answers
