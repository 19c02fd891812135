"""Reads a user's own logs as `logs` in rolecall.yml describes them.

This picks values out of records and reads scores by their rule. What a run's records add up to
(first pass, outcome, attrition, duplicates) is decided in SQL.
"""
