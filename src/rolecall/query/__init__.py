"""Asking a warehouse things: any query, or the story of one run."""
