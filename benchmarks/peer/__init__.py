"""boardgame.io on PostgreSQL, and a client for it.

Each player has a socket of their own, and moves once it has told them to. Only the player who is
to move decodes a state.
"""

import asyncio
import shutil
import socket
import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.http import Connection
from benchmarks.load.tables import SEATS, Tally
from devstack.process import MissingProgram, Process, free_port
from devstack.service import environment

HERE = Path(__file__).parent
_MATCH_SECONDS = 120


class Peer(Process):
    def __init__(self, folder: Path, database_url: str) -> None:
        if shutil.which("npm") is None:
            raise MissingProgram("The comparison needs Node.js 20 or newer, with npm.")
        if not (HERE / "node_modules").exists():
            subprocess.run(["npm", "install", "--silent"], cwd=HERE, check=True)
        self.port = free_port()
        command = ["node", str(HERE / "server.js"), str(self.port), database_url]
        super().__init__(command, folder / "peer.log", environment(NODE_ENV="production"))

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    async def play_match(self, tally: Tally) -> None:
        match_id, credentials = await self._seat()
        async with AsyncExitStack() as sockets, asyncio.timeout(_MATCH_SECONDS):
            url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
            wires = [
                await sockets.enter_async_context(connect(url, compression=None, proxy=None))
                for _ in credentials
            ]
            for player, wire in enumerate(wires):
                await wire.recv()
                await wire.send("40/draft,")
                await wire.recv()
                await _emit(wire, "sync", match_id, str(player), credentials[player], SEATS)
                state = _payload(await _hear(wire, "sync"))["state"]
            while not state["ctx"].get("gameover"):
                player = int(state["ctx"]["currentPlayer"])
                move = {
                    "type": "pick",
                    "args": [state["G"]["seats"][player]["belt"][0]["id"]],
                    "playerID": str(player),
                    "credentials": credentials[player],
                }
                action = {"type": "MAKE_MOVE", "payload": move}
                sent = time.perf_counter()
                await _emit(
                    wires[player], "update", action, state["_stateID"], match_id, str(player)
                )
                updates = [await _hear(wire, "update") for wire in wires]
                tally.latencies.append(time.perf_counter() - sent)
                state = _payload(updates[player])

    async def _seat(self) -> tuple[str, list[str]]:
        lobby = await Connection.open(self.port)

        async def post(path: str, **body: object) -> Any:
            return orjson.loads((await lobby.send("POST", f"/games/draft/{path}", body=body))[1])

        match_id = (await post("create", numPlayers=SEATS))["matchID"]
        joined = [await post(f"{match_id}/join", playerName=f"p{n}") for n in range(SEATS)]
        lobby.close()
        return match_id, [answer["playerCredentials"] for answer in joined]


async def _emit(wire: ClientConnection, name: str, *arguments: object) -> None:
    await wire.send("42/draft," + orjson.dumps([name, *arguments]).decode())


async def _hear(wire: ClientConnection, name: str) -> bytes:
    """The next socket.io event of that name."""
    while not (packet := await wire.recv(decode=False)).startswith(b'42/draft,["' + name.encode()):
        if packet == b"2":
            await wire.send("3")
    return packet


def _payload(packet: bytes) -> Any:
    return orjson.loads(packet.removeprefix(b"42/draft,"))[2]
