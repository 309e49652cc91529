import socket
import ssl
import threading

import pytest

from players.delivery import transport
from tests.support.delivery import NAME, Receiver


def post(url):
    return transport.post(url, {}, b"{}")


def test_it_connects_to_the_checked_address_as_the_name(tls, names, monkeypatch):
    greeted, resolve = [], transport.resolve
    monkeypatch.setattr(tls, "sni_callback", lambda link, name, context: greeted.append(name))
    with Receiver(tls) as receiver:
        port = receiver.server_port
        assert "certificate" in post(f"https://{NAME}:{port}/").error

        trusting = ssl.create_default_context(cafile=tls.certificate)
        monkeypatch.setattr(transport, "tls_context", lambda: trusting)
        names["other.example"] = names[NAME]
        assert "certificate" in post(f"https://other.example:{port}/").error

        # A name answers once, so a second look-up would fail.
        monkeypatch.setattr(transport, "resolve", lambda host: resolve(host) and names.pop(host))
        assert post(f"https://{NAME}:{port}/hook?a=1") == ("", 204, False)

    [request] = receiver.requests
    assert (request.path, request.headers["Host"]) == ("/hook?a=1", f"{NAME}:{port}")
    assert greeted == [NAME, "other.example", NAME]


def test_a_redirect_is_not_followed_and_no_proxy_is_used(receiver, monkeypatch):
    receiver.answers["/hook"] = 307
    with Receiver() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        assert post(f"{receiver.url}/hook") == ("Redirects are not followed.", 307, False)

    assert ([request.path for request in receiver.requests], proxy.requests) == (["/hook"], [])


def test_an_answer_that_drips_is_cut_off(receiver, monkeypatch):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
        while not receiver.released.wait(0.02):
            handler.wfile.write(b"x")

    receiver.answers["/"] = drip
    monkeypatch.setattr(transport, "TOTAL_SECONDS", 0.3)

    assert post(receiver.url).error == "No answer came in time."


@pytest.mark.parametrize(
    ("start", "endless", "status"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", b"body" * 1000, 200),
        (b"HTTP/1.1 200 OK\r\n", b"X: header\r\n" * 1000, None),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n" * 1000, None),
        (b"220 mail\r\n\r\n", b"x" * 1000, None),
    ],
    ids=["body", "headers", "interim", "not HTTP"],
)
def test_an_endless_answer_is_not_read(receiver, start, endless, status):
    def flood(handler):
        handler.wfile.write(start)
        for _ in range(1000):
            handler.wfile.write(endless)
        receiver.hang(handler)

    receiver.answers["/"] = flood
    outcome = post(receiver.url)

    assert outcome.status == status
    assert ("too long" in outcome.error) == (status is None)


def test_a_resolver_that_hangs_or_fails_and_a_closed_port_are_named(monkeypatch):
    assert post("https://nowhere.example/").error == "The name did not resolve."
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert post(f"http://127.0.0.1:{deaf.getsockname()[1]}/").error == "The connection failed."

    done = threading.Event()
    monkeypatch.setattr(transport, "resolve", lambda host: done.wait(30))
    monkeypatch.setattr(transport, "RESOLVE_SECONDS", 0.05)
    assert post(f"https://{NAME}/").error == "No answer came in time."
    done.set()
