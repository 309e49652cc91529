from django.urls import path

from api.accounts import views

TAGS = {
    "accounts": "Signing up and in.",
    "me": "Your password, email address and current token, and upgrading a guest.",
}
PATH_PARAMETERS = {"token_id": "The `id` of one of your tokens."}

urlpatterns = [
    path("players/", views.PlayersView.as_view(tag="accounts")),
    path("guests/", views.GuestsView.as_view(tag="accounts")),
    path("tokens/", views.TokensView.as_view(tag="accounts")),
    path("tokens/current/", views.SignOutView.as_view(tag="me")),
    path("tokens/<int:token_id>/", views.TokenView.as_view(tag="accounts")),
    path("me/", views.MeView.as_view(tag="accounts")),
    path("me/password/", views.PasswordView.as_view(tag="me")),
    path("me/email/", views.EmailView.as_view(tag="me")),
    path("me/upgrade/", views.UpgradeView.as_view(tag="me")),
]
