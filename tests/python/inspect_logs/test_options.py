"""The `inspect` section of `rolecall.yml`."""

import pytest

from rolecall.common.errors import RolecallError
from rolecall.formats import load_config
from support.inspect_records import sample, write_log

CELLS = "select collection, benchmark_id, actor_model, arm from intermediate.int_runs"


@pytest.fixture
def build_with(build, tmp_path):
    def build_folder(options, only="int_runs"):
        (tmp_path / "rolecall.yml").write_text(f"inspect: {options}")
        return build(tmp_path, only=[only])

    return build_folder


@pytest.mark.parametrize(
    ("options", "cell"),
    [
        ("{}", ("may", "quiz_it's hard", "lab/sim-wren", "default")),
        (
            '{benchmark: {task: "{name}_*"}, arm: {task: "quiz_{arm}"}, actor: {model: "*/{m}"}}',
            ("may", "quiz", "sim-wren", "it's hard"),
        ),
        (
            "{arm: {arg: shots}, actor: folder, benchmark: solver, collection: {value: all}}",
            ("all", "chain", "monday", "5"),
        ),
        ('{arm: {path: "{arm}/**"}}', ("default", "quiz_it's hard", "lab/sim-wren", "may")),
    ],
)
def test_a_cell_is_named_from_the_log(build_with, tmp_path, options, cell):
    spec = {"model": "lab/sim-wren", "task_args": {"shots": 5}, "solver": "chain"}
    write_log(tmp_path / "may/monday/a.eval", "quiz_it's hard", [sample(1)], **spec)
    assert build_with(options).one(CELLS) == cell


def test_models_are_paired_as_arms_of_one_actor(build_with, tmp_path):
    write_log(tmp_path / "a.eval", "quiz", [sample(1, "I"), sample(2)], model="sim-lark")
    write_log(tmp_path / "b.eval", "quiz", [sample(1), sample(2), sample(3)], model="sim-wren")
    warehouse = build_with("{arm: model, actor: {value: any}}", "paired_contrasts")
    query = "select arm, vs_arm, n, y_only from paired_contrasts where outcome = 'final'"
    assert warehouse.one(query) == ("sim-lark", "sim-wren", 2, 1)


@pytest.mark.parametrize(
    ("options", "grades"),
    [
        ("{scorer: [absent, judge], pass: [C, P]}", [1, 1, 0, 0, 1, None]),
        ("{scorer: judge, at_least: 0.5}", [1, 1, 0, 1, 1, None]),
        ("{scorer: parts.b}", [0] * 6),
        ("{scorer: absent}", []),
    ],
)
def test_the_scorer_and_the_pass_rule(build_with, tmp_path, options, grades):
    samples = [
        sample(id, scores={"parts": {"value": {"a": 1, "b": 0}}, "judge": {"value": value}})
        for id, value in enumerate(["C", "P", "I", 0.7, 1, None])
    ]
    write_log(tmp_path / "a.eval", "quiz", samples)
    found = build_with(options).rows("select grade from intermediate.int_runs order by problem_uid")
    assert [grade for (grade,) in found] == grades


def test_setups_that_a_rule_pools_are_reported(build_with, tmp_path):
    for name, config in [("a", {}), ("b", {"temperature": 1})]:
        write_log(tmp_path / f"{name}.eval", "quiz", [sample(1)], plan={"config": config})
    query = "select summary from staging.stg_translated__findings where check_name like '%mixed%'"
    warehouse = build_with("{arm: {value: all}}", "stg_translated__findings")
    assert "differ in temperature (1, default)." in warehouse.one(query)


def test_a_rule_that_misses_a_log_is_reported(build_with, tmp_path):
    write_log(tmp_path / "a.eval", "quiz", [sample(1)])
    query = """select arm, message from intermediate.int_findings
        where check_name = 'inspect_unmatched_label'"""
    arm, message = build_with("{arm: {arg: shots}}", "int_findings").one(query)
    assert arm == "default"
    assert message.startswith("a.eval gives no arm")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("{arm: shots}", "inspect.arm.*{arg: shots}"),
        ("{arm: {task: quiz}}", "inspect.arm.*one {name}"),
        ("{arm: {arg: a, value: b}}", "exactly one of"),
        ("{pass: C, at_least: 1}", "not both"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, options, message):
    (tmp_path / "rolecall.yml").write_text(f"inspect: {options}")
    with pytest.raises(RolecallError, match=message):
        load_config(tmp_path / "rolecall.yml")
