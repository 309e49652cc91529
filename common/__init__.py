"""What every other package stands on. It knows nothing of players or matches."""

__version__ = "0.2.0"
