"""Copies the marts into PostgreSQL, for tools that have no DuckDB driver."""
