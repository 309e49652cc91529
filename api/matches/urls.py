from django.urls import path

from api.matches import live, views

TAGS = {
    "matches": "Creating, finding and reading matches.",
    "actions": "Moves, and all else that you can do to a match. Each is safe to repeat.",
    "live": "Events, streams and long polls.",
}
PATH_PARAMETERS = {"match_id": "The `id` of a Match."}

urlpatterns = [
    # First, as most requests are moves.
    path("matches/<str:match_id>/moves/", views.MovesView.as_view(tag="actions")),
    path("matches/<str:match_id>/", views.MatchView.as_view(tag="matches"), name="match"),
    path("matches/<str:match_id>/turn/", live.TurnView.as_view(tag="live")),
    path("matches/<str:match_id>/events/", live.EventsView.as_view(tag="live")),
    path("matches/<str:match_id>/stream/", live.StreamView.as_view(tag="live")),
    path("matches/<str:match_id>/resign/", views.ResignView.as_view(tag="actions")),
    path("matches/", views.MatchesView.as_view(tag="matches"), name="matches"),
    path("time/", views.TimeView.as_view(tag="live")),
    path("me/turns/", live.TurnsView.as_view(tag="live")),
]
