from functools import cache

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt

from api import problems
from games.services import clocks


class _NotMigrated(Exception):
    pass


@csrf_exempt
def alive(request: HttpRequest) -> HttpResponse:
    return _only_get(request) or JsonResponse({"status": "alive"})


@csrf_exempt
def ready(request: HttpRequest) -> HttpResponse:
    """200 when moves can be taken, which needs the database and not Redis."""
    try:
        _require_migrations()
        clocks.up_until()
    except _NotMigrated:
        return problems.unavailable("The database needs `sushi-roll migrate`.")
    except DatabaseError:
        return problems.unavailable("The database is not answering.")
    return _only_get(request) or JsonResponse({"status": "ready"})


@cache  # Only success is remembered.
def _require_migrations() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise _NotMigrated


def _only_get(request: HttpRequest) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        return None
    response = problems.problem("method_not_allowed", "Use GET.")
    response["Allow"] = "GET, HEAD"
    return response
