"""Builds one warehouse from the two paths that `rolecall compare` is given."""
