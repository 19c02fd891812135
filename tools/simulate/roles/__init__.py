"""A simulator of the Roles study: planner, executor and reviewer in six arms."""

from tools.simulate.roles.defects import ALL_DEFECTS, SAMPLE_DEFECTS, Defect
from tools.simulate.roles.release import write_roles_release

__all__ = ["ALL_DEFECTS", "SAMPLE_DEFECTS", "Defect", "write_roles_release"]
