"""The two parts of Uvicorn that are changed, so that processes come and go unnoticed."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

_LAST_CALL_SECONDS = 1


class LastCallProtocol(HttpToolsProtocol):
    def shutdown(self) -> None:
        """Give a quiet connection a moment: its next request may be on the wire already.

        That one is answered with `Connection: close`, and the client goes on to another process.
        """
        self.retire(within=_LAST_CALL_SECONDS)
        self.loop.call_later(_LAST_CALL_SECONDS, super().shutdown)


class Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """Replace at once a process that hangs and is then killed, as when memory runs out."""
        for process in self.processes:
            # While we hold its end of the pipe too, our ping waits out the whole time-out.
            process.child_conn.close()
        super().keep_subprocess_alive()
