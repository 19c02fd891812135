"""The HTML report. It lays out what the marts hold, and computes no figure.

`marts` reads, each module of `sections` turns rows into the blocks of a document, `charts` draws
with Altair, and `page` puts the sections in order.
"""
