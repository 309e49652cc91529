"""One of everything, and a request for every route of the API and of the admin."""

from contextlib import contextmanager

from django.db import transaction
from django.urls import URLResolver

from games.models import Failure, Match
from players.models import Action, Player
from players.models.player import FOR_GOOD
from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.matches import first_pick, start, step, won_by_resignation
from tests.support.moderators import moderator, report, superuser
from tests.support.oauth import Frontend

EMAIL = "host@example.org"


class World:
    """`host` sits in every match or is invited to it, and owns every other thing."""

    def __init__(self):
        host, rival, self.stranger, banned = map(sign_up, ("host", "rival", "stranger", "banned"))
        self.host, self.moderator, self.superuser = host, moderator(), superuser()
        self.colleague = moderator("max")
        Player.objects.filter(pk=banned.id).update(suspended_until=FOR_GOOD)
        Player.objects.filter(pk=host.id).update(email=EMAIL)
        playing = start(host, rival)
        if playing["to_move"]:
            playing = step(playing, [rival])
        finished = won_by_resignation(host, rival, rated=True)
        ok(host.act(finished, "analysis"), 202)
        ok(host.post("me/blocks/", {"username": "banned"}), 201)
        Failure.objects.create(
            match=Match.objects.get(public_id=playing["id"]), set_aside_at=FOR_GOOD
        )
        self.move = first_pick(playing)
        self.frontend = Frontend(host)
        self.oauth = self.frontend.acting_for(host)
        self.names = {
            "playing": playing["id"],
            "waiting": host.create()["id"],
            "invited": rival.create(invite=["host"])["id"],
            "finished": finished["id"],
            "token": host.read("tokens/")["results"][0]["id"],
            "client": self.frontend.id,
            "host": host.id,
            "banned": banned.id,
            "colleague": self.colleague.api.id,
            "report": report(rival, player="host", match=playing["id"])["id"],
            "entry": Action.objects.first().pk,
        }

    def path(self, template):
        return template.format(**self.names).removeprefix("./")

    def call(self, client, request):
        """Make a request such as `POST matches/{playing}/moves/`, with a body that is right."""
        method, path = request.split()
        bodies = {
            "POST players/": {"username": "newcomer", "password": PASSWORD},
            "POST tokens/": {"username": "rival", "password": PASSWORD},
            "POST reports/": {"player": "rival", "reason": "Slow."},
            "POST matches/{playing}/moves/": self.move,
            "DELETE me/": {"password": PASSWORD},
            "POST me/password/": {"password": PASSWORD, "new_password": PASSWORD + "!"},
            "POST me/email/": {"password": PASSWORD, "email": None},
            "POST me/upgrade/": {"username": "newcomer", "password": PASSWORD},
            "POST me/blocks/": {"username": "rival"},
            "POST applications/": {"name": "Other", "redirect_uris": ["https://other.example/"]},
        }
        return client.request(method, self.path(path), bodies.get(request))

    def visit(self, visitor, request):
        """The same for the admin."""
        method, path = request.split()
        path = self.path(path)
        form = {"length": "1", "username": "renamed", "since": "2020-01-01", "until": "2100-01-01"}
        return visitor.get(path) if method == "GET" else visitor.send(path, **form)


def table(text):
    """Rows of a request and one cell for each role, as `{request: {role: cell}}`."""
    (_, _, *roles), *rows = (line.split() for line in text.strip().splitlines())
    return {f"{row[0]} {row[1]}": dict(zip(roles, row[2:], strict=True)) for row in rows}


# Statuses, and for a 403 its code: forbidden, not_seated or suspended.
API = table("""
METHOD PATH                            anonymous stranger seated narrow suspended moderator
GET    ./                              200       200      200    200    403s      200
GET    openapi.json/                   200       200      200    200    403s      200
GET    bots/                           200       200      200    200    403s      200
GET    leaderboard/                    200       200      200    200    403s      200
POST   players/                        201       201      201    201    403s      201
POST   guests/                         201       201      201    201    403s      201
GET    players/host/                   200       200      200    200    403s      200
GET    players/host/ratings/           200       200      200    200    403s      200
GET    players/host/statistics/        200       200      200    200    403s      200
GET    players/host/export/            200       200      200    200    403s      200
POST   tokens/                         201       201      201    201    403s      201
GET    tokens/                         401       200      200    403f   403s      200
DELETE tokens/{token}/                 401       404      204    403f   403s      404
DELETE tokens/current/                 401       204      204    204    403s      204
GET    me/                             401       200      200    200    403s      200
DELETE me/                             401       204      204    403f   403s      204
GET    me/turns/                       401       200      200    200    403s      200
GET    me/invitations/                 401       200      200    200    403s      200
POST   me/password/                    401       204      204    403f   403s      204
GET    me/email/                       401       200      200    403f   403s      200
POST   me/email/                       401       200      200    403f   403s      200
POST   me/upgrade/                     401       403f     403f   403f   403s      403f
GET    me/blocks/                      401       200      200    403f   403s      200
POST   me/blocks/                      401       201      201    403f   403s      201
DELETE me/blocks/banned/               401       404      204    403f   403s      404
GET    me/authorizations/              401       200      200    403f   403s      200
DELETE me/authorizations/{client}/     401       404      204    403f   403s      404
GET    applications/                   401       200      200    403f   403s      200
POST   applications/                   401       201      201    403f   403s      201
DELETE applications/{client}/          401       404      204    403f   403s      404
GET    reports/                        401       200      200    200    403s      200
POST   reports/                        401       201      201    403f   403s      201
POST   queue/                          401       200      200    403f   403s      200
GET    matches/                        200       200      200    200    403s      200
POST   matches/                        401       201      201    403f   403s      201
GET    matches/{playing}/              200       200      200    200    403s      200
GET    matches/{playing}/events/       200       200      200    200    403s      200
GET    matches/{playing}/stream/       200       200      200    200    403s      200
GET    matches/{playing}/turn/         401       403n     200    200    403s      403n
GET    matches/{playing}/hint/         401       403n     200    200    403s      403n
POST   matches/{playing}/moves/        401       403n     200    403f   403s      403n
POST   matches/{playing}/resign/       401       403n     200    403f   403s      403n
POST   matches/{waiting}/join/         401       200      200    403f   403s      200
POST   matches/{waiting}/leave/        401       403n     200    403f   403s      403n
POST   matches/{waiting}/bots/         401       403n     200    403f   403s      403n
POST   matches/{invited}/decline/      401       403n     200    403f   403s      403n
POST   matches/{finished}/rematch/     401       403n     200    403f   403s      403n
GET    matches/{finished}/record/      200       200      200    200    403s      200
GET    matches/{finished}/analysis/    202       202      202    202    403s      202
POST   matches/{finished}/analysis/    401       202      202    403f   403s      202
""")

# Everybody who is not staff is sent to the login page. `seated` is `host`, made a moderator.
ADMIN = table("""
METHOD PATH                                      seated moderator superuser
GET    ./                                        200    200       200
GET    suspects/                                 200    200       200
GET    players/report/                           200    200       200
GET    players/report/{report}/change/           200    200       200
POST   players/report/{report}/change/           403    403       403
POST   players/report/{report}/resolve/          403    done      done
POST   players/report/{report}/dismiss/          403    done      done
GET    players/player/                           200    200       200
GET    players/player/{host}/change/             200    200       200
POST   players/player/{host}/change/             403    403       403
POST   players/player/{host}/analyse/            302    302       302
POST   players/player/{host}/suspend/            403    done      done
POST   players/player/{banned}/lift/             done   done      done
POST   players/player/{host}/rename/             403    done      done
POST   players/player/{host}/void-matches/       403    done      done
POST   players/player/{host}/appoint/            403    403       done
POST   players/player/{colleague}/retire/        403    403       done
GET    games/match/                              200    200       200
GET    games/match/{playing}/change/             200    200       200
GET    games/match/{waiting}/change/             200    200       200
POST   games/match/{playing}/change/             403    403       403
GET    games/match/{playing}/abort/              403    200       200
POST   games/match/{playing}/abort/              403    done      done
POST   games/match/{playing}/resume/             403    done      done
POST   games/match/{finished}/void/              403    done      done
GET    players/action/                           200    200       200
GET    players/action/{entry}/change/            200    200       200
POST   players/action/{entry}/change/            403    403       403
GET    password_change/                          200    200       200
""")


def routes(patterns):
    for pattern in patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


@contextmanager
def undone():
    """So that every request meets the same world."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
