"""Live seeds, password hashes, tokens and email addresses, looked for wherever they could show."""

import base64
import html
import logging

import pytest

from games.models import Match
from players.models import Player, Token
from tests.support.clients import ok, sign_up
from tests.support.matches import start, step
from tests.support.world import ADMIN, API, EMAIL, World, undone


@pytest.fixture
def world(db):
    return World()


def spellings(seed):
    """The start of each way in which bytes tend to be printed."""
    encoded = (base64.b64encode(seed).decode(), base64.urlsafe_b64encode(seed).decode())
    return [text[:20] for text in (seed.hex(), seed.hex().upper(), repr(seed)[2:], *encoded)]


def seeds(*statuses):
    found = Match.objects.filter(status__in=statuses).values_list("seed", flat=True)
    return [text for seed in found for text in spellings(bytes(seed))]


def text_of(response):
    return html.unescape(f"{response.headers} {response.getvalue().decode()}")


def shown(secrets, text):
    return [secret for secret in secrets if secret in text]


def test_no_answer_of_the_api_and_no_log_line_holds_a_live_seed(world, caplog):
    caplog.set_level(logging.INFO)
    also = [
        "GET matches/{waiting}/",
        "GET matches/{playing}/?ply=0",
        "GET matches/{playing}/record/",
    ]
    revealing = []
    for request in [*API, *also]:
        with undone():
            text = text_of(world.call(world.host, request)) + caplog.text
            assert not shown(seeds("waiting", "playing"), text), request
            if shown(seeds("finished", "aborted"), text):
                revealing.append(request)
    assert {"GET players/host/export/", "POST matches/{playing}/resign/"} <= set(revealing)


def test_no_admin_page_holds_a_secret_even_for_a_superuser(world):
    secrets = [
        *seeds("waiting", "playing"),
        *(stored[-20:] for stored in Player.objects.values_list("password", flat=True)),
        *Token.objects.values_list("digest", flat=True),
        world.host.token,
        world.oauth.token,
        world.oauth.refresh_token,
        EMAIL,
    ]
    for request in ADMIN:
        page = world.superuser.get(world.path(request.split()[1]))
        assert not shown(secrets, text_of(page)), request
    for path in (
        "oauth2_provider/accesstoken/",
        "players/token/",
        "auth/group/",
        "sessions/session/",
    ):
        assert world.superuser.get(path).status_code == 404


def test_a_secret_cannot_be_guessed_through_a_filter_or_a_search(world):
    for path in (
        "players/player/?password__startswith=md5",
        "players/player/?email__contains=host",
        "players/player/?email=host@example.org",
        "players/player/?tokens__digest__gt=8",
        "players/player/?standing=staff&password__gt=m",
        "players/player/?_to_field=password",
        "games/match/?seed__gt=8",
        "games/match/?status__exact=playing&seats__player__password__gt=m",
        "players/report/?reporter__password__startswith=md5",
        "players/action/?moderator__email__gt=a",
    ):
        assert world.superuser.get(path).status_code == 400, path
    seed = bytes(Match.objects.get(public_id=world.names["playing"]).seed).hex()
    for path in ("players/player/", "games/match/", "players/report/", "players/action/"):
        for typed in (EMAIL, "md5", seed):
            assert "Nothing fits" in world.superuser.read(f"{path}?q={typed}")
    autocomplete = "autocomplete/?app_label=players&model_name=token&field_name=player&term=host@"
    assert world.superuser.get(autocomplete).status_code == 404


def test_a_stream_holds_the_seed_only_from_its_last_event_on(embedded_server):
    players = [sign_up(url=embedded_server.url) for _ in range(2)]
    match = start(*players)
    with players[0].http.stream("GET", f"/api/v1/matches/{match['id']}/stream/") as stream:
        polled = ""
        for _ in range(3):
            match = step(match, players)
            polled += players[0].get(f"matches/{match['id']}/turn/?wait=0.05").text
        seed = ok(players[0].act(match, "resign"))["fairness"]["seed"]
        before, _, last = stream.read().decode().partition('"type":"finished"')
    assert before.count('"type":"pick"') == 3
    assert not shown(spellings(bytes.fromhex(seed)), before + polled)
    assert seed in last
