"""The simulated experiment's arms, actors and cells, and the files that hold them."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

SAMPLE_PROBLEMS = 60
SAMPLE_SEED = 1
# About the real release: 22,000 runs in 450 MB.
FULL_PROBLEMS = 2400
FULL_MESSAGE_CHARS = 1700

ROLES = ("planner", "executor", "reviewer")
OUTER_ROUNDS = 3
INNER_ROUNDS = 2
MAX_REGENERATIONS = 3
EVALUATOR = "simulated/sim-grader-70b"
OMNIMATH = "omnimath2"
SCIBENCH = "scibench"
FOLDERS = {"frozen": "raw", "run1": "controls/run1", "run2": "controls/rolefree_feedback/gemma4"}


@dataclass(frozen=True)
class Arm:
    code: str
    role_free: bool = False
    enforced: bool = False
    shares_history: bool = True
    logs_feedback: bool = False
    forces_submission: bool = False


A = Arm("A")
B = Arm("B", role_free=True)
C = Arm("C", enforced=True, shares_history=False)
CP = Arm("Cp", enforced=True)
BF = Arm("Bf", role_free=True, logs_feedback=True)
AFS = Arm("Afs", forces_submission=True)


@dataclass(frozen=True)
class Actor:
    name: str
    first_pass_accuracy: float
    recovery: Mapping[Arm, float]  # When hints arrive.
    dies_every: int  # One enforced run in this many, when attrition is planted.
    hides_reasoning: bool = False


HERON = Actor(
    "sim-heron-30b",
    first_pass_accuracy=0.42,
    recovery={A: 0.62, B: 0.72, C: 0.9, CP: 0.9, BF: 0.72, AFS: 0.8},
    dies_every=4,
)
LARK = Actor(
    "sim-lark-120b",
    first_pass_accuracy=0.55,
    recovery={A: 0.75, B: 0.75, C: 0.55, BF: 0.75},
    dies_every=7,
    hides_reasoning=True,
)


@dataclass(frozen=True)
class Cell:
    collection: str
    file: str  # Relative to the collection's folder.
    benchmark: str
    actor: Actor
    arm: Arm
    share: float  # Of the problems. A smaller cell takes the first ones, so that it still pairs.

    @property
    def key(self) -> str:
        return f"{self.collection}|{self.benchmark}|{self.actor.name}|{self.arm.code}"

    def size(self, problems: int) -> int:
        return ceil(self.share * problems)


_BRIDGE = "bridgeA_omnimath_sim-heron.jsonl"
CELLS = (
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, HERON, A, 1),
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, HERON, B, 1),
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, HERON, C, 1),
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, LARK, A, 0.625),
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, LARK, B, 0.625),
    Cell("frozen", "campaign_v2.jsonl", OMNIMATH, LARK, C, 0.625),
    Cell("frozen", "armCp.jsonl", OMNIMATH, HERON, CP, 0.125),
    Cell("frozen", "scibench_AB.jsonl", SCIBENCH, HERON, A, 0.25),
    Cell("frozen", "scibench_AB.jsonl", SCIBENCH, HERON, B, 0.25),
    Cell("frozen", "scibench_AB.jsonl", SCIBENCH, LARK, A, 0.125),
    Cell("frozen", "scibench_AB.jsonl", SCIBENCH, LARK, B, 0.125),
    Cell("run1", "bf_omnimath_sim-heron.jsonl", OMNIMATH, HERON, BF, 1),
    Cell("run1", "bf_omnimath_sim-lark.jsonl", OMNIMATH, LARK, BF, 0.625),
    Cell("run1", "bf_scibench_sim-heron.jsonl", SCIBENCH, HERON, BF, 0.25),
    Cell("run1", "afs_omnimath_sim-heron.jsonl", OMNIMATH, HERON, AFS, 0.25),
    Cell("run1", _BRIDGE, OMNIMATH, HERON, A, 0.25),
    Cell("run2", "omnimath/bf_omnimath_sim-heron.jsonl", OMNIMATH, HERON, BF, 0.25),
    Cell("run2", "scibench/bf_scibench_sim-heron.jsonl", SCIBENCH, HERON, BF, 0.125),
    Cell("run2", f"endpoint_drift_bridge/{_BRIDGE}", OMNIMATH, HERON, A, 0.75),
)
