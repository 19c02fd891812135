"""The HTML report. It lays out what the marts hold, and computes no figure.

`marts` reads, each module of `sections` turns rows into the plain values of `blocks`, `charts`
draws with Altair, and `page` hands it all to the templates.
"""
