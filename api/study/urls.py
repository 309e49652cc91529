from django.urls import path

from api.study import views

TAGS = {"insight": "What the house bots make of a match or a position."}

urlpatterns = [
    path("matches/<str:match_id>/hint/", views.HintView.as_view(tag="insight")),
    path("matches/<str:match_id>/analysis/", views.AnalysisView.as_view(tag="insight")),
    path("positions/evaluation/", views.EvaluationView.as_view(tag="insight")),
    path("positions/moves/", views.PositionMovesView.as_view(tag="insight")),
    path("me/mistakes/", views.MistakesView.as_view(tag="insight")),
]
