from django.urls import path

from api.applications import views

TAGS = {"applications": "Frontends that sign people in with OAuth."}
PATH_PARAMETERS = {"client_id": "The `client_id` of an application."}

urlpatterns = [
    path("applications/", views.ApplicationsView.as_view(tag="applications")),
    path("applications/<str:client_id>/", views.ApplicationView.as_view(tag="applications")),
    path("me/authorizations/", views.AuthorizationsView.as_view(tag="applications")),
    path("me/authorizations/<str:client_id>/", views.AuthorizationView.as_view(tag="applications")),
]
