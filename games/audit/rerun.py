"""Playing a match again from its seed and its moves, by the rules."""

from games import engine
from games.audit.batches import Mismatch, expect
from games.engine import DiceChain, Position, RoundScore, Rules, Standing
from games.engine.events import MOVE_TYPES, Event
from games.engine.replay import scores_of


class Rerun:
    """What a match's events add up to. Raises Mismatch at the first that cannot have happened."""

    def __init__(self, seed: bytes, seat_count: int, rules: Rules, events: list[Event]) -> None:
        self.chain = DiceChain(seed)
        self.position: Position | None = None
        self.players: list[int | None] = [None] * seat_count
        self.timeouts = [0] * seat_count
        self.last_laps: dict[int, Position] = {}
        """For each round, the table as it last stood."""
        self.scores: dict[int, tuple[RoundScore, ...]] = {}
        self.result: tuple[Standing, ...] | None = None
        self.ending: Event | None = None
        self._rules = rules
        self._owed: list[Event] = []
        for seq, event in enumerate(events, 1):
            if event["seq"] != seq:
                raise Mismatch(f"event {seq} is missing")
            try:
                self._follow(event)
            except (engine.IllegalMove, engine.MalformedMove) as error:
                raise Mismatch(f"event {seq} breaks the rules: {error}") from None
        if self._owed:
            raise Mismatch(f"the events stop before a {self._owed[0]['type']}")

    def _follow(self, event: Event) -> None:
        name = f"event {event['seq']}"
        if self.ending:
            raise Mismatch(f"{name} comes after the end")
        if not self._owed and event["type"] in MOVE_TYPES:
            self._move(event)
        if self._owed:
            expect(name, event, **self._owed.pop(0))
        match event["type"]:
            case "joined":
                self._join(event["seat"], int(event["player_id"]))
            case "left":
                self.players[event["seat"]] = None
            case "round_scored":
                self.scores[event["round"]] = scores_of(event)
            case "forfeited":
                self.position = engine.forfeit(self._table(), event["seat"])
            case "finished":
                self.result, self.ending = engine.standings(self._table()), event
                expect(name, event, result=[standing._asdict() for standing in self.result])
            case "aborted":
                self.ending = event

    def _join(self, seat: int, player_id: int) -> None:
        self.players[seat] = player_id
        if None not in self.players:
            self._take(engine.start(len(self.players), self._rules, self.chain.dice()))

    def _move(self, event: Event) -> None:
        move, table, auto = engine.move_from_json(event), self._table(), event["auto"]
        self.chain = self.chain.after(move)
        self._take(engine.apply(table, move, self.chain.dice(), auto))
        if auto != "forfeit":
            self.timeouts[table.mover] = self.timeouts[table.mover] + 1 if auto else 0

    def _take(self, step: engine.Step) -> None:
        self.position, self._owed = step
        self.last_laps[self.position.round] = self.position

    def _table(self) -> Position:
        if self.position is None:
            raise Mismatch("there is play before every seat is taken")
        return self.position
