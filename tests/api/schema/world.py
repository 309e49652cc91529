"""Real things on a live server for generated requests to name, so they get past 401 and 404."""

from random import Random

import httpx

from tests.support import features
from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.matches import first_pick, mover, play_out, start

_MATCHES = features.merged(features.each("FUZZ_MATCHES"))
_CALLERS = features.merged(features.each("FUZZ_CALLERS"))
_VALUES = features.each("fuzz_values")


class World:
    def __init__(self, url):
        self.url = url
        self.ana, self.ben = sign_up(url=url), sign_up("Renée", url)
        self.finished = play_out(start(self.ana, self.ben, rated=True), self.ana, self.ben)
        self.credentials = {"username": self.ana.name, "password": PASSWORD}
        self.browser = httpx.Client(base_url=url)
        for prepare in features.each("prepare_fuzzing"):
            prepare(self)

    def aim(self, case, random: Random | None = None):
        """Put real values into `case`, and return who is to send it.

        With `random`, some stay as generated and some are real but wrong.
        """
        name = case.operation.definition.raw["operationId"]
        match = self.finished
        if "match_id" in case.path_parameters:
            kind = _MATCHES.get(name, "playing")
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
        return _CALLERS[name](url=self.url) if name in _CALLERS else self.ana

    def _match(self, kind):
        if kind == "waiting":
            return self.ana.create()
        if kind == "invited":
            return self.ben.create(invite=[self.ana.name])
        if kind == "inviting":
            return self.ana.create(invite=[self.ben.name])
        if kind == "finished":
            return self.finished
        match = start(self.ana, self.ben)
        if mover(match, [self.ben]):
            match = ok(self.ben.act(match, "moves", first_pick(match)))
        return match

    def _values(self, name, match):
        return {
            "match_id": lambda: match["id"],
            "match": lambda: match["id"],
            "username": lambda: self.ben.name,
            "player": lambda: self.ben.name,
        } | features.merged(values(self, name, match) for values in _VALUES)

    def submit(self, path, form):
        csrf = {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"]}
        return self.browser.post(path, data=form | csrf)


def _keep_it_quick(case):
    """No long poll waits, and no worker spends half a minute compiling the expert."""
    if any(parameter.name == "wait" for parameter in case.operation.query):
        wait = case.query.get("wait")
        if not (isinstance(wait, str) and wait.isalpha() and not wait.lower().startswith("inf")):
            case.query["wait"] = 0
    if isinstance(case.body, dict) and isinstance(case.body.get("bots"), list):
        case.body["bots"] = ["hard" if bot == "expert" else bot for bot in case.body["bots"]]
