"""How wake-ups are batched, by those who send them and by those who read for them."""

SECONDS_EACH = 0.005
MOST_SECONDS = 0.03


def pause_after(batch_size: int) -> float:
    """The first item after a quiet spell goes at once. In a rush, the next batch gets to grow."""
    return min(SECONDS_EACH * batch_size, MOST_SECONDS)
