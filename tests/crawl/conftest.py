import os
import socket

import pytest

from htmlqs.crawl.http import connections as network
from htmlqs.crawl.http import retry as sender
from htmlqs.repository import Repository
from tests.crawl.runs import PRIVATE, PUBLIC
from tests.servers import Site, page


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


@pytest.fixture
def names(monkeypatch):
    known = {"public.test": PUBLIC, "inner.test": PRIVATE, PUBLIC: PUBLIC, PRIVATE: PRIVATE}

    def resolve(host, _):
        if host not in known:
            raise socket.gaierror
        return [known[host]]

    monkeypatch.setattr(network, "resolve", resolve)
    monkeypatch.setattr(network, "is_public", lambda address: address == PUBLIC)
    return known


@pytest.fixture
def inner():
    with Site(otherwise=page("Inner")) as site:
        yield site


@pytest.fixture
def public():
    with Site(host=PUBLIC) as site:
        yield site
