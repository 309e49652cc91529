from django.urls import path

from api.history import views

TAGS = {"records": "Finished matches, to keep and to verify."}

urlpatterns = [
    path("matches/<str:match_id>/record/", views.RecordView.as_view(tag="records")),
    path("players/<str:username>/export/", views.ExportView.as_view(tag="records")),
]
