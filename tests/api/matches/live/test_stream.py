from tests.support.clients import Client, ok, refused
from tests.support.matches import play_out, start, step
from tests.support.streams import batch, parse, watch


def test_a_stream_tells_the_whole_match_once_then_ends(ana, ben):
    match = ana.create()
    with watch(Client(ana.url), match) as messages:
        heard, shown = batch(messages)
        assert shown == match | {"you": None}
        last = play_out(ok(ben.act(match, "join")), ana, ben)
        while shown["status"] != "finished":
            events, shown = batch(messages)
            heard += events
            assert shown["seq"] == heard[-1]["seq"]
        assert list(messages) == []
    assert heard == ana.events(match)
    assert shown == last | {"you": None}


def test_a_cut_stream_resumes_with_no_gap_and_no_repeat(ana, ben):
    match = start(ana, ben)
    seq = match["seq"]
    for _ in range(3):
        match = step(match, [ana, ben])
    missed = ana.events(match)[seq:]
    with watch(ana, match, "?after=1", {"Last-Event-ID": str(seq)}) as messages:
        assert batch(messages)[0] == missed
    with watch(ana, match, f"?after={match['seq']}") as messages:
        assert batch(messages) == ([], match | {"you": None})


def test_a_finished_match_is_sent_whole_and_resuming_past_it_is_a_204(ana, ben):
    match = ok(ana.act(start(ana, ben), "resign"))
    path = f"matches/{match['id']}/stream"
    response = ana.get(path, {"Accept": "text/event-stream", "Origin": "https://a.example"})
    assert response.headers["Content-Type"] == "text/event-stream"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert batch(parse(response.iter_lines()))[0] == ana.events(match)
    assert ana.get(path, {"Last-Event-ID": str(match["seq"])}).status_code == 204


def test_errors_are_the_usual_problems(ana):
    path = f"matches/{ana.create()['id']}/stream/"
    refused(ana.get("matches/nope/stream/"), 404, "not_found")
    refused(Client(ana.url, "sr_wrong").get(path), 401, "not_authenticated")
    refused(ana.get(path, {"Last-Event-ID": "x"}), 400, "invalid")
    refused(ana.get(f"{path}?after=-1"), 400, "invalid")


def test_revoking_a_token_ends_its_stream(ana):
    with watch(ana, ana.create()) as messages:
        batch(messages)
        [token] = ana.read_all("tokens/")
        assert ana.delete(f"tokens/{token['id']}/").status_code == 204
        assert not any("data" in message for message in messages)


def test_a_change_with_no_event_is_streamed_too(ana, ben):
    match = ana.create()
    with watch(ana, match) as messages:
        batch(messages)
        ok(ana.act(match, "invitations", {"username": ben.name}))
        events, changed = batch(messages)
    assert (events, changed["invite"]) == ([], [ben.name])
