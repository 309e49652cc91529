"""PostgreSQL plans a move's statements once on each connection."""

from devstack.service import manage

LOAD_AND_COUNT = """
from django.db import connection
from games.matches.store import sql
for _ in range(20):
    sql.fetch_matches(["none"])
counts = "SELECT generic_plans > 0, custom_plans FROM pg_prepared_statements"
print(connection.connection.execute(counts).fetchall())
"""


def test_loading_a_match_is_never_planned_for_one_call(cluster):
    done = manage(cluster.env, "shell", "-v0", "-c", LOAD_AND_COUNT)
    assert done.stdout == "[(True, 0)]\n"
