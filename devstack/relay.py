"""A TCP relay on loopback that can forget its connections without a word, as a firewall does."""

import asyncio
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path

from devstack.process import Process, free_port, is_listening

# How long a server keeps a cut connection after its client has given up, as keep-alives would.
_LINGER_SECONDS = 20


class Relay(Process):
    def __init__(self, folder: Path, upstream: int) -> None:
        self.port = free_port()
        command = [sys.executable, "-m", __name__, str(self.port), str(upstream)]
        super().__init__(command, folder / "relay.log", cwd=Path(__file__).parent.parent)

    def is_ready(self) -> bool:
        return is_listening(self.port)

    def cut(self) -> None:
        """The open connections carry nothing from here on, and stay open. Later ones work."""
        self._signal_all(signal.SIGUSR1)


async def _serve(port: int, upstream: int) -> None:
    live: set[asyncio.StreamWriter] = set()

    async def forward(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await source.read(65536):
                if target in live:
                    target.write(data)
        if target in live:
            live.remove(target)
            target.close()

    async def relay(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with closing(to_client), suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", upstream)
            live.update((to_client, to_server))
            with closing(to_server):
                answers = asyncio.create_task(forward(from_server, to_client))
                await forward(from_client, to_server)
                await asyncio.wait([answers], timeout=_LINGER_SECONDS)

    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, live.clear)
    server = await asyncio.start_server(relay, "127.0.0.1", port)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve(*map(int, sys.argv[1:])))
