import re

import pytest

from games.moderation import suspects
from tests.support.clients import ok, sign_up
from tests.support.matches import play_out, start, step, won_by_resignation
from tests.support.moderators import on_player, words


def receivers():
    return [str(one.player) for one in suspects.forfeit_receivers(suspects.recent_rated_matches())]


def test_a_player_fed_by_accounts_that_each_resign_once_is_a_suspect(mia, ana, ben):
    throwaways = [sign_up() for _ in range(20)]
    for throwaway in throwaways:
        won_by_resignation(ana, throwaway, rated=True)
    for throwaway in throwaways[:2]:
        won_by_resignation(ben, throwaway, rated=True)
    assert (receivers(), suspects.boosting_suspects()) == (["ana"], [])
    gained = ana.read("me/")["rating"] - 1500
    assert f"ana 20 of 20 matches 20 20 {gained:+.1f}" in words(mia.read("suspects/"))

    mia.do(on_player(ana, "void-matches"), since="2020-01-01", until="2100-01-01")
    assert receivers() == []


@pytest.mark.parametrize(("moves_first", "found"), [(14, ["ana", "ben"]), (15, [])])
def test_an_early_forfeit_counts_where_the_others_play_on(ana, ben, moves_first, found):
    for throwaway in (sign_up() for _ in range(3)):
        match = ana.create(seat_count=3, rated=True)
        for action in ("join", "leave") * 5 + ("join",):
            ok(throwaway.act(match, action))
        match = ok(ben.act(match, "join"))
        for _ in range(moves_first):
            match = step(match, [ana, ben, throwaway])
        play_out(ok(throwaway.act(match, "resign")), ana, ben)
    assert sorted(receivers()) == found


def test_one_table_that_everybody_leaves_is_no_pattern(ana):
    others = [sign_up() for _ in range(3)]
    match = start(ana, *others, rated=True)
    for other in others:
        match = ok(other.act(match, "resign"))
    assert (match["status"], receivers()) == ("finished", [])


def test_forfeits_that_a_suspension_caused_make_nobody_a_suspect(mia, ana):
    for cheat in (sign_up() for _ in range(3)):
        matches = [start(ana, cheat, rated=True) for _ in range(2)]
        mia.do(on_player(cheat, "suspend"), length="1")
        assert {ana.fetch(match)["end_reason"] for match in matches} == {"forfeit"}
    assert len(re.findall("Nobody stands out", mia.read("suspects/"))) == 2
