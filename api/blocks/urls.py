from django.urls import path

from api.blocks import views

TAGS = {"blocks": "Players whom you would rather not meet."}

urlpatterns = [
    path("me/blocks/", views.BlocksView.as_view(tag="blocks")),
    path("me/blocks/<str:username>/", views.BlockView.as_view(tag="blocks")),
]
