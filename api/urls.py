"""Routes under /api/v1/. Each ends in a slash, which api.middleware adds where it is missing."""

from importlib import import_module

from api.features import FEATURES, URLS

# Routes are tried in order, so those of `matches`, which has the move, go first.
urlpatterns = [
    route
    for feature in sorted(FEATURES, key=lambda feature: feature != "matches")
    for route in import_module(URLS.format(feature)).urlpatterns
]
