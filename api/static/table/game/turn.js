// The player's side of a turn: choosing, asking for a hint, and sending the move.

import { act, get, path } from "../api/client.js";
import { complain } from "../ui/notices.js";
import { Choice } from "./choice.js";

export class Turn {
  #choice = null;
  #sentPly = null;

  constructor(stream, redraw) {
    this.stream = stream;
    this.redraw = redraw;
  }

  /** Null unless the player may move now. */
  get choice() {
    return this.sending ? null : this.#choice;
  }

  get sending() {
    return this.#choice?.ply === this.#sentPly;
  }

  /** Follow the table. A choice lasts as long as the position that it was made in. */
  see(table, mayMove) {
    if (!mayMove) this.#choice = null;
    else if (this.#choice?.ply !== table.ply) this.#choice = new Choice(table);
  }

  change = (edit) => {
    if (!this.choice) return;
    edit(this.choice);
    this.redraw();
  };

  begin = (mode) => this.change((choice) => choice.begin(mode));

  /** Choosing the same die twice takes it. */
  touch = (id) => {
    if (this.choice?.mode === "pick" && this.choice.has(id)) this.play(this.choice.move);
    else this.change((choice) => choice.toggle(id));
  };

  hint = async () => {
    const { matchId, signal } = this.stream;
    try {
      const [best] = (await get(path`matches/${matchId}/hint/`, { signal })).moves;
      this.change((choice) => choice.ply === best.move.ply && choice.suggest(best));
    } catch (error) {
      complain(error);
    }
  };

  /** The move names its `ply`, so it is sent until it is answered, and is made only once. */
  play = async (move) => {
    const { matchId, signal } = this.stream;
    this.#sentPly = move.ply;
    this.redraw();
    try {
      const match = await act(path`matches/${matchId}/moves/`, move, { signal, retries: Infinity });
      this.stream.expect(match.seq);
    } catch (error) {
      complain(error);
      if (error.status === 409) this.stream.expect(this.stream.seq + 1);
      this.#sentPly = null;
      this.redraw();
    }
  };
}
