"""boardgame.io on PostgreSQL, and a client for it.

The client is as kind as the protocol allows: one socket a match sends all three players' moves,
so the server sends each new state once, as ours does.
"""

import shutil
import socket
import subprocess
import time
from pathlib import Path
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.load.http import Connection
from benchmarks.load.tables import SEATS, Tally
from devstack.process import MissingProgram, Process, free_port
from devstack.service import environment

HERE = Path(__file__).parent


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
        url = f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket"
        async with connect(url, compression=None, proxy=None) as wire:
            await wire.recv()
            await wire.send("40/draft,")
            await wire.recv()
            state = (await _ask(wire, "sync", match_id, "0", credentials[0], SEATS))["state"]
            while not state["ctx"].get("gameover"):
                player = state["ctx"]["currentPlayer"]
                move = {
                    "type": "pick",
                    "args": [state["G"]["seats"][int(player)]["belt"][0]["id"]],
                    "playerID": player,
                    "credentials": credentials[int(player)],
                }
                action = {"type": "MAKE_MOVE", "payload": move}
                sent = time.perf_counter()
                state = await _ask(wire, "update", action, state["_stateID"], match_id, player)
                tally.latencies.append(time.perf_counter() - sent)

    async def _seat(self) -> tuple[str, list[str]]:
        lobby = await Connection.open(self.port)

        async def post(path: str, **body: object) -> Any:
            return orjson.loads((await lobby.send("POST", f"/games/draft/{path}", body=body))[1])

        match_id = (await post("create", numPlayers=SEATS))["matchID"]
        joined = [await post(f"{match_id}/join", playerName=f"p{n}") for n in range(SEATS)]
        lobby.close()
        return match_id, [answer["playerCredentials"] for answer in joined]


async def _ask(wire: ClientConnection, name: str, *arguments: object) -> Any:
    """Send a socket.io event, and return the payload of the next one of that name."""
    await wire.send("42/draft," + orjson.dumps([name, *arguments]).decode())
    while True:
        packet = await wire.recv(decode=True)
        if packet == "2":
            await wire.send("3")
        elif packet.startswith(f'42/draft,["{name}"'):
            return orjson.loads(packet[9:])[2]
