import asyncio

import pytest

from common import supervision


def test_a_background_task_that_fails_is_logged_and_started_again(monkeypatch, caplog):
    monkeypatch.setattr(supervision, "RESTART_SECONDS", 0)
    outcomes = [asyncio.CancelledError, ValueError]

    async def task():
        raise outcomes.pop()

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(supervision.supervise(task))
    assert caplog.text.count("has failed") == 1
