"""An export carries each source's terms, and Croissant metadata that a reader can load."""

import json

import mlcroissant
import pytest

from support.commands import rolecall
from support.roles_records import run, write_lines

pytestmark = pytest.mark.filterwarnings("ignore:::rdflib.*", "ignore:::mlcroissant.*")

NOTICE = "MIT License\n\nCopyright (c) 2026 An Invented Holder\n"
SOURCES = [
    {"benchmark_id": name, "source_dataset": title, "license_id": licence, "obligation": "Credit."}
    for name, title, licence in [
        ("sums", "Long Sums", "MIT"),
        ("proofs", "Proofs", "Apache-2.0"),
        ("riddles", "Riddles", "CC-BY-SA-4.0"),
        ("unused", "Unused", "CC-BY-NC-4.0"),
    ]
]


@pytest.fixture(scope="module")
def release(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    runs = [run("p1", benchmark_id=name) for name in ("sums", "proofs", "mine")]
    write_lines(folder / "raw/runs.jsonl", runs)
    write_lines(folder / "invented/runs.jsonl", [run("p1", benchmark_id="riddles")])
    write_lines(folder / "invented/SIMULATED.md", ["Invented."])
    write_lines(folder / "LICENSES/registry.json", [{"upstream_sources": SOURCES}])
    (folder / "LICENSES/MIT-Sums.txt").write_text(NOTICE)
    return build(folder, only=["data_terms", "warehouse_info", "warehouse_objects"])


def exported(warehouse, out, *options):
    rolecall(warehouse, "export", "--out", out, *options)
    return (out / "TERMS.txt").read_text(), json.loads((out / "croissant.json").read_text())


def test_each_benchmark_keeps_its_own_terms_and_notice(release, tmp_path):
    terms, metadata = exported(release, tmp_path, "--table", "trajectories")
    assert "of sums:\n  Licence: MIT\n  Credit: Long Sums" in terms
    assert "of proofs:\n  Licence: Apache-2.0" in terms
    assert "no licence for these benchmarks: mine." in terms
    assert "published figures of the Roles study:\n  Credit: Chih-Hsuan Yang" in terms
    assert "CC-BY" not in terms  # One is unused, and the runs of the other are simulated.
    assert (tmp_path / "LICENSES/MIT-Sums.txt").read_text() == NOTICE
    assert "license" not in metadata
    assert {part.get("license") for part in metadata["isBasedOn"]} == {"MIT", "Apache-2.0", None}
    mlcroissant.Dataset(tmp_path / "croissant.json")


def test_simulated_runs_are_called_so_beside_the_credit_for_published_figures(sample, tmp_path):
    terms, _ = exported(sample, tmp_path, "--table", "published_check")
    assert "The runs are simulated" in terms
    assert "Licence: CC-BY-4.0" in terms
    assert "RoleRouteBench" not in terms  # The sample has none of its figures.


def test_own_logs_get_no_licence(build, tmp_path):
    write_lines(tmp_path / "logs/runs.jsonl", [run("p1", benchmark_id="scibench")])
    only = ["data_terms", "warehouse_info", "warehouse_objects"]
    own = build(tmp_path / "logs", only=only)
    terms, metadata = exported(own, tmp_path / "out", "--table", "trajectories")
    assert "Licence:" not in terms
    assert "None is implied" in terms
    assert metadata.keys().isdisjoint(("license", "isBasedOn", "creator"))


@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_mlcroissant_validates_the_metadata_and_reads_the_rows(sample, tmp_path, form):
    tables = ("cell_summary", "enforcement_events", "debate_ledger")
    options = [word for table in tables for word in ("--table", table)]
    _, metadata = exported(sample, tmp_path, "--format", form, *options)
    assert metadata["description"].startswith("SIMULATED")
    dataset = mlcroissant.Dataset(tmp_path / "croissant.json")
    assert not dataset.metadata.issues.errors
    for table in tables:  # Reading also checks each file's SHA-256.
        assert len(list(dataset.records(table))) == sample.one(f"select count(*) from {table}")
    read = [row["debate_ledger/n_collapses"] for row in dataset.records("debate_ledger")]
    assert read == [n for (n,) in sample.rows("select n_collapses from debate_ledger")]
