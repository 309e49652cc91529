"""How much work a query takes, counted and not timed."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def analyse(*models):
    if connection.vendor == "postgresql":  # Nothing gathers statistics for SQLite.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(model._meta.db_table for model in models)}")


def work_of_queries(function, *arguments):
    """Rows that PostgreSQL reads from tables, or tens of SQLite's instructions."""
    if connection.vendor == "postgresql":
        with CaptureQueriesContext(connection) as queries:
            function(*arguments)
        return sum(_rows_read(_plan(query["sql"])) for query in queries.captured_queries)
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    function(*arguments)
    connection.connection.set_progress_handler(None, 0)
    return len(steps)


def _plan(sql):
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}")
        return cursor.fetchone()[0][0]["Plan"]


def _rows_read(node):
    own = (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
    return (own if "Relation Name" in node else 0) + sum(map(_rows_read, node.get("Plans", ())))
