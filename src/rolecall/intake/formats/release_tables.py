"""The Roles release's own Parquet tables."""

from rolecall.intake.formats.base import Format

FORMATS: tuple[Format, ...] = ()
