"""Notices in a cluster: across web processes, under races, and with a worker killed."""

from functools import partial

from devstack.process import wait_for
from tests.stack.support import STALLED, at_once, insisting, sql
from tests.support.clients import sign_up
from tests.support.notices import following


def test_a_worker_killed_while_storing_loses_and_repeats_nothing(cluster):
    ana, ben = sign_up(url=cluster.url), sign_up(url=cluster.url)
    # At the commit, so that the notice, its number and the outbox are all written by then.
    sql(
        cluster,
        f"""CREATE FUNCTION stall_notice() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(60); RETURN NEW; END';
        CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON players_notice INITIALLY DEFERRED
            FOR EACH ROW WHEN (NEW.player_id = {ben.id}) EXECUTE FUNCTION stall_notice()""",
    )
    with following(ben.at(cluster.webs[1].url), "me/stream/") as messages:
        try:
            match = ana.create(invite=[ben.name])
            ana.act(match, "leave")
            wait_for(lambda: sql(cluster, f"SELECT 1 {STALLED}"), 30, "the worker to be storing")
        finally:
            cluster.workers[0].kill()
            sql(cluster, f"SELECT pg_terminate_backend(pid) {STALLED}")
            sql(cluster, "DROP FUNCTION stall_notice CASCADE")
            lost = ben.read("me/notices/")["results"]
            cluster.workers[0].start()
        streamed = [next(messages)["data"], next(messages)["data"]]
    assert lost == []
    assert [(n["seq"], n["type"]) for n in streamed] == [
        (1, "invited"),
        (2, "invitation_withdrawn"),
    ]
    assert sql(cluster, "SELECT 1 FROM common_outboxentry WHERE key = %s", match["id"]) == []
    assert ben.read("me/notices/")["results"] == streamed


def test_notices_that_race_are_numbered_with_no_gap_and_resume_on_another_server(cluster):
    ben, *hosts = (sign_up(url=cluster.url) for _ in range(7))
    invite = [partial(host.post, "matches/", {"invite": [ben.name]}) for host in hosts]
    with following(ben, "me/stream/") as messages:
        matches = at_once(*(partial(insisting, call) for call in invite))
        first = [next(messages) for _ in range(2)]
    resuming = {"Last-Event-ID": first[-1]["id"]}
    with following(ben.at(cluster.webs[1].url), "me/stream/", resuming) as messages:
        received = first + [next(messages) for _ in range(4)]
    assert [message["id"] for message in received] == list("123456")
    assert {m["data"]["match"] for m in received} == {answer.json()["id"] for answer in matches}
