"""RoleRouteBench: a router picks which role acts next, and when to stop."""

from rolecall.studies import DataSet

EXPORTS = ("router_result",)
RELEASE = DataSet(
    "TrangBui/RoleRouteBench",
    "Trang Bui, RoleRouteBench (2026), DOI 10.57967/hf/11430",
    "the data set's own LICENSE_DATA; each task's is in the column `license` of track_b_tasks",
    ("data/track_b_*", "data/benchmark_results/*"),
)
