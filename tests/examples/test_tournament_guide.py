import csv

from devstack.process import wait_for
from tests.support.clients import Client, ok
from tests.support.guides import Guide
from tests.support.tournaments import matches, path


def test_a_reader_gets_from_nothing_to_the_standings(embedded_server, tmp_path):
    url = embedded_server.url
    guide = Guide("tournaments.md", tmp_path, url)
    create, join, start, export = guide.commands

    *_, entrants, status, last = guide.run(create, join, start, "echo $ID $GUESTS").splitlines()

    assert (entrants, status) == ("6", "playing")
    tournament_id, *tokens = last.split()
    tournament, visitor = {"id": tournament_id}, Client(url)
    guests = {(guest := Client(url, token)).read("me/")["id"]: guest for token in tokens}
    for _ in range(2):
        tables = wait_for(lambda: matches(visitor, tournament, "status=playing"))
        assert [match["seat_count"] for match in tables] == [3, 3]
        for match in tables:
            for seat in match["seats"][1:]:
                ok(guests[seat["player_id"]].act(match, "resign"))
    wait_for(lambda: visitor.read(path(tournament))["status"] == "finished")
    sheet = guide.run(create.splitlines()[0], f"ID={tournament_id}", export)
    rows = list(csv.DictReader(sheet.removeprefix("\ufeff").splitlines()))
    assert (len(rows), rows[0]["rank"], sum(float(row["points"]) for row in rows)) == (6, "1", 4)
