"""Builds a warehouse: lands the logs, runs the compiled plan aside, and swaps the result in."""
