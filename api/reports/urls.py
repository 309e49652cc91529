from django.urls import path

from api.reports import views

TAGS = {"reports": "Telling the moderators."}

urlpatterns = [
    path("reports/", views.ReportsView.as_view(tag="reports")),
]
