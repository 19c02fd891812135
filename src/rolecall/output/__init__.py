"""Rows as text for a terminal, a spreadsheet or a paper. Text from logs stays text in each."""
