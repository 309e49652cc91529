from api.serializers.base import Input
from api.serializers.matches import MatchListQuery

_FILTERS = MatchListQuery._declared_fields


class ExportQuery(Input):
    rated = _FILTERS["rated"]
    seat_count = _FILTERS["seat_count"]
    since = _FILTERS["since"]
    until = _FILTERS["until"]
