"""The page of the web table. The rest of it is in api/static/table/."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from api.web.pages.sign_in import ARRIVED_AS

_SERVICE_WORKER = Path(__file__).parents[1] / "static/table/service-worker.js"
# Trusted types make the browser itself refuse any string that is used as markup.
_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "can_reset": bool(settings.EMAIL_URL),
        "arrived_as": request.session.pop(ARRIVED_AS, None),
    }
    response = render(request, "table/page.html", context)
    response["Content-Security-Policy"] = _POLICY
    return response


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's scope is the folder that it is served from, so this one cannot be in /static/."""
    headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
    return HttpResponse(_SERVICE_WORKER.read_bytes(), "text/javascript", headers=headers)
