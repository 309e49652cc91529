from rest_framework.request import Request
from rest_framework.response import Response

from api.schema import operation
from api.schema.shapes import players as shapes
from api.schema.shapes.base import page_of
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
    @operation("getPlayer", answers={200: shapes.Player})
    def get(self, request: Request, username: str) -> Response:
        """Read a profile.

        Of a person, a guest, somebody's bot or a house bot.
        """
        player = player_named(username)
        return Response(player_json(player, ranking.rank_of(player)))


class RatingsView(Endpoint):
    @operation("listRatings", query=PageQuery, answers={200: page_of(shapes.RatingEntry)})
    def get(self, request: Request, username: str) -> Response:
        """List a player's rating changes.

        Newest first. With the first 1500 they add up to the rating.
        """
        query = self.query(PageQuery)
        ledger = player_named(username).rating_entries.order_by("-pk")
        if query["cursor"] is not None:
            ledger = ledger.filter(pk__lt=query["cursor"])
        entries = list(ledger[: query["limit"] + 1])
        return Response(page(request, entries, query["limit"], lambda e: e.pk, rating_entry_json))


class StatisticsView(Endpoint):
    @operation("getStatistics", query=StatisticsQuery, answers={200: shapes.Statistics})
    def get(self, request: Request, username: str) -> Response:
        """Read a player's statistics.

        Wins, scores and where the points come from, in all and by size of table. A match counts a
        moment after it finishes.
        """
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
    @operation("getLeaderboard", query=LeaderboardQuery, answers={200: page_of(shapes.Player)})
    def get(self, request: Request) -> Response:
        """Read the leaderboard.

        Everybody with a rated match, best first. `rank` counts within the list as you have narrowed
        it, and tied ratings share one. House bots have fixed ratings, and are not on it.
        """
        query = self.query(LeaderboardQuery)
        board = ranking.Leaderboard(query["kind"], query["provisional"])
        players = list(board.players(after=query["cursor"])[: query["limit"] + 1])
        entries = list(zip(players, board.ranks(players), strict=True))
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
    @operation("listHouseBots", answers={200: page_of(shapes.HouseBot)})
    def get(self, request: Request) -> Response:
        """List the house bots.

        Weakest first. Their ratings are fixed, and anchor the scale.
        """
        bots = [
            {
                "name": bot.name,
                "description": bot.description,
                "ratings": [{"seat_count": n, "rating": r} for n, r in bot.ratings.items()],
            }
            for bot in HOUSE_BOTS.values()
        ]
        return Response({"results": bots, "next": None})
