"""The API's description of itself, for programs and for people."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.schema.document import document_json
from api.views.base import Endpoint

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    # OAuth runs in a pop-up, which has to reach the page that opened it.
    "Cross-Origin-Opener-Policy": "unsafe-none",
}


class DocumentView(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(document_json(), content_type="application/json")


@require_safe
def page(request: HttpRequest, template: str = "reference/page.html") -> HttpResponse:
    return HttpResponse(render_to_string(template), headers=_HEADERS)
