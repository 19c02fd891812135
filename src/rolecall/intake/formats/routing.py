"""RoleRouteBench episodes."""

from rolecall.intake.formats.base import Format

FORMATS: tuple[Format, ...] = ()
