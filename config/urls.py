from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from api import problems
from api.metrics.page import metrics
from api.views import health, reference

urlpatterns = [
    path("api/v1/", include("api.urls")),
    re_path(r"^docs/?$", reference.page),
    re_path(r"^healthz/?$", health.alive),
    re_path(r"^readyz/?$", health.ready),
    re_path(r"^metrics/?$", metrics),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.urls),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
