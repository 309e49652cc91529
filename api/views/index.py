from rest_framework.request import Request
from rest_framework.response import Response

from api.schema import operation
from api.schema.shapes.index import Index
from api.views.base import Endpoint

_LINKS = {
    "reference": "/docs/",
    "openapi": "/api/v1/openapi.json",
    "matches": "/api/v1/matches/",
    "leaderboard": "/api/v1/leaderboard/",
}


class IndexView(Endpoint):
    @operation("getIndex", answers={200: Index})
    def get(self, request: Request) -> Response:
        """Find your way.

        Links to the reference and to the public lists.
        """
        return Response({name: request.build_absolute_uri(url) for name, url in _LINKS.items()})
