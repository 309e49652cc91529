import pytest

from tests.support.clients import sign_up


@pytest.fixture
def ana(embedded_server):
    return sign_up(url=embedded_server.url)


@pytest.fixture
def ben(embedded_server):
    return sign_up(url=embedded_server.url)
