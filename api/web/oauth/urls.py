from django.urls import path
from oauth2_provider.views.metadata import OAuthServerMetadataView

from api.web.oauth import endpoints
from api.web.oauth.consent import ConsentView

# The toolkit's metadata finds the routes by this name and theirs.
app_name = "oauth2_provider"

urlpatterns = [
    path(".well-known/oauth-authorization-server", OAuthServerMetadataView.as_view()),
    path("oauth/authorize/", ConsentView.as_view(), name="authorize"),
    path("oauth/token/", endpoints.token, name="token"),
    path("oauth/revoke/", endpoints.revoke, name="revoke-token"),
    path("oauth/authorize", ConsentView.as_view()),
    path("oauth/token", endpoints.token),
    path("oauth/revoke", endpoints.revoke),
]
