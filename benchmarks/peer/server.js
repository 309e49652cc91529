// A three-player dice draft on boardgame.io, with as many moves and as much state as one of ours.
const { Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");
const { PostgresStore } = require("bgio-postgres");

const FACES = ["dumpling", "dumpling", "dumpling", "tempura", "tempura", "sashimi"];
const roll = (id, random) => ({ id, kind: "appetizer", face: FACES[random.D6() - 1] });

function deal(G, random) {
  const bag = random.Shuffle([...Array(30).keys()]);
  for (const seat of G.seats) {
    seat.belt = bag.splice(0, 7).map((id) => roll(id, random));
    seat.tray = [];
  }
}

function endLap(G, random) {
  if (G.seats[0].belt.length) {
    const belts = G.seats.map((seat) => seat.belt);
    G.seats.forEach((seat, n) => (seat.belt = belts.at(n - 1).map((die) => roll(die.id, random))));
    return;
  }
  G.rounds.push(G.seats.map(({ seat, tray }) => ({ seat, tray, total: tray.length })));
  if (G.rounds.length < 3) deal(G, random);
}

const game = {
  name: "draft",
  disableUndo: true,
  setup({ random }) {
    const seats = [0, 1, 2].map((seat) => ({ seat, menus: 3, chopsticks: 2, puddings: 0, score: 0 }));
    const G = { seats, rounds: [] };
    deal(G, random);
    return G;
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    pick({ G, playerID, random }, id) {
      const seat = G.seats[playerID];
      const index = seat.belt.findIndex((die) => die.id === id);
      if (index < 0) return INVALID_MOVE;
      seat.tray.push({ ...seat.belt.splice(index, 1)[0], on_wasabi: false });
      if (playerID === "2") endLap(G, random);
    },
  },
  endIf: ({ G }) => G.rounds.length === 3,
};

const [port, databaseUrl] = process.argv.slice(2);
const db = new PostgresStore(databaseUrl, { logging: false, pool: { max: 16 } });
// Given only a number, it would listen on every interface.
Server({ games: [game], db, origins: [] }).run({ port: { port: Number(port), host: "127.0.0.1" } });
