"""The API's description of itself."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.schema.document import document_json
from api.views.base import Endpoint


class DocumentView(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(document_json(), content_type="application/json")
