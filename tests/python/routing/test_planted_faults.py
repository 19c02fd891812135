"""Each integrity rule and each kind of leak, planted in a run of its own."""

import pytest

from support.routing_cases import a_run, edit, exhausted, failing, finding, solved, write
from tools.simulate.routing.files import write_explorer

DECISIONS, EVENTS, STATES, RESULT = (
    f"episodes/p/{name}"
    for name in ("decisions.jsonl", "trajectory.jsonl", "decision_states.jsonl", "result.json")
)
PAIRS_STATES = "routing_states_pair_with_decisions"
PAIRS_EVENTS = "routing_events_pair_with_decisions"
LOOP, RECOUNT = "routing_steps_follow_the_loop", "routing_results_match_a_recount"
CHAIN, FROZEN = "routing_state_hashes_chain", "routing_runs_stayed_frozen"


def put(index, **fields):
    return lambda records: records[index].update(fields)


def add(index, **fields):
    return lambda records: records.append(records[index] | fields)


FAULTS = {
    "state-missing": (PAIRS_STATES, STATES, lambda records: records.pop(1)),
    "state-over": (PAIRS_STATES, STATES, add(-1, decision_id="p:dynamic-009")),
    "event-missing": (PAIRS_EVENTS, EVENTS, lambda records: records.pop()),
    "event-twice": (PAIRS_EVENTS, EVENTS, add(0, status="failed")),
    "suppressed-ran": (PAIRS_EVENTS, EVENTS, add(0, decision_id="p:dynamic-008")),
    "event-of-another": (PAIRS_EVENTS, EVENTS, put(0, agent_id="Somebody")),
    "id-gap": (LOOP, DECISIONS, put(-1, decision_id="p:dynamic-010")),
    "budget-stalls": (LOOP, DECISIONS, put(1, budget_before=8)),
    "budget-differs": (LOOP, "resolved_config.json", put(0, max_calls=9)),
    "stop-suppressed": (LOOP, DECISIONS, put(-1, agent_id="STOP")),
    "suppressed-early": (LOOP, DECISIONS, put(2, dispatch_status="suppressed_by_budget")),
    "after-stop": (LOOP, DECISIONS, put(2, agent_id="STOP", dispatch_status="stop_handled")),
    "miscounted": (RECOUNT, RESULT, put(0, dispatched=8)),
    "false-pass": (RECOUNT, RESULT, put(0, passed=True)),
    "false-ending": (RECOUNT, RESULT, put(0, terminal_reason="PREMATURE_STOP")),
    "stale-report": (
        RECOUNT,
        "evaluation_report.json",
        lambda records: records[0]["episodes"][0].update(router_decision_count=3),
    ),
    "rolled-back": (CHAIN, EVENTS, put(3, state_before_hash="0" * 24)),
    "thawed": (FROZEN, "freeze_verification.json", put(0, unchanged=False)),
}


def observe(**fields):
    return STATES, lambda records: records[2]["observation"].update(fields)


def request(text):
    messages = [{"role": "user", "content": text}]
    return EVENTS, lambda records: records[1]["result"].update(requests=[{"messages": messages}])


VIEWS = {
    "folder": ("fail", *observe(note="see Private/notes")),
    "key": ("fail", *observe(**{"gold.patch": 1})),
    "windows-folder": ("fail", *observe(note="private\\notes")),
    "windows-end": ("fail", *observe(note="C:\\packet\\private")),
    "labels": ("fail", *observe(private_labels=None)),
    "visible": ("fail", STATES, put(0, router_visible_private_reference=True)),
    "valid-actions": ("fail", STATES, put(0, valid_actions=["STOP"])),
    "request": ("fail", *request("Copy REFERENCE.lean")),
    "escaped-quote": ("ok", *request('{\\"private\\": 1} and "private"\nprivate\nkey')),
    "keyword": ("ok", *observe(code="private theorem t", is_private="a\\private_key")),
    "no-view": ("not_checkable", STATES, lambda records: records[0].pop("observation")),
}


@pytest.fixture(scope="module")
def warehouse(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    for name, (_, file, change) in FAULTS.items():
        edit(write(folder, name, exhausted()) / file, change)
    for name, (_, file, change) in VIEWS.items():
        edit(write(folder, name, solved()) / file, change)
    (write(folder, "no-states") / STATES).unlink()
    write_explorer(folder / "benchmark.json", [a_run("explorer")], "4.0.0-beta.2")
    return build(folder, only=["int_findings"])


@pytest.mark.parametrize("test_name", [PAIRS_STATES, PAIRS_EVENTS, LOOP, RECOUNT, CHAIN, FROZEN])
def test_a_data_test_names_its_planted_faults_and_no_sound_run(warehouse, test_name):
    files = (str(cell) for row in failing(warehouse, test_name) for cell in row)
    named = {file.split("/")[1] for file in files if file.startswith("runs/")}
    assert {name for name, (test, *_) in FAULTS.items() if test == test_name} <= named
    assert named <= set(FAULTS)


@pytest.mark.parametrize("name", VIEWS)
def test_isolation(warehouse, name):
    assert finding(warehouse, "routing_isolation", name)[0] == VIEWS[name][0]


def test_a_leak_is_located(warehouse):
    assert f"runs/folder/{STATES}:3" in finding(warehouse, "routing_isolation", "folder")[1]


@pytest.mark.parametrize("name", ["no-states", "explorer"])
def test_isolation_is_not_checkable_without_the_routers_view(warehouse, name):
    assert finding(warehouse, "routing_isolation", name)[0] == "not_checkable"
