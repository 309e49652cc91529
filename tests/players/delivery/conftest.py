import socket

import pytest

from players.delivery import transport
from tests.support.delivery import LOOPBACK, NAME, Receiver, certify


@pytest.fixture(autouse=True)
def names(settings, monkeypatch):
    """All the names that there are. No test here asks the system's resolver."""
    known = {NAME: ["127.0.0.1"]}

    def resolve(host):
        if host not in known:
            raise socket.gaierror
        return known[host]

    settings.WEBHOOK_NETWORKS = [LOOPBACK]
    monkeypatch.setattr(transport, "resolve", resolve)
    return known


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    return certify(tmp_path_factory.mktemp("tls"))
