"""A comparison of two systems, in words and as a page."""
