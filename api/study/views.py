"""What the house's bots make of a match."""

from rest_framework.request import Request
from rest_framework.response import Response

from api import traffic
from api.endpoint import Endpoint
from api.schema import operation
from api.schema.headers import ASK_AGAIN_AFTER
from common.errors import NotFound
from games.analysis.shapes import AnalysisJson, PendingAnalysis
from games.bots.hints import Hints, hints_json
from games.matches import selectors
from games.models import Analysis
from games.study import analysis, hints
from players.models import Scope


class HintView(Endpoint):
    read_scope = Scope.READ

    @operation(
        "getHint",
        answers={200: Hints},
        errors=["not_seated", "match_not_playing", "not_your_turn"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """Get a hint.

        Your options, best first, each with your chance to win after it. Only on your own turn,
        and only in unrated matches.
        """
        traffic.count_hint(self.player_id)
        position = hints.position_to_hint(match_id, self.player_id)
        return Response(hints_json(position))


class AnalysisView(Endpoint):
    @operation(
        "getAnalysis",
        headers=[ASK_AGAIN_AFTER],
        answers={200: AnalysisJson, 202: PendingAnalysis},
        errors=["match_not_finished"],
    )
    def get(self, request: Request, match_id: str) -> Response:
        """Read a match's analysis.

        202 while a worker is at it, and 404 until somebody has asked for it with a POST.
        """
        match = selectors.get_match(match_id)
        analysis.require_finished(match)
        stored = Analysis.objects.defer("progress").filter(match=match.pk).first()
        if stored is None:
            raise NotFound("Nobody has asked for this analysis yet. POST to this path.")
        return _answer(stored)

    @operation(
        "requestAnalysis",
        headers=[ASK_AGAIN_AFTER],
        answers={200: AnalysisJson, 202: PendingAnalysis},
        errors=["match_not_finished"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Ask for a match's analysis.

        A worker computes it once: winning chances after every move, each decision's error and
        each roll's luck. The answer is 202 until it is ready.
        """
        self.body()
        return _answer(analysis.request_analysis(match_id, self.player_id))


def _answer(stored: Analysis) -> Response:
    if stored.report is None:
        return Response({"status": "pending"}, 202, headers={"Retry-After": "1"})
    return Response({"status": "ready", **stored.report})
