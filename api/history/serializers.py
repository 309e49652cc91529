from api.matches.serializers import MatchListQuery
from api.serializers import Input

_FILTERS = MatchListQuery._declared_fields


class ExportQuery(Input):
    rated = _FILTERS["rated"]
    seat_count = _FILTERS["seat_count"]
    since = _FILTERS["since"]
    until = _FILTERS["until"]
    ended_since = _FILTERS["ended_since"]
