import pytest

from config.server_urls import postgres_settings, redis_url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://a:1,b:2/db", {"HOST": "a,b", "PORT": "1,2", "NAME": "db"}),
        ("postgres://a,[::1]:2/db", {"HOST": "a,::1", "PORT": ",2"}),
        ("postgresql://%2Frun%2FMy%20Sockets/db", {"HOST": "/run/My Sockets"}),
        ("postgres:///db?host=/run/postgresql", {"HOST": "/run/postgresql", "OPTIONS": {}}),
        ("postgres://a/db?password=0123&user=007", {"PASSWORD": "0123", "USER": "007"}),
        ("postgres://me:a+b%40c#d?e@a/x+y", {"PASSWORD": "a+b@c#d?e", "NAME": "x+y"}),
        ("postgres://a?dbname=db", {"NAME": "db"}),
        ("postgres://?service=sushi", {"NAME": "", "OPTIONS": {"service": "sushi"}}),
        ("postgres://a/db?prepare_threshold=off", {"OPTIONS": {"prepare_threshold": None}}),
        (
            "postgres://a/db?sslmode=require&prepare_threshold=5&application_name=01",
            {"OPTIONS": {"sslmode": "require", "prepare_threshold": 5, "application_name": "01"}},
        ),
    ],
)
def test_a_database_url_is_read_as_libpq_reads_it(url, expected):
    database = postgres_settings(url)

    assert {name: database[name] for name in expected} == expected


@pytest.mark.parametrize(("value", "threshold"), [("off", None), ("0", 0)])
def test_the_prepare_threshold_can_stay_out_of_the_url(monkeypatch, value, threshold):
    monkeypatch.setenv("SUSHI_PREPARE_THRESHOLD", value)

    assert postgres_settings("postgres://a/db")["OPTIONS"] == {"prepare_threshold": threshold}


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgres://me:a@hunter2@a/db", "percent-encoded"),
        ("postgres://me:hunter2/x@a/db", "percent-encoded"),
        ("postgres://me:hunter2%@a/db", "percent-encoded"),
        ("postgres://me:hunter2%ff@a/db", "percent-encoded"),
        ("postgres://me:hunter2@a:1,b:65536/db", "malformed"),
        ("postgres://me:hunter2@a/db?sslmod=require", "'sslmod'"),
    ],
)
def test_a_bad_database_url_is_named_and_not_repeated(url, cause):
    with pytest.raises(SystemExit, match=f"DATABASE_URL .*{cause}") as stop:
        postgres_settings(url)

    assert "hunter2" not in str(stop.value)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://a/0?ssl_cert_reqs=requierd", "ssl_cert_reqs"),
        ("rediss://a/0?ssl_check_hostname=maybe", "ssl_check_hostname"),
        ("rediss://a/0?ssl_ca_cert=ca.pem", "'ssl_ca_cert'"),
        ("rediss://a/0?ssl_ca_certs=/no/such.pem", "no such file"),
        ("redis://a/0?ssl_cert_reqs=required", "rediss://"),
    ],
)
def test_a_bad_tls_option_is_named(monkeypatch, url, cause):
    monkeypatch.setenv("REDIS_URL", url)

    with pytest.raises(SystemExit, match=f"REDIS_URL .*{cause}"):
        redis_url()
