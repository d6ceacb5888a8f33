import os

import pytest

from htmlqs.crawl import sender
from htmlqs.repository import Repository


@pytest.fixture(autouse=True)
def _direct_and_brisk(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setattr(sender, "_FIRST_BACKOFF", 0.01)


@pytest.fixture
def repository(scratch_db):
    with Repository(scratch_db) as opened:
        yield opened
