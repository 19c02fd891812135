"""Seeded simulators of multi-agent studies, for the sample, the tests and the benchmarks."""

from rolecall.simulate.roles.defects import ALL_DEFECTS, SAMPLE_DEFECTS, Defect
from rolecall.simulate.roles.release import write_roles_release

__all__ = ["ALL_DEFECTS", "SAMPLE_DEFECTS", "Defect", "write_roles_release"]
