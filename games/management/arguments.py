"""Types of command-line argument, with errors that say what is wanted."""

from argparse import ArgumentTypeError
from contextlib import suppress

DAY = 24 * 60 * 60


def positive(text: str) -> int:
    with suppress(ValueError):
        if int(text) > 0:
            return int(text)
    raise ArgumentTypeError(f"needs a whole number from 1 up, not {text!r}")


def seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= DAY:
            return float(text)
    raise ArgumentTypeError(f"needs a number of seconds, above 0 and up to {DAY}, not {text!r}")
