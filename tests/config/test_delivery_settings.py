import pytest

from config import environment

NAME = "SUSHI_PUBLIC_URL"


def test_the_public_url_is_read_as_people_write_it(monkeypatch):
    monkeypatch.setenv(NAME, " https://sushi.example:8443/ ")

    assert environment.origin(NAME) == "https://sushi.example:8443"


@pytest.mark.parametrize(
    "url", ["sushi.example", "https://", "https://sushi.example/play", "https://a:b@sushi.example"]
)
def test_a_bad_public_url_stops_start_up(monkeypatch, url):
    monkeypatch.setenv(NAME, url)

    with pytest.raises(SystemExit, match=NAME):
        environment.origin(NAME)
