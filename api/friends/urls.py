from django.urls import path

from api.friends import views

TAGS = {"friends": "Your private list of players."}

urlpatterns = [
    path("me/friends/", views.FriendsView.as_view(tag="friends")),
    path("me/friends/<str:username>/", views.FriendView.as_view(tag="friends")),
]
