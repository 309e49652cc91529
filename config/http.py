"""Uvicorn's HTTP protocol, changed so that stopping a process loses no request."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_LAST_CALL_SECONDS = 1


class LastCallProtocol(HttpToolsProtocol):
    def shutdown(self) -> None:
        """Give a quiet connection a moment: its next request may be on the wire already.

        That one is answered with `Connection: close`, and the client goes on to another process.
        """
        self.retire(within=_LAST_CALL_SECONDS)
        self.loop.call_later(_LAST_CALL_SECONDS, super().shutdown)
