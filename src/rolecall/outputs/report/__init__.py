"""The HTML report. It lays out what the marts hold, and estimates nothing.

`marts` reads, each module of `sections` turns rows into the blocks of a document, `answer` words
what they come to, and `page` arranges them by benchmark.
"""
