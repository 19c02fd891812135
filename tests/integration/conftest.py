"""Tests that are slow, or need PostgreSQL, Chromium or Dask, without which they fail."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

# `conftest` is tests/python/conftest.py, which is on pytest's path.
from conftest import build, plan, sample

__all__ = ["build", "plan", "sample"]

# The browser itself must not call home either.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "These tests need `chromium` on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)
