"""examples/package, copied out of the checkout, with rolecall as its dbt package."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from scipy.stats import binomtest

from support.commands import rolecall
from support.places import REPO
from support.plain_dbt import clean_environment
from support.warehouses import Warehouse

PROJECT = ["dbt_project.yml", ".dbtignore", "functions", "macros", "models", "seeds", "tests"]


class Example(Warehouse):
    def __init__(self, home, package):
        self.folder = shutil.copytree(REPO / "examples/package", home / "project")
        super().__init__(self.folder / "rolecall.duckdb")
        (self.folder / "packages.yml").write_text(yaml.safe_dump({"packages": [package]}))
        self.logs = home / "logs"
        self.logs.mkdir()
        # solo solves 4 of 12 problems, and team those and 5 more.
        runs = [
            f"{i},{arm},{int(i < k)}" for arm, k in (("solo", 4), ("team", 9)) for i in range(12)
        ]
        (self.logs / "runs.csv").write_text("\n".join(["id,arm,ok", *runs]))
        (self.logs / "rolecall.yml").write_text("logs: {problem: id, arm: arm, outcome: ok}")
        self.dbt("deps")

    def dbt(self, *arguments, succeeds=True):
        command = [Path(sys.executable).with_name("dbt"), *arguments, "--no-use-colors"]
        environment = clean_environment() | {"ROLECALL_DATA": str(self.logs)}
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        assert (done.returncode == 0) == succeeds, done.stdout[-4000:] + done.stderr
        return done.stdout

    def has_its_pass_rates(self):
        query = "select n_correct, n, interval_low, interval_high from mine.pass_rates order by arm"
        return self.rows(query) == [
            pytest.approx((k, 12, *binomtest(k, 12).proportion_ci(method="wilson"))) for k in (4, 9)
        ]


def test_from_a_path_it_builds_whole_and_a_check_reaches_findings(tmp_path):
    example = Example(tmp_path, {"local": str(REPO)})
    example.dbt("build", "--exclude-resource-type", "unit_test")
    assert example.has_its_pass_rates()
    query = "select status, summary, question from findings where check_name = 'unsolved_problems'"
    assert example.rows(query) == [
        ("warn", "No run solved 3 of 12 problems.", "Was every problem solved by some run?")
    ]
    assert "unsolved_problems" in rolecall(example, "audit").output

    (example.folder / "models/prying.sql").write_text("select * from {{ ref('int_runs') }}")
    assert "private" in example.dbt("parse", succeeds=False)


def test_from_git_it_builds_what_a_model_needs(tmp_path):
    repository = tmp_path / "rolecall.git"
    git = ["git", f"--git-dir={repository}", "-c", "user.name=Test", "-c", "user.email=t@t.invalid"]
    subprocess.run([*git, "init", "--quiet", "--bare", "--initial-branch=main"], check=True)
    for step in (["add", *PROJECT], ["commit", "--quiet", "--message=As checked out"]):
        subprocess.run([*git, f"--work-tree={REPO}", *step], cwd=REPO, check=True)

    example = Example(tmp_path, {"git": repository.as_uri(), "revision": "main"})
    # A model with the name of one of rolecall's must not take its place.
    (example.folder / "models/int_runs.sql").write_text("select 1 as mine")
    example.dbt("build", "--select", "+pass_rates", "--exclude-resource-type", "unit_test")
    assert example.has_its_pass_rates()
