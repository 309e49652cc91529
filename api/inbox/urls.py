from django.urls import path

from api.inbox import lobby, views

TAGS = {"notices": "What has happened to you, as a list and as one stream."}

urlpatterns = [
    path("me/notices/", views.NoticesView.as_view(tag="notices")),
    path("me/notices/read/", views.ReadView.as_view(tag="notices")),
    path("me/stream/", views.StreamView.as_view(tag="notices")),
    path("lobby/stream/", lobby.LobbyStreamView.as_view(tag="live")),
]
