from django.urls import path

from api.study import views

TAGS = {"insight": "What the house bots make of a match."}

urlpatterns = [
    path("matches/<str:match_id>/hint/", views.HintView.as_view(tag="insight")),
    path("matches/<str:match_id>/analysis/", views.AnalysisView.as_view(tag="insight")),
]
