from tests.support.matches import finished


def test_a_whole_match(ana, ben):
    assert finished(ana, ben, bots=["easy"], rated=True)["rating_status"] == "applied"
