"""The rules of the layout: which way models read, what they may name, and the contract."""

import re
from pathlib import Path

import duckdb
import pytest

from rolecall.common.project import project_vars
from support.places import REPO
from support.roles_records import run, write_lines

LAYERS = ["staging", "intermediate", "core", "analysis", "teams", "reviews", "audit"]
LAYERS += ["studies", "reporting"]
FORMATS = project_vars()["formats"]
OWNERS = {*FORMATS, *project_vars()["studies"]}


def folders(node):
    return Path(node["original_file_path"]).parts[1:-1]


def layer(node):
    """None for a model that a user put beside the layers."""
    return next((LAYERS.index(name) for name in folders(node) if name in LAYERS), None)


def owner(node):
    return next((name for name in folders(node) if name in OWNERS), None)


@pytest.fixture(scope="module")
def edges(project):
    """Each model and singular test, with each model or seed that it reads."""
    singular = [test for test in project.of_type("test") if not test.get("test_metadata")]
    found = [
        (node, project.nodes[parent])
        for node in project.of_type("model") + singular
        for parent in node["depends_on"]["nodes"]
        if parent in project.nodes and layer(node) is not None
    ]
    assert len(found) > 500
    return found


def test_a_model_reads_only_its_own_layer_or_an_earlier_one(edges):
    assert [(a["name"], b["name"]) for a, b in edges if layer(b) > layer(a)] == []


def test_only_staging_reads_what_every_format_landed(project):
    readers = [node for node in project.of_type("model") if node["sources"]]
    assert [node["name"] for node in readers if layer(node) and not owner(node)] == []


def test_no_format_or_study_reads_another(edges):
    crossing = [(a, b) for a, b in edges if owner(a) and owner(b) not in (None, owner(a))]
    assert [(a["name"], b["name"]) for a, b in crossing] == []


def test_shared_layers_name_no_format_study_arm_role_or_model():
    names = re.compile(
        # Any format may log a debate, so that word names the study only in these two places.
        rf"(?<![a-z])({'|'.join(OWNERS - {'debate'})})(?![a-z])|stg_debate|'debate'"
        r"|'((?-i:A|B|C|Cp|Bf|Afs)|planner|executor|reviewer|frozen)'|gemma|gpt-|llama",
        re.IGNORECASE,
    )
    paths = [
        path.relative_to(REPO)
        for folder in ("models", "macros", "tests", "functions")
        for path in (REPO / folder).rglob("*.sql")
    ]
    shared = [
        path for path in paths if OWNERS.isdisjoint(path.parts) and "studies" not in path.parts
    ]
    assert len(shared) > 100
    assert [path for path in shared if names.search(f"{path} {(REPO / path).read_text()}")] == []


def test_private_models_stay_out_of_the_public_schema(project):
    public = [node["name"] for node in project.of_type("model") if node["schema"] == "main"]
    assert [name for name in public if name.startswith(("int_", "stg_"))] == []


def test_nothing_is_staged_outside_the_contract(project, sample):
    """A misspelt column would otherwise leave the real one null without a word."""
    contracts = [
        node
        for node in project.of_type("model")
        if re.search(r"union_(formats?(_\w+)?|studies)\(", node["raw_code"])
    ]
    assert len(contracts) >= 14
    with duckdb.connect(sample.path, read_only=True) as connection:
        connection.execute("set variable rolecall_landing = ?", [f"{sample.path}.landing"])
        for node in contracts:
            declared = re.findall(r"cast\(null as (\S+)\) as (\w+)", node["raw_code"])
            staged = connection.sql(node["compiled_code"])
            assert dict(zip(staged.columns, staged.types, strict=True)) == {
                name: duckdb.sqltype(kind) for kind, name in declared
            }, node["name"]


def test_the_registry_omits_no_entity_and_no_check(project):
    """A model that the registry lacks would be built, and then left out of every result."""
    models = {node["name"] for node in project.of_type("model")}
    entities = {entity for staged in FORMATS.values() for entity in staged}
    for name, listed in FORMATS.items():
        assert {entity for entity in entities if f"stg_{name}__{entity}" in models} <= set(listed)
    checks = {f"int_check_{name}" for names in project_vars()["checks"].values() for name in names}
    assert {name for name in models if name.startswith("int_check_")} == checks


def test_every_finding_of_the_sample_has_its_question(sample):
    assert sample.rows("select distinct check_name from findings where question is null") == []


def test_a_format_that_the_folder_lacks_gives_no_rows(project, build, tmp_path):
    """`rolecall build` skips such a format, so plain `dbt build` must give it nothing either."""
    (tmp_path / "runs.csv").write_text("id,ok,arm\n1,true,A\n1,false,C\n")
    (tmp_path / "rolecall.yml").write_text("logs: {problem: id, outcome: ok, arm: arm}")
    with duckdb.connect(build(tmp_path).path, read_only=True) as connection:
        absent = [
            node
            for node in project.of_type("model")
            if owner(node) not in (None, "mapped") and node["config"]["materialized"] == "table"
        ]
        # A table that reads no source is run again, in case it was skipped.
        queries = {
            node["name"]: node["compiled_code"]
            for node in absent
            if "rolecall_landing" not in node["compiled_code"]
        }
        assert {"debate_model_scores", "int_debate_published"} <= set(queries)
        assert [name for name, query in queries.items() if connection.sql(query).fetchall()] == []


def test_a_users_arm_does_not_inherit_the_meaning_of_a_studys(build, tmp_path):
    (tmp_path / "mine").mkdir()
    write_lines(tmp_path / "mine/runs.jsonl", [run("p1", arm="C")])
    cells = build(tmp_path, only=["int_cells"])
    assert cells.rows("select arm, is_enforced from intermediate.int_cells") == [("C", False)]
