"""The API's description of itself, for programs and for people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.schema.document import document_json
from api.views.base import Endpoint

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"


class DocumentView(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(document_json(), content_type="application/json")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "reference/page.html")
    response["Content-Security-Policy"] = _POLICY
    return response
