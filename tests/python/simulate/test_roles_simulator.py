"""The simulator repeats, keeps the loop's rules, and plants exactly the defects asked for."""

import csv
import gzip
import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import comb
from pathlib import Path

import pytest
from click.testing import CliRunner

from tools.simulate.__main__ import main
from tools.simulate.roles import ALL_DEFECTS, SAMPLE_DEFECTS, Defect, write_roles_release

SAMPLE = Path(__file__).parents[3] / "sample"
COLLECTIONS = {"raw": "frozen", "controls/run1": "run1", "controls/rolefree_feedback": "run2"}


def read_jsonl(path):
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def contents(root):
    return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@dataclass
class Study:
    root: Path

    def __post_init__(self):
        self.records = [
            record | {"collection": collection}
            for folder, collection in COLLECTIONS.items()
            for path in sorted((self.root / folder).rglob("*.jsonl*"))
            for record in read_jsonl(path)
        ]
        self.runs = [r for r in self.records if r["stopping_condition"] != "model_unavailable"]
        self.calls = [(r["problem_uid"], c) for r in self.runs for c in r["evaluator_history"]]
        with (self.root / "gold/answers.csv").open(encoding="utf-8") as file:
            self.gold = {row["problem_uid"]: row["answer"] for row in csv.DictReader(file)}

    def cell(self, arm, collection="frozen"):
        wanted = (collection, "omnimath2", "simulated/sim-heron-30b", arm)
        return {r["problem_uid"]: r for r in self.runs if cell_of(r) == wanted}

    def is_gold(self, uid, answer):
        return "".join(answer.replace("\f", "\\f").split()) == self.gold[uid]


def cell_of(run):
    return run["collection"], run["benchmark_id"], run["actor_model"], run["arm"]


def turns(run):
    return [m for m in run["messages"] if m["role"] != "system"]


def first_verdict(run):
    return run["evaluator_history"][0]["correctness"] or 0


def count_varied(pairs):
    """How many keys come with more than one value."""
    values = defaultdict(set)
    for key, value in pairs:
        values[key].add(value)
    return sum(len(seen) > 1 for seen in values.values())


def prompts_hold_only_history(run):
    entries, rests = [], set()
    for message in turns(run):
        rests.add(message["prompt_chars"] - len("\n\n".join(entries[-8:])))
        entries.append(f"[{message['role'].title()}]\n{message['text']}")
    return len(rests) == 1


def held_not_submitted(study):
    judged = [r for r in study.runs if r["evaluator_history"]]
    return [r for r in judged if r["final_answer"] != r["evaluator_history"][-1]["candidate"]]


def count_tied_items(study):
    margins = Counter()
    for vote in read_jsonl(study.root / "adjudication/VERDICTS.jsonl"):
        if vote["parsed"]:
            margins[vote["tid"]] += 1 if vote["parsed"]["Q5"] == "YES" else -1
    return list(margins.values()).count(0)


def drifts(study):
    frozen, rerun = study.cell("A"), study.cell("A", "run2")
    gain = sum(first_verdict(run) - first_verdict(frozen[uid]) for uid, run in rerun.items())
    return gain > len(rerun) / 4


SYMPTOMS = {
    Defect.ONE_SIDED_ATTRITION: lambda s: sum(r["correct"] is None for r in s.runs),
    Defect.FEEDBACK_WITHHELD: lambda s: sum(
        prompts_hold_only_history(r) for r in s.runs if len(r["evaluator_history"]) > 1
    ),
    Defect.UNINSTRUMENTED_TEXT: lambda s: sum(
        len(m["text"]) < 10 * m["latency_s"] for r in s.runs for m in turns(r)
    ),
    Defect.HELD_NOT_SUBMITTED: lambda s: len(held_not_submitted(s)),
    Defect.GRADER_NOISE: lambda s: count_varied(
        ((uid, c["candidate"]), c["correctness"] == 1) for uid, c in s.calls
    ),
    Defect.UNREADABLE_VERDICTS: lambda s: sum(c["correctness"] is None for _, c in s.calls),
    Defect.HINT_LEAKS: lambda s: sum(s.gold[uid] in c["raw"] for uid, c in s.calls),
    Defect.MANGLED_ESCAPES: lambda s: sum("\f" in c["candidate"] for _, c in s.calls),
    Defect.JUDGE_NOT_BLIND: lambda s: sum(
        "Agent-P" in item["transcript"]
        for item in read_jsonl(s.root / "adjudication/ITEMS_blinded.jsonl")
    ),
    Defect.TIED_VOTE: count_tied_items,
    Defect.RERUN_DRIFT: drifts,
    Defect.UNEQUAL_BUDGET: lambda s: count_varied((None, str(r["budget"])) for r in s.runs),
    Defect.MIXED_CONFIG: lambda s: count_varied((cell_of(r), r["config_version"]) for r in s.runs),
    Defect.RESUME_LEFTOVERS: lambda s: (
        len(s.records) - len({(cell_of(r), r["problem_uid"]) for r in s.records})
    ),
}


def defects_in(study):
    return {defect for defect in Defect if SYMPTOMS[defect](study)}


@pytest.fixture(scope="module")
def sample():
    return Study(SAMPLE)


def test_the_committed_sample_is_what_the_defaults_write(tmp_path):
    assert CliRunner().invoke(main, [str(tmp_path)]).exit_code == 0
    written = contents(tmp_path)
    stale = [str(name) for name, data in written.items() if (SAMPLE / name).read_bytes() != data]
    assert not stale, "run: python -m tools.simulate sample"
    assert sum(map(len, written.values())) <= 4_500_000


def test_the_seed_alone_decides_the_bytes(tmp_path):
    for name, seed in (("first", 5), ("again", 5), ("other", 6)):
        write_roles_release(tmp_path / name, problems=3, seed=seed, message_chars=200)
    assert contents(tmp_path / "first") == contents(tmp_path / "again")
    assert contents(tmp_path / "first") != contents(tmp_path / "other")


def test_padding_lengthens_messages_and_changes_no_verdict(tmp_path):
    write_roles_release(tmp_path / "short", problems=3)
    write_roles_release(tmp_path / "long", problems=3, message_chars=500)
    short, long = Study(tmp_path / "short"), Study(tmp_path / "long")
    assert [c["correctness"] for _, c in short.calls] == [c["correctness"] for _, c in long.calls]
    lengths = [len(m["text"]) for run in long.cell("A").values() for m in turns(run)]
    assert 400 < sum(lengths) / len(lengths) < 750


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "traces.jsonl").write_text("{}\n")
    result = CliRunner().invoke(main, [str(tmp_path)])
    assert result.exit_code == 1
    assert "not empty" in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["traces.jsonl"]


def test_a_clean_study_has_no_defect_even_over_an_earlier_one(tmp_path):
    write_roles_release(tmp_path, problems=12)
    assert defects_in(Study(tmp_path)) == ALL_DEFECTS
    write_roles_release(tmp_path, problems=12, defects=())
    assert defects_in(Study(tmp_path)) == set()


@pytest.mark.parametrize("defect", Defect)
def test_a_defect_can_be_planted_alone(tmp_path, defect):
    write_roles_release(tmp_path, problems=12, defects=[defect])
    assert defects_in(Study(tmp_path)) == {defect}


def test_the_sample_has_its_defects_and_awkward_text(sample):
    assert defects_in(sample) == SAMPLE_DEFECTS
    stalled = held_not_submitted(sample)
    assert {sample.is_gold(r["problem_uid"], r["final_answer"]) for r in stalled} == {True, False}
    dead = [r for r in sample.runs if r["correct"] is None]
    assert {r["arm"] for r in dead} == {"C", "Cp"}
    assert {bool(r["evaluator_history"]) for r in dead} == {True, False}
    assert any("\u202f" in call["candidate"] for _, call in sample.calls)
    text = (SAMPLE / "raw/campaign_v2.jsonl").read_text(encoding="utf-8")
    assert "\u2028" in text
    assert r"\\boxed{\\boxed{" in text


def test_no_prompt_of_the_withheld_arm_holds_more_than_history(sample):
    assert all(prompts_hold_only_history(r) for r in sample.runs if r["arm"] == "B")


@pytest.mark.parametrize(("arm", "collection"), [("A", "frozen"), ("Bf", "run1")])
def test_the_withheld_arm_recovers_significantly_less(sample, arm, collection):
    withheld = sample.cell("B")
    pairs = Counter(
        (withheld[uid]["correct"], run["correct"])
        for uid, run in sample.cell(arm, collection).items()
        if not first_verdict(run) and not first_verdict(withheld[uid])
    )
    discordant = pairs[0, 1] + pairs[1, 0]
    assert sum(comb(discordant, k) for k in range(pairs[1, 0] + 1)) / 2**discordant < 0.0005


def test_scoring_as_graded_flips_the_sign_of_enforcement(sample):
    plain = sample.cell("A")
    pairs = [(plain[uid]["correct"], run["correct"]) for uid, run in sample.cell("C").items()]
    assert sum((c or 0) - a for a, c in pairs) < 0 < sum(c - a for a, c in pairs if c is not None)


def test_the_loop_keeps_its_rules(sample):
    for run in sample.runs:
        verdicts = [call["correctness"] for call in run["evaluator_history"]]
        assert 1 not in verdicts[:-1]
        assert run["correct"] == (None if run["hard_failure"] else verdicts[-1])
        assert (run["messages"][-1]["role"] == "system") == (not run["hard_failure"])
        assert run["inner_used"] <= 6
        rejected = [m["timestamp"] for m in run["messages"] if m.get("rejected")]
        events = run["regeneration_events"]
        assert rejected == [e["timestamp"] for e in events if not e["validation_result"]["ok"]]
        assert len(events) == (len(turns(run)) if run["arm"] in ("C", "Cp") else 0)
        assert run["retries"] == len(rejected) - bool(run["hard_failure"])
    assert all(c["correctness"] for uid, c in sample.calls if sample.is_gold(uid, c["candidate"]))


def test_the_manifests_are_right():
    paths = [path for folder in COLLECTIONS for path in (SAMPLE / folder).rglob("MANIFEST*.json")]
    assert len(paths) == 4
    for path in paths:
        manifest, cells = json.loads(path.read_bytes()), Counter()
        for name, entry in manifest["files"].items():
            data, records = (path.parent / name).read_bytes(), read_jsonl(path.parent / name)
            digest = hashlib.sha256(data).hexdigest()
            assert entry == {"sha256": digest, "rows": len(records), "bytes": len(data)}
            cells.update(f"{r['actor_model'].split('/')[1]}|{r['arm']}" for r in records)
        if path.parent.name == "raw":
            assert (manifest["cells"], manifest["total_rows"]) == (cells, cells.total())
