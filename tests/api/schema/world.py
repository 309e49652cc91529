"""Real things on a live server for generated requests to name, so they get past 401 and 404."""

import secrets
from random import Random

import httpx

from tests.support.clients import PASSWORD, guest, ok, sign_up
from tests.support.matches import first_pick, mover, play_out, start
from tests.support.oauth import Frontend, answer_in

# The kind of match in which an operation can succeed, where that is not "playing".
_MATCH_FOR = {
    "joinMatch": "invited",
    "declineInvitation": "invited",
    "leaveMatch": "waiting",
    "addBots": "waiting",
    "requestRematch": "finished",
    "getRecord": "finished",
    "getAnalysis": "finished",
    "requestAnalysis": "finished",
    "streamMatch": "finished",
}
# These use up the account that calls them.
_AS_A_GUEST = ("deleteAccount", "signOut", "upgradeGuest")


class World:
    def __init__(self, url):
        self.url = url
        self.ana, self.ben = sign_up(url=url), sign_up("Renée", url)
        self.finished = play_out(start(self.ana, self.ben, rated=True), self.ana, self.ben)
        ok(self.ana.act(self.finished, "analysis"), 202)
        self._credentials = {"username": self.ana.name, "password": PASSWORD}
        self._browser = httpx.Client(base_url=url)

    def aim(self, case, random: Random | None = None):
        """Put real values into `case`, and return who is to send it.

        With `random`, some stay as generated and some are real but wrong.
        """
        name = case.operation.definition.raw["operationId"]
        match = self.finished
        if "match_id" in case.path_parameters:
            kind = _MATCH_FOR.get(name, "playing")
            # The stream of a match that is not over would never end.
            if random and random.random() < 0.4 and name != "streamMatch":
                kind = random.choice(["waiting", "invited", "playing", "finished"])
            match = self._match(kind)
        real = self._values(name, match)
        for part in (case.path_parameters, case.query, case.body):
            for key in sorted(real.keys() & part.keys()) if isinstance(part, dict) else ():
                if not random or random.random() < 0.8:
                    part[key] = real[key]()
        _keep_it_quick(case)
        if name == "changePassword":
            return sign_up(url=self.url)
        return guest(self.url) if name in _AS_A_GUEST else self.ana

    def _match(self, kind):
        if kind == "waiting":
            return self.ana.create()
        if kind == "invited":
            return self.ben.create(invite=[self.ana.name])
        if kind == "finished":
            return self.finished
        match = start(self.ana, self.ben)
        if mover(match, [self.ben]):
            match = ok(self.ben.act(match, "moves", first_pick(match)))
        return match

    def _values(self, name, match):
        legal = match["legal"] or {"pick": [0], "chopsticks": {"take": [1]}}
        return {
            "match_id": lambda: match["id"],
            "match": lambda: match["id"],
            "ply": lambda: match["ply"],
            "die": lambda: legal["pick"][0],
            "dice": lambda: legal["pick"],
            "give": lambda: legal["pick"][0],
            "take": lambda: legal["chopsticks"]["take"][0],
            "username": lambda: self._username(name),
            "player": lambda: self.ben.name,
            "versus": lambda: self.ana.name,
            "invite": lambda: [self.ben.name],
            "password": lambda: PASSWORD,
            "token_id": self._token_id,
            "client_id": self._client_id,
        }

    def _username(self, name):
        if name in ("signUp", "upgradeGuest"):
            return f"p{secrets.token_hex(6)}"
        if name in ("blockPlayer", "unblockPlayer"):  # A block of Ben would stop their matches.
            return ok(self.ana.post("me/blocks/", {"username": guest(self.url).name}), 201)[
                "username"
            ]
        return self.ana.name if name == "signIn" else self.ben.name

    def _token_id(self):
        return ok(self.ana.post("tokens/", self._credentials), 201)["id"]

    def _client_id(self):
        """Of an application that Ana has both registered and let in."""
        frontend = Frontend(self.ana)
        self._browser.get("/accounts/login/")
        self._submit("/accounts/login/", self._credentials)
        consent = self._submit("/oauth/authorize/", {**frontend.request(), "allow": "yes"})
        ok(
            self._browser.post(
                "/oauth/token/", data=frontend.exchange_form(answer_in(consent)["code"])
            )
        )
        return frontend.id

    def _submit(self, path, form):
        csrf = {"csrfmiddlewaretoken": self._browser.cookies["csrftoken"]}
        return self._browser.post(path, data=form | csrf)


def _keep_it_quick(case):
    """No long poll waits, and no worker spends half a minute compiling the expert."""
    if any(parameter.name == "wait" for parameter in case.operation.query):
        wait = case.query.get("wait")
        if not (isinstance(wait, str) and wait.isalpha() and not wait.lower().startswith("inf")):
            case.query["wait"] = 0
    if isinstance(case.body, dict) and isinstance(case.body.get("bots"), list):
        case.body["bots"] = ["hard" if bot == "expert" else bot for bot in case.body["bots"]]
