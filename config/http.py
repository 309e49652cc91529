"""The path by which a running `serve` of release 0.1 loads newer code, when it gets SIGHUP."""

from config.server.http import LastCallProtocol

__all__ = ["LastCallProtocol"]
