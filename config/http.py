"""A `serve` of release 0.1 that gets SIGHUP in an upgrade has its new processes import this."""

from config.server.http import LastCallProtocol

__all__ = ["LastCallProtocol"]
