"""Writes a warehouse's tables as files, and as tables for a paper."""
