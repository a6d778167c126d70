"""Where the browsers are. Without one, a test is skipped, or fails in CI."""

import os
import shutil

import pytest

FLAGS = ["--disable-gpu", "--disable-quic"]


def _find(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {names[0]} on PATH")
    return path


def chromium():
    return _find("chromium", "chromium-browser", "google-chrome")


def firefox():
    return _find("firefox", "firefox-esr")
