"""Routes under /api/v1/. Each ends in a slash, which api.middleware adds where it is missing."""

from django.urls import include, path

from api.views import (
    accounts,
    actions,
    applications,
    blocks,
    index,
    insight,
    live,
    matches,
    me,
    players,
    records,
    reference,
    reports,
)

match_routes = [
    path("moves/", actions.MovesView.as_view()),
    path("", matches.MatchView.as_view(), name="match"),
    path("turn/", live.TurnView.as_view()),
    path("events/", live.EventsView.as_view()),
    path("stream/", live.StreamView.as_view()),
    path("join/", actions.JoinView.as_view()),
    path("leave/", actions.LeaveView.as_view()),
    path("decline/", actions.DeclineView.as_view()),
    path("bots/", actions.BotsView.as_view()),
    path("resign/", actions.ResignView.as_view()),
    path("hint/", insight.HintView.as_view()),
    path("analysis/", insight.AnalysisView.as_view()),
    path("record/", records.RecordView.as_view()),
    path("rematch/", actions.RematchView.as_view()),
]

player_routes = [
    path("", players.PlayerView.as_view()),
    path("export/", records.ExportView.as_view()),
    path("ratings/", players.RatingsView.as_view()),
    path("statistics/", players.StatisticsView.as_view()),
]

urlpatterns = [
    path("matches/<str:match_id>/", include(match_routes)),
    path("matches/", matches.MatchesView.as_view()),
    path("queue/", matches.QueueView.as_view()),
    path("me/", accounts.MeView.as_view()),
    path("me/turns/", live.TurnsView.as_view()),
    path("me/invitations/", matches.InvitationsView.as_view()),
    path("me/password/", me.PasswordView.as_view()),
    path("me/email/", me.EmailView.as_view()),
    path("me/upgrade/", me.UpgradeView.as_view()),
    path("me/blocks/", blocks.BlocksView.as_view()),
    path("me/blocks/<str:username>/", blocks.BlockView.as_view()),
    path("me/authorizations/", applications.AuthorizationsView.as_view()),
    path("me/authorizations/<str:client_id>/", applications.AuthorizationView.as_view()),
    path("applications/", applications.ApplicationsView.as_view()),
    path("applications/<str:client_id>/", applications.ApplicationView.as_view()),
    path("players/", accounts.PlayersView.as_view()),
    path("players/<str:username>/", include(player_routes)),
    path("guests/", accounts.GuestsView.as_view()),
    path("tokens/", accounts.TokensView.as_view()),
    path("tokens/current/", me.SignOutView.as_view()),
    path("tokens/<int:token_id>/", accounts.TokenView.as_view()),
    path("reports/", reports.ReportsView.as_view()),
    path("leaderboard/", players.LeaderboardView.as_view()),
    path("bots/", players.HouseBotsView.as_view()),
    path("openapi.json/", reference.DocumentView.as_view()),
    path("", index.IndexView.as_view()),
]
