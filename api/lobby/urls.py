from django.urls import path

from api.lobby import views

urlpatterns = [
    path("queue/", views.QueueView.as_view(tag="matches")),
    path("me/invitations/", views.InvitationsView.as_view(tag="matches")),
    path("matches/<str:match_id>/join/", views.JoinView.as_view(tag="actions")),
    path("matches/<str:match_id>/leave/", views.LeaveView.as_view(tag="actions")),
    path("matches/<str:match_id>/decline/", views.DeclineView.as_view(tag="actions")),
    path("matches/<str:match_id>/invitations/", views.InviteView.as_view(tag="actions")),
    path(
        "matches/<str:match_id>/invitations/<str:username>/",
        views.WithdrawView.as_view(tag="actions"),
    ),
    path("matches/<str:match_id>/bots/", views.BotsView.as_view(tag="actions")),
    path("matches/<str:match_id>/rematch/", views.RematchView.as_view(tag="actions")),
]
