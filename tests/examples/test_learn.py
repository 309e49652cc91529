import re
import sys

from examples import learn


def test_a_short_training_beats_random(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["learn.py", "--matches", "400", "--trials", "100"])
    learn.main()
    before, after = map(int, re.findall(r"wins (\d+)%", capsys.readouterr().out))
    assert after >= max(75, before + 15)
