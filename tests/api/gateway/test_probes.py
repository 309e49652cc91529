import pytest

from tests.support.clients import Client, ok, refused


@pytest.fixture
def prober(embedded_server):
    return Client(embedded_server.url)


@pytest.mark.parametrize("host", ["localhost", "10.1.2.3:8000"])
def test_health_checks_answer_to_any_host(prober, host):
    assert ok(prober.get("/healthz", {"Host": host})) == {"status": "alive"}
    assert ok(prober.get("/readyz/", {"Host": host})) == {"status": "ready"}


def test_they_take_only_get(prober):
    response = prober.post("/healthz")
    refused(response, 405, "method_not_allowed")
    assert "POST" not in response.headers["Allow"]
