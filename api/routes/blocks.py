from django.urls import path

from api.views import blocks as views

TAGS = {"blocks": "Players whom you would rather not meet."}

urlpatterns = [
    path("me/blocks/", views.BlocksView.as_view(tag="blocks")),
    path("me/blocks/<str:username>/", views.BlockView.as_view(tag="blocks")),
]
