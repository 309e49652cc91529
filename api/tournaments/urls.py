from django.urls import path

from api.tournaments import views

TAGS = {"tournaments": "Tournaments and leagues, which pair and rank their players by themselves."}
PATH_PARAMETERS = {"tournament_id": "The `id` of a Tournament."}

_ONE = "tournaments/<str:tournament_id>/"

urlpatterns = [
    path("tournaments/", views.TournamentsView.as_view(tag="tournaments")),
    path(_ONE, views.TournamentView.as_view(tag="tournaments"), name="tournament"),
    path(f"{_ONE}join/", views.JoinView.as_view(tag="tournaments")),
    path(f"{_ONE}leave/", views.LeaveView.as_view(tag="tournaments")),
    path(f"{_ONE}start/", views.StartView.as_view(tag="tournaments")),
    path(f"{_ONE}cancel/", views.CancelView.as_view(tag="tournaments")),
    path(f"{_ONE}remove/", views.RemoveView.as_view(tag="tournaments")),
    path(f"{_ONE}standings/", views.StandingsView.as_view(tag="tournaments")),
    path(f"{_ONE}standings.csv/", views.SpreadsheetView.as_view(tag="tournaments")),
    path(f"{_ONE}stream/", views.StreamView.as_view(tag="tournaments")),
]
