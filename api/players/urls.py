from django.urls import path

from api.players import views

TAGS = {"players": "Profiles, ratings and the leaderboard."}
PATH_PARAMETERS = {"username": "In any letter case."}

urlpatterns = [
    path("players/<str:username>/", views.PlayerView.as_view(tag="players")),
    path("players/<str:username>/ratings/", views.RatingsView.as_view(tag="players")),
    path("players/<str:username>/statistics/", views.StatisticsView.as_view(tag="players")),
    path("leaderboard/", views.LeaderboardView.as_view(tag="players")),
    path("bots/", views.HouseBotsView.as_view(tag="players")),
]
