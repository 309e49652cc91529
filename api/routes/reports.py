from django.urls import path

from api.views import reports as views

TAGS = {"reports": "Telling the moderators."}

urlpatterns = [
    path("reports/", views.ReportsView.as_view(tag="reports")),
]
