from django.urls import path

from api.channels import views, webhook_views

TAGS = {
    "channels": "Notices by Web Push and by mail.",
    "webhooks": "Notices sent to a server of yours.",
}
PATH_PARAMETERS = {"webhook_id": "The `id` of one of your webhooks."}

_WEBHOOK = "me/webhooks/<int:webhook_id>/"

urlpatterns = [
    path("me/channels/", views.ChannelsView.as_view(tag="channels")),
    path("me/push/", views.PushView.as_view(tag="channels")),
    path("me/email/confirmation/", views.ConfirmationView.as_view(tag="channels")),
    path("me/webhooks/", webhook_views.WebhooksView.as_view(tag="webhooks")),
    path(_WEBHOOK, webhook_views.WebhookView.as_view(tag="webhooks")),
    path(f"{_WEBHOOK}test/", webhook_views.TrialView.as_view(tag="webhooks")),
    path(f"{_WEBHOOK}deliveries/", webhook_views.AttemptsView.as_view(tag="webhooks")),
]
