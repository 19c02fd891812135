"""Where each study's files are, which of them rolecall reads, and on what terms."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

# Fetched with the data, because its terms must travel with it.
PAPERWORK = ("README*", "LICENSE*", "NOTICE*", "CITATION*")


@dataclass(frozen=True)
class DataSet:
    repo_id: str
    credit: str
    licence: str
    patterns: tuple[str, ...] = ("*",)
    folder: str = ""  # Below the user's.

    def is_data(self, path: str) -> bool:
        return any(fnmatchcase(path, pattern) for pattern in self.patterns)

    def wants(self, path: str) -> bool:
        return self.is_data(path) or any(fnmatchcase(path, pattern) for pattern in PAPERWORK)


@dataclass(frozen=True)
class Study:
    release: DataSet
    gold: DataSet | None = None


STUDIES = {
    "roles": Study(
        DataSet(
            "AgentsSci/AAMAS2027-Roles",
            "Chih-Hsuan Yang, Xinyang Li, Rajeev Thakur and Feng Yan, Beyond Division of Labor "
            "(2026)",
            "Apache-2.0 for the Omni-MATH-2 rows, MIT for the SciBench rows",
        ),
        gold=DataSet(
            "AgentsSci/IEEE2026_BigData_MAS-4-Science-Matching",
            "AgentsSci, from the benchmarks' own answers",
            "each problem keeps its benchmark's (Omni-MATH-2 Apache-2.0, SciBench MIT); "
            "see the data card for the others",
            ("data/problems/part-00000.parquet",),
            folder="gold",
        ),
    ),
    "debate": Study(
        DataSet(
            "XINLI1997/DebateLedger",
            "Xin Li, Mengbing Liu and Chau Yuen, Measuring Collapse and Correction in "
            "Homogeneous-Panel LLM Debate (2026)",
            "CC BY 4.0",
        )
    ),
    "routing": Study(
        DataSet(
            "TrangBui/RoleRouteBench",
            "Trang Bui, RoleRouteBench (2026), DOI 10.57967/hf/11430",
            "the data set's own LICENSE_DATA; each task's is in the column `license` of "
            "track_b_tasks",
            ("data/track_b_*", "data/benchmark_results/*"),
        )
    ),
}
