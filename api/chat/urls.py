from django.urls import path

from api.chat import views

TAGS = {"chat": "What the players of a match say to each other."}

urlpatterns = [path("matches/<str:match_id>/chat/", views.ChatView.as_view(tag="chat"))]
