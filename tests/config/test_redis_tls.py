"""Every client of Redis judges a certificate alike. The server's is for `localhost` only."""

import asyncio
import subprocess
from contextlib import suppress

import pytest
from kombu.exceptions import KombuError
from redis import RedisError

from common import redis_link, wakeups
from config import celery
from config.server_urls import redis_url
from devstack.process import free_port, wait_for
from devstack.servers import Redis


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    server = Redis(folder)
    server.tls_port, server.certificate, key = free_port(), folder / "my ca.pem", folder / "key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=redis"
    files = ["-out", server.certificate, "-keyout", key]
    subprocess.run(
        [*request.split(), "-addext", "subjectAltName=DNS:localhost", *files], check=True
    )
    server.command += [
        *("--tls-port", str(server.tls_port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", str(server.certificate), "--tls-key-file", str(key)),
        *("--user", "sushi", "on", ">hunter2", "+@all", "~*", "&*"),
    ]
    with server:
        yield server


def celery_app():
    app = celery.App(set_as_current=False, fixups=[])
    app.add_defaults(celery._configuration)
    return app


def worker():
    with celery_app().connection_for_read() as connection:
        connection.clone().ensure_connection(max_retries=0).release()


def publisher():
    with celery_app().connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


def link():
    with redis_link.client.__wrapped__() as client:
        client.ping()


def listener():
    asyncio.run(asyncio.wait_for(wakeups.Listener(print, print).run(), 0.4))


@pytest.mark.parametrize("client", [worker, publisher, link, listener])
@pytest.mark.parametrize(
    ("host", "options", "trusted"),
    [
        ("localhost", "ssl_ca_certs={ca}", True),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("localhost", "", False),
        ("127.0.0.1", "ssl_ca_certs={ca}", False),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_check_hostname=0", True),
        ("127.0.0.1", "ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_only_a_trusted_server_gets_the_password(
    server, settings, monkeypatch, client, host, options, trusted
):
    query = options.format(ca=server.certificate)
    monkeypatch.setenv("REDIS_URL", f"rediss://sushi:hunter2@{host}:{server.tls_port}/0?{query}")
    settings.REDIS_URL = redis_url()

    def sends_the_password():
        with server.client() as observer:
            observer.config_resetstat()
            with suppress(RedisError, KombuError, TimeoutError):
                client()
            return {"cmdstat_auth", "cmdstat_hello"} & observer.info("commandstats").keys()

    if trusted:
        wait_for(sends_the_password, 10)  # Some clients give up after a quarter of a second.
    else:
        assert not sends_the_password()
