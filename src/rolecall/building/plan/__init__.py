"""Compile once, run many: dbt turns the project into a plan, which is cached and then run."""
