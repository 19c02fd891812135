"""Beyond Division of Labor: a planner, an executor and a reviewer in six arms."""

from rolecall.studies import DataSet

EXPORTS = ("release_layout",)
RELEASE = DataSet(
    "AgentsSci/AAMAS2027-Roles",
    "Chih-Hsuan Yang, Xinyang Li, Rajeev Thakur and Feng Yan, Beyond Division of Labor (2026)",
    "Apache-2.0 for the Omni-MATH-2 rows, MIT for the SciBench rows",
)
GOLD = DataSet(
    "AgentsSci/IEEE2026_BigData_MAS-4-Science-Matching",
    "AgentsSci, from the benchmarks' own answers",
    "each problem keeps its benchmark's (Omni-MATH-2 Apache-2.0, SciBench MIT); "
    "see the data card for the others",
    ("data/problems/part-00000.parquet",),
    folder="gold",
)
