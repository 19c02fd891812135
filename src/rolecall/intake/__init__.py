"""Intake: the only code that opens users' files. It lands them as Parquet for dbt to read."""

from rolecall.intake.folder import IntakeResult, land_folder
from rolecall.intake.schema import LANDING_TABLES

__all__ = ["LANDING_TABLES", "IntakeResult", "land_folder"]
