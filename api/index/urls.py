from django.urls import path

from api.index import views

TAGS = {"index": "The way in."}

urlpatterns = [
    path("openapi.json/", views.DocumentView.as_view(tag="index")),
    path("", views.IndexView.as_view(tag="index")),
]
