"""Writes a warehouse's tables as files."""
