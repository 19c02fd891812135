"""Simulators of each study's logs, for the sample, the tests and the benchmark."""
