from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.paging import PageQuery, page
from api.serializers.players import (
    LeaderboardQuery,
    StatisticsQuery,
    player_json,
    rating_entry_json,
)
from api.views.base import Endpoint
from games import statistics
from games.bots.roster import HOUSE_BOTS
from players import ranking
from players.errors import Invalid
from players.models import Player
from players.selectors import player_named


class PlayerView(Endpoint):
    def get(self, request: Request, username: str) -> Response:
        player = player_named(username)
        return Response(player_json(player, ranking.rank_of(player)))


class RatingsView(Endpoint):
    def get(self, request: Request, username: str) -> Response:
        query = self.query(PageQuery)
        ledger = player_named(username).rating_entries.order_by("-pk")
        if query["cursor"] is not None:
            ledger = ledger.filter(pk__lt=query["cursor"])
        entries = list(ledger[: query["limit"] + 1])
        return Response(page(request, entries, query["limit"], lambda e: e.pk, rating_entry_json))


class StatisticsView(Endpoint):
    def get(self, request: Request, username: str) -> Response:
        versus = self.query(StatisticsQuery)["versus"]
        player = player_named(username)
        record = None
        if versus is not None:
            opponent = Player.objects.named(versus).exclude(pk=player.pk).first()
            if opponent is None:
                raise Invalid("versus", "Name another player.", "unknown")
            record = {"opponent": opponent.username, **statistics.head_to_head(player, opponent)}
        return Response({**statistics.player_statistics(player), "versus": record})


class LeaderboardView(Endpoint):
    def get(self, request: Request) -> Response:
        query = self.query(LeaderboardQuery)
        board = ranking.leaderboard(query["kind"], query["provisional"])
        rest = ranking.below(board, *query["cursor"]) if query["cursor"] else board
        players = list(rest[: query["limit"] + 1])
        entries = list(zip(players, ranking.ranks(board, players), strict=True))
        return Response(
            page(
                request,
                entries,
                query["limit"],
                sort_key=lambda entry: f"{entry[0].rating!r} {entry[0].pk}",
                render=lambda entry: player_json(*entry),
            )
        )


class HouseBotsView(Endpoint):
    def get(self, request: Request) -> Response:
        bots = [
            {
                "name": bot.name,
                "description": bot.description,
                "ratings": [{"seat_count": n, "rating": r} for n, r in bot.ratings.items()],
            }
            for bot in HOUSE_BOTS.values()
        ]
        return Response({"results": bots, "next": None})
