import pytest
from django.db import OperationalError

from games.matches import selectors
from tests.support.clients import Client, ok, refused

ORIGIN = {"Origin": "https://frontend.example"}


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        (b'{"seat_count": 3}', "application/x-www-form-urlencoded"),
        (b'{"seat_count": 3}', "text/plain;charset=UTF-8"),
        (b'{"seat_count": 3}', "multipart/form-data; boundary=x"),
        (b'\xef\xbb\xbf{"seat_count": 3}\r\n', "application/json"),
        ('{"seat_count": 3}'.encode("utf-16"), "application/json"),
        (b'{"seat_count": " 3 ", "rated": "False", "bots": null}', "application/json"),
    ],
)
def test_json_is_read_as_people_send_it(ana, body, content_type):
    assert ok(ana.post("matches/", body, {"Content-Type": content_type}), 201)["seat_count"] == 3


@pytest.mark.parametrize("body", [b"", b" \n", b"{}"])
def test_an_empty_body_is_an_empty_object(ana, body):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert ok(ana.post("matches/", body, form), 201)["rules"]["two_player_pudding_penalty"]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"seat_count=3", 400, "malformed"),
        (b'{"seat_count": NaN}', 400, "malformed"),
        (b'{"invite": ["\\ud800"]}', 400, "malformed"),
        (b'{"invite": ["\xff\xfe"]}', 400, "malformed"),
        (b'{"rules":' + b"[" * 30 + b"]" * 30 + b"}", 400, "malformed"),
        (b"[" * 50_000, 400, "malformed"),
        (b"[]", 400, "invalid"),
        (b"null", 400, "invalid"),
        (b'{"invite": ["a\\u0000"]}', 400, "invalid"),
        (b'{"\\u0000": 1}', 400, "invalid"),
        (b'{"seat_count": 1e400}', 400, "malformed"),
        (b'{"seat_count": ' + b"9" * 200 + b"}", 400, "invalid"),
        (b" " * (64 * 1024 + 1), 413, "too_large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_bodies(ana, body, status, code):
    refused(ana.post("matches/", body), status, code)


@pytest.mark.parametrize(
    "path",
    [
        "players/a%00b/",
        "matches/%00/",
        "players/%ED%A0%80/",
        "matches/%ED%A0%80/events/",
        "matches/?player=%00",
        "matches/?status=%ED%A0%80",
        "/admin/login/?next=%00",
    ],
)
def test_nul_and_lone_surrogates_are_the_callers_fault(anonymous, path):
    assert anonymous.get(path).status_code in (400, 404)


def test_the_last_slash_is_optional(ana):
    assert ana.read("me") == ana.read("me/")
    assert ok(ana.post("matches"), 201)["status"] == "waiting"


def test_accept_headers_are_ignored(ana):
    assert ok(ana.get("me/", {"Accept": "text/html"}))["username"] == "ana"


@pytest.mark.parametrize("path", ["nothing/", "/api/v2/", "/nothing"])
def test_unknown_paths(anonymous, path):
    refused(anonymous.get(path), 404, "not_found")


@pytest.mark.parametrize(("method", "path"), [("PUT", "matches/"), ("GET", "queue/")])
def test_unknown_methods(anonymous, method, path):
    response = anonymous.request(method, path)
    refused(response, 405, "method_not_allowed")
    assert method not in response.headers["Allow"]


@pytest.mark.parametrize("header", ["Bearer nope", "Bearer sr_é", "Bearer", "Basic YTpi"])
def test_a_bad_token_is_a_401_even_where_none_is_needed(anonymous, header):
    response = anonymous.get("matches/", {"Authorization": header})
    refused(response, 401, "not_authenticated")
    error = ' error="invalid_token"' if header.startswith("Bearer ") else ""
    assert response.headers["WWW-Authenticate"] == f"Bearer{error}"


def test_a_strange_host_is_told_about_the_setting(anonymous):
    refusal = refused(anonymous.get("matches/", {"Host": "elsewhere.example"}), 400, "invalid")
    assert "ALLOWED_HOSTS" in refusal["detail"]


def test_a_refused_method_is_not_among_those_allowed():
    response = Client().request("OPTIONS", "leaderboard/")
    refused(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "GET, HEAD"


def test_any_origin_may_call(anonymous):
    asking = {"Access-Control-Request-Method": "POST", **ORIGIN}
    allowed = Client().request("OPTIONS", "matches", headers=asking).headers
    assert allowed["Access-Control-Allow-Origin"] == "*"
    for header in ("authorization", "idempotency-key", "last-event-id", "if-none-match"):
        assert header in allowed["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in allowed


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (RuntimeError("a secret"), 500, "internal"),
        (OperationalError("a secret"), 503, "unavailable"),
    ],
)
def test_failures_are_problems_that_a_browser_can_read(anonymous, monkeypatch, error, status, code):
    def fail(match_id):
        raise error

    monkeypatch.setattr(selectors, "get_match", fail)
    response = anonymous.get("matches/any/", ORIGIN)
    problem = refused(response, status, code)
    assert "secret" not in str(problem)
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]
    if status == 500:
        assert problem["request_id"] == response.headers["X-Request-ID"]
    else:
        assert response.headers["Retry-After"] == "1"


@pytest.mark.parametrize("path", ["me/", "nothing/"])
def test_refusals_carry_cors_headers(anonymous, path):
    assert anonymous.get(path, ORIGIN).headers["Access-Control-Allow-Origin"] == "*"


def test_a_problem_has_a_type_and_a_dead_token_says_so(anonymous):
    dead, missing = Client(token="sr_dead").get("me/"), anonymous.get("me/")

    assert dead.json()["type"] == "/docs/#not_authenticated"
    assert dead.headers["WWW-Authenticate"] == 'Bearer error="invalid_token"'
    assert missing.headers["WWW-Authenticate"] == "Bearer"
